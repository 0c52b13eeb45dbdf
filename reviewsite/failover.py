"""Redis while it answers, and this process's memory while it does not.

Limits rest on this. In an outage each process counts alone: looser, but never off.
"""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")

_PAUSE_SECONDS = 10
_down_until = 0.0


def on_redis(shared: Callable[[], T], *, otherwise: Callable[[], T]) -> T:
    """After an error Redis is left alone for a while, so a request waits for one time-out."""
    from redis import RedisError  # Slow to import, and an embedded site never comes here.

    global _down_until
    if time.monotonic() >= _down_until:
        try:
            return shared()
        except RedisError as error:
            _down_until = time.monotonic() + _PAUSE_SECONDS
            logger.warning("Redis does not answer, so this process uses its memory: %s", error)
    return otherwise()
