# The site on one machine. Copy env.example to .env beside this file, then: docker compose up -d
name: reviewsite

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it rotates its files.

x-site: &site
  <<: *service
  build: ..
  init: true
  cap_drop: [ALL]
  env_file: .env
  environment:
    DATABASE_URL: postgres://reviewsite:${POSTGRES_PASSWORD:?set it in .env}@postgres/reviewsite
    REDIS_URL: redis://redis/0
    REVIEWSITE_TRUSTED_PROXIES: ${REVIEWSITE_TRUSTED_PROXIES:-1}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *site
    command: reviewsite migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: gunicorn --config python:reviewsite.gunicorn --bind 0.0.0.0:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      timeout: 10s
      start_period: 30s

  # Live rankings and mail. Mail takes up one process at most, so keep two or more.
  worker:
    <<: *site
    command: celery --app reviewsite worker --queues quick --concurrency 2

  # Imports and publications, which must not hold up live rankings and mail.
  long-worker:
    <<: *site
    command: celery --app reviewsite worker --queues long --concurrency 2

  scheduler:
    <<: *site
    command: celery --app reviewsite beat

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 256mb
    environment:
      POSTGRES_USER: reviewsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the socket alone.
      test: pg_isready --host 127.0.0.1 --username reviewsite
      interval: 5s
      retries: 60

  # Nothing in it needs keeping. When full it drops what would expire anyway, and not the queue.
  redis:
    <<: *service
    image: redis:7
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy volatile-lru

  proxy:
    <<: *service
    image: caddy:2
    environment:
      REVIEWSITE_URL: ${REVIEWSITE_URL:?set it in .env}
      OUTER_PROXIES: ${OUTER_PROXIES:-}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  postgres:
  certificates:
