import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from reviewsite.outages import redis_outage
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import RateLimited


def is_allowed(who=1):
    try:
        spend(Limit.REPORT, who)
    except RateLimited:
        return False
    return True


def test_threads_at_once_get_exactly_the_limit():
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(is_allowed, [1] * 100)) == 30
    assert is_allowed(2)


def test_a_refusal_says_how_long_to_wait_and_is_right(time_machine):
    time_machine.move_to("2026-03-01", tick=False)
    assert all(is_allowed() for _ in range(30))
    time_machine.shift(timedelta(minutes=45))
    with pytest.raises(RateLimited, match="15 minutes") as refusal:
        spend(Limit.REPORT, 1)
    time_machine.shift(refusal.value.retry_after)
    assert is_allowed()


@pytest.mark.parametrize("is_frozen", [False, True])
def test_limits_hold_while_redis_is_stopped_or_frozen(is_frozen, settings, monkeypatch, caplog):
    monkeypatch.setattr(redis_outage, "until", 0.0)
    settings.REDIS_TIMEOUTS = dict.fromkeys(settings.REDIS_TIMEOUTS, 0.05)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if is_frozen:
            server.listen()  # It takes connections, and never answers.
        settings.REDIS_URL = f"redis://127.0.0.1:{server.getsockname()[1]}"
        assert sum(is_allowed() for _ in range(40)) == 30
    assert len(caplog.records) == 1
