"""How often one may do each thing. Services spend these, so pages and the API share them."""

import math
import time
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, ngettext

from reviewsite.outages import on_redis
from reviewsite.refusals import RateLimited
from reviewsite.waiting.writes import if_refused

if TYPE_CHECKING:
    from limits.storage import Storage


class Limit(Enum):
    """What is limited, and what to say past the limit. The numbers are in `RATE_LIMITS`."""

    SIGN_UP = gettext_noop("There have been too many sign-ups from your network.")
    SIGN_IN = gettext_noop("There have been too many sign-ins from your network.")
    PASSWORD_RESET = gettext_noop("Too many passwords have been reset from your network.")
    RANKING_CSV = gettext_noop("Too many rankings have been downloaded from your network.")
    REVIEW = gettext_noop("You have saved a lot of reviews in a short time.")
    REPORT = gettext_noop("You have reported a lot of reviews in a short time.")
    REPLY = gettext_noop("You have saved a lot of replies in a short time.")
    DAILY_MAIL = gettext_noop("You have turned the daily mail on many times in a short time.")
    VOTE = gettext_noop("You have voted a lot in a short time.")
    DRIVE = gettext_noop("You have asked for a lot of links in a short time.")
    SUGGESTION = gettext_noop("You have made a lot of suggestions in a short time.")
    UNSUBSCRIBE = gettext_noop("This link has been used many times in a short time.")
    MAILING = gettext_noop("You have sent a lot of lists of invitations in a short time.")
    CLAIM = gettext_noop("You have made a lot of claims in a short time.")
    CORRECTION = gettext_noop("You have suggested a lot of corrections in a short time.")
    PAGE_EDIT = gettext_noop("You have edited pages many times in a short time.")
    DOWNLOAD = gettext_noop("You have downloaded your data many times in a short time.")


def spend(limit: Limit, who: int | str) -> None:
    """Count one use by an account's id or a network address. Past the limit, refuse.

    A request that then gets no turn to write has the use given back.
    """
    key = f"{limit.name}/{who}"
    if_refused(lambda: _count(limit, key, -1))
    if wait := _count(limit, key, 1):
        raise try_later(gettext(limit.value), seconds=wait)


def try_later(cause: str, *, seconds: int) -> RateLimited:
    minutes = math.ceil(seconds / 60)
    advice = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
    return RateLimited(f"{cause} {advice}", retry_after=seconds)


def _count(limit: Limit, key: str, uses: int) -> int:
    """Add them, atomically. Returns the seconds to wait, or 0 within the limit."""
    if not settings.REDIS_URL:
        return _count_in(_storage(), limit, key, uses)
    return on_redis(
        lambda: _count_in(_storage(settings.REDIS_URL), limit, key, uses),
        otherwise=lambda: _count_in(_storage(), limit, key, uses),
    )


def _count_in(storage: "Storage", limit: Limit, key: str, uses: int) -> int:
    times, seconds = settings.RATE_LIMITS[limit.name]
    if storage.incr(key, seconds, uses) <= times:
        return 0
    return max(1, math.ceil(storage.get_expiry(key) - time.time()))


@cache
def _storage(redis_url: str = "") -> "Storage":
    from limits.storage import MemoryStorage, RedisStorage  # Slow, and no command needs it.

    return RedisStorage(redis_url, **settings.REDIS_TIMEOUTS) if redis_url else MemoryStorage()
