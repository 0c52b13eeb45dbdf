"""Leaving a failed service alone for a while, so that a request waits for it once at most."""

import logging
from time import monotonic

logger = logging.getLogger(__name__)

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
