"""Leaving a failed service alone for a while, so that a request waits for it once at most."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

REST_SECONDS = 10


class Outage:
    def __init__(self, service: str) -> None:
        self.service = service
        self.until = 0.0

    @property
    def is_on(self) -> bool:
        return monotonic() < self.until

    def begin(self, error: Exception) -> None:
        self.until = monotonic() + REST_SECONDS
        logger.warning("Doing without %s for %d s. It said: %s", self.service, REST_SECONDS, error)


redis_outage = Outage("Redis")  # The cache's and the rate limits'.
queue_outage = Outage("the job queue")
provider_outage = Outage("the sign-in provider")


def on_redis(shared: Callable[[], Result], *, otherwise: Callable[[], Result]) -> Result:
    """Use Redis while it answers, and this process's own means while it does not."""
    from redis import RedisError  # Slow to import, and an embedded site never comes here.

    if not redis_outage.is_on:
        try:
            return shared()
        except RedisError as error:
            redis_outage.begin(error)
    return otherwise()
