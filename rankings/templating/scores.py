"""A score in words, and the way to its place in a ranking."""

from functools import lru_cache

from django.utils.translation import gettext as _

from rankings.models import Edition, Entity, ListStanding, Standing
from rankings.queries.publishing.regions import RegionalRank
from rankings.queries.publishing.rows import Named
from rankings.views.parameters import query_string
from rankings.views.public.listing import PAGE_SIZE
from rankings.wording.phrases import decimals


def points(number: float) -> str:
    """What a factor adds to a list's score: +7.72 or −0.40."""
    return ("+" if round(number, 2) > 0 else "") + decimals(2)(number)


@lru_cache(4096)
def average(mean: float) -> str:
    return _("average\xa0%(mean)s") % {"mean": decimals(2)(mean)}


def working_address(edition: Edition, entity: Entity | Named) -> str:
    """The page that explains the entity's score in that edition."""
    return f"{edition.get_absolute_url()}why/{entity.pk}/"


def address_in(entity: Named, edition: Edition) -> str:
    """Where a row's name leads. A merged entity's own address would open another's page."""
    return working_address(edition, entity) if entity.merged_into_id else entity.get_absolute_url()


def ranking_address(row: Standing | ListStanding) -> str:
    """The page of its edition that has this row."""
    return _page_with(row.position, row.edition)


def regional_address(local: RegionalRank) -> str:
    return _page_with(local.position, local.edition, region=local.region)


def _page_with(position: int, edition: Edition, **filters: str) -> str:
    page = (position - 1) // PAGE_SIZE + 1
    return edition.get_absolute_url() + query_string({**filters, "page": page > 1 and page})
