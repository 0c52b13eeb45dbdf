"""Django's `reverse`, which is too slow to call for each link on a page."""

from functools import lru_cache

from django.urls import reverse

_ANY_ID = 987654321
_ANY_SLUG = "any-slug"


@lru_cache(4096)
def url(name: str, *arguments: str | int) -> str:
    match arguments:
        case [int(pk)]:
            return _reversed(name, _ANY_ID).replace(str(_ANY_ID), str(pk))
        case [int(pk), str(slug)]:
            pattern = _reversed(name, _ANY_ID, _ANY_SLUG)
            return pattern.replace(str(_ANY_ID), str(pk)).replace(_ANY_SLUG, slug)
    return _reversed(name, *arguments)


@lru_cache(4096)  # Apart from `url`'s, so that a crawl of ids evicts none of these.
def _reversed(name: str, *arguments: str | int) -> str:
    return reverse(name, args=arguments)
