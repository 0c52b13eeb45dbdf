"""An entity's badge: an image of its score, rank or grade."""

from django.http import Http404, HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from rankings.caching.results import cached
from rankings.charts.fitting import printable, width_of, wrap
from rankings.colours import readable_shade
from rankings.models import Entity
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.placings import Pin, placings
from rankings.queries.site.profile import site_profile
from rankings.views.frame import site_frame
from rankings.views.parameters import pin_of, text_of
from rankings.views.public.entities import find_to_show
from rankings.views.public.sharing.responses import Body, for_other_sites
from rankings.wording.badges import Badge, badge_of

SIZE = {"width": 340, "height": 120}
_TEXT_WIDTH, _FIGURE_WIDTH = 212, 88  # In pixels, as the template lays them out.


@for_other_sites("image/svg+xml")
def badge(request: HttpRequest, pk: int) -> Body:
    return _badge(pk, text_of(request, "list"), text_of(request, "show"), pin_of(request))


def _badge(pk: int, list_slug: str, show: str, pin: Pin) -> Body:
    """Even a missing one is an image, since it stands on someone's page."""
    try:
        entity, outline = find_to_show(pk)
    except Http404:
        return Body(_draw(Badge(_("Not listed"), _("It may have been removed"), "")), 404)
    if not (editions := outline.editions(list_slug)):
        return Body(_draw(Badge(entity.name, _("There is no such list"), "")), 404)
    if not (found := placings(entity, [editions], pin)):
        return Body(_draw(Badge(entity.name, editions.series.name, _why_none(editions, pin))), 404)
    if entity.pk != pk and pin:  # An edition from before a merge ranks it under its own name.
        own = placings(Entity.objects.get(pk=pk), [editions], pin)
        found = [each for each in own if each.row and not each.edition.is_live] or found
    return Body(_draw(badge_of(found[0], show)))


def _why_none(editions: CategoryEditions, year: Pin) -> str:
    if not isinstance(year, int):
        year = editions.live.year
    if withdrawn := editions.withdrawn(year):
        return _("The %(year)s edition was withdrawn") % {"year": withdrawn.year_label}
    return _("There is no %(year)s edition") % {"year": editions.category.calendar.label(year)}


def _draw(badge: Badge) -> str:
    name, accent = _look(frame=site_frame())
    context = {
        **SIZE,
        "badge": badge,
        "title": printable(badge.in_words(name)),
        "accent": accent,
        "figure_size": _size(badge.figure, _FIGURE_WIDTH, most=34),
        "unit_size": _size(badge.unit, _FIGURE_WIDTH, most=13),
        "stars_width": round(16 * (badge.stars or 0)),
        "name": _fit(badge.name, most=15, least=12, lines=2),
        "subject": _fit(badge.subject, most=12, least=11),
        "edition": _fit(badge.edition, most=12, least=9),
        "site": _fit(name, most=13, least=10),
    }
    return render_to_string("sharing/badge.svg", context)


@cached()
def _look(*, frame: object) -> tuple[str, str]:
    profile = site_profile()
    return profile.name, readable_shade(profile.accent, on="#ffffff", at_least=5.5)


def _size(text: str, pixels: int, *, most: int) -> int:
    return min(most, int(pixels / (width_of(text) or 1)))


def _fit(text: str, *, most: int, least: int, lines: int = 1) -> dict[str, object]:
    """The largest type in which all of it fits, or else the smallest."""
    for size in range(most, least - 1, -1):
        wrapped = wrap(text, ems=_TEXT_WIDTH / size, lines=lines)
        if not wrapped[-1].endswith("…"):
            break
    return {"size": size, "lines": wrapped}
