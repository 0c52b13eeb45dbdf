"""Pictures of a score, and the way to its place in a ranking."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from rankings.charts.trend import percent
from rankings.models import Edition, Entity, ListStanding, Standing
from rankings.queries.publishing.regions import RegionalRank, regional_rank
from rankings.queries.reviews.scores import Score
from rankings.templatetags.site import figure
from rankings.views.parameters import query_string
from rankings.views.public.listing import PAGE_SIZE
from rankings.wording.editions import moves_caveat
from rankings.wording.phrases import decimals, nth

register = template.Library()
register.filter(moves_caveat)
register.filter(nth)
register.simple_tag(regional_rank)


@register.inclusion_tag("entities/interval.html")
def interval(score: Score) -> dict[str, Any]:
    """The score and its interval, on a line from one star to five."""
    return {
        "score": score,
        "low": percent(score.low, 1, 5),
        "value": percent(score.value, 1, 5),
        "width": percent(score.high - score.low, 0, 4),
        "ticks": [(stars, percent(stars, 1, 5)) for stars in range(1, 6)],
    }


@register.inclusion_tag("entities/bar.html")
def bar(part: float, whole: float) -> dict[str, Any]:
    return {"width": percent(part, 0, whole or 1)}


@register.inclusion_tag("parts/yearly_move.html")
def yearly_move(row: Standing, edition: Edition) -> dict[str, Any]:
    """Its move since the year before, with the rank and revision if that year has changed since."""
    return {"row": row, "edition": edition, "outdated": edition.outdated_previous}


@register.filter
def points(number: float) -> str:
    """What a factor adds to a list's score: +7.72 or −0.40."""
    return ("+" if round(number, 2) > 0 else "") + decimals(2)(number)


@register.filter
def average(mean: float) -> str:
    return _("average\xa0%(mean)s") % {"mean": decimals(2)(mean)}


@register.filter
def overall(rank: int) -> str:
    return _("#%(rank)s overall") % {"rank": figure(rank)}


@register.filter
def working_address(edition: Edition, entity: Entity) -> str:
    """The page that explains the entity's score in that edition."""
    return f"{edition.get_absolute_url()}why/{entity.pk}/"


@register.filter
def address_in(entity: Entity, edition: Edition) -> str:
    """Where a row's name leads. A merged entity's own address would open another's page."""
    return working_address(edition, entity) if entity.merged_into_id else entity.get_absolute_url()


@register.filter
def ranking_address(row: Standing | ListStanding) -> str:
    """The page of its edition that has this row."""
    return _page_with(row.position, row.edition)


@register.filter
def regional_address(local: RegionalRank) -> str:
    return _page_with(local.position, local.edition, region=local.region)


def _page_with(position: int, edition: Edition, **filters: str) -> str:
    page = (position - 1) // PAGE_SIZE + 1
    return edition.get_absolute_url() + query_string({**filters, "page": page > 1 and page})
