import socket

import pytest

from reviewsite.cache import ForgivingRedisCache
from reviewsite.outages import redis_outage


@pytest.fixture
def silent_server(monkeypatch):
    """Takes connections and never answers, as a frozen Redis does."""
    monkeypatch.setattr(redis_outage, "until", 0)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_a_frozen_redis_is_asked_once_and_the_cache_keeps_counting(silent_server):
    url = f"redis://127.0.0.1:{silent_server.getsockname()[1]}"
    cache = ForgivingRedisCache([url], {"OPTIONS": {"socket_timeout": 0.05}})

    assert cache.add("attempts", 1)
    assert not cache.add("attempts", 1)
    assert cache.incr("attempts") == cache.get("attempts") == 2

    silent_server.accept()[0].close()
    with pytest.raises(BlockingIOError):
        silent_server.accept()
