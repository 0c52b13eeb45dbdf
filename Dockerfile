FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 \
    PIP_NO_CACHE_DIR=1 \
    REVIEWSITE_DATA_DIR=/var/lib/reviewsite

# The dependencies come first, so that a change of code does not install them again.
COPY requirements.txt /src/
RUN pip install --requirement /src/requirements.txt

COPY pyproject.toml README.md LICENSE /src/
COPY reviewsite /src/reviewsite
COPY rankings /src/rankings
COPY templates /src/templates
RUN pip install --no-deps /src \
    && useradd --uid 10001 --create-home --home-dir /var/lib/reviewsite reviewsite

USER 10001
WORKDIR /var/lib/reviewsite
EXPOSE 8000
CMD ["gunicorn", "--config", "python:reviewsite.gunicorn", "--bind", "0.0.0.0:8000"]
