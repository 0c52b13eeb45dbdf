"""The pages that show badges and embeds, with the HTML to copy."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.models import Entity, RankedList, Series
from rankings.models.ranked_list import list_of
from rankings.queries.publishing.editions import editions_by_list, editions_of
from rankings.queries.publishing.placings import Pin, placings
from rankings.views.frame import site_frame
from rankings.views.pages import Content, show
from rankings.views.parameters import origin, pin_of, query_string
from rankings.views.public.entities import find_entity
from rankings.views.public.listing import find_editions, no_edition
from rankings.views.public.sharing.badges import SIZE
from rankings.views.public.sharing.embeds import MOST_ROWS, Table, table_context
from rankings.wording.badges import badge_of
from rankings.wording.headings import heading_of

_ROW_HEIGHT, _OTHER_HEIGHT, _NOTE_HEIGHT = 52, 116, 44  # In pixels, as embed.css has them.
_FEWEST_ROWS = 2  # Room for the words that there are none.


class _Offer(NamedTuple):
    label: str
    address: str
    in_words: str
    snippet: str


@require_safe
def entity_badges(request: HttpRequest, pk: int) -> HttpResponse:
    _check_others_can_load()
    entity, pin = find_entity(pk), pin_of(request)
    every = [editions_of(entity.category), *editions_by_list(entity.category)]
    found, site = placings(entity, every, pin), site_frame()["name"]
    ranked = [each for each in found if each.row]
    offers = []
    for placing in ranked or found[:1]:
        series, usual = placing.edition.series, badge_of(placing)
        for kind in ("", "rank") if badge_of(placing, "rank") != usual else ("",):
            badge = badge_of(placing, kind)
            is_rank = bool(placing.row) and badge == badge_of(placing, "rank")
            label = _label(series, is_rank=is_rank)
            address = _badge_address(entity, series, kind, pin)
            snippet = _badge_snippet(entity, label, address, origin(request))
            offers.append(_Offer(label, address, badge.in_words(site), snippet))
    years = {edition.year for editions in every for edition in editions.published}
    heading = _("Badges for %(name)s") % {"name": entity.name}
    context = {
        **SIZE,
        "entity": entity,
        "heading": heading,
        "offers": offers,
        "is_ranked": bool(ranked),
        "pin": pin,
        "years": sorted(years, reverse=True),
    }
    return _page(request, "sharing/badges.html", context)


@require_safe
def table_snippet(
    request: HttpRequest, slug: str, list_slug: str = "", **which: int
) -> HttpResponse:
    _check_others_can_load()
    editions, table = find_editions(slug, list_slug), Table.of(request)
    context = table_context(editions, which, table)
    if "edition" not in context:
        return show(request, no_edition(editions, which))
    form = context["form"]
    here = request.path.removesuffix("snippet/")
    if form.problems:  # The ranking's page says what they are, and has the form to mend them.
        return redirect(f"{here}?{request.GET.urlencode()}")
    parameters = {"top": table.top, **form.parameters, "theme": table.is_light and "light"}
    address = f"{here}embed/{query_string(parameters)}"
    rows = max(len(context["rows"]), _FEWEST_ROWS)
    notes = bool(form.filters.conditions) + (context["edition"] not in editions.in_force)
    height = _OTHER_HEIGHT + _ROW_HEIGHT * rows + _NOTE_HEIGHT * notes
    title = _("%(ranking)s, on %(site)s") % {
        "ranking": context["heading"],
        "site": site_frame()["name"],
    }
    frame = '<iframe src="{}" title="{}" width="100%" height="{}" frameborder="0"></iframe>'
    context |= {
        "heading": _("Embed “%(ranking)s”") % {"ranking": context["heading"]},
        "ranking": context["heading"],
        "editions": editions,
        "is_pinned": bool(which),
        "table": table,
        "most_rows": MOST_ROWS,
        "kept": parse_qsl(form.query.removeprefix("?")),
        "query": query_string(parameters),
        "preview": format_html(frame, address, title, height),
        "snippet": format_html(frame, origin(request) + address, title, height),
    }
    return _page(request, "sharing/table.html", context)


def _check_others_can_load() -> None:
    if settings.MEMBERS_ONLY:
        raise Http404


def _label(series: Series, *, is_rank: bool) -> str:
    if is_rank:
        return _("Rank in %(ranking)s") % {"ranking": heading_of(series, "")}
    if isinstance(series, RankedList):
        return _("Grade in %(ranking)s") % {"ranking": series}
    return _("Review score")


def _badge_address(entity: Entity, series: Series, kind: str, pin: Pin) -> str:
    ranked_list = list_of(series)
    parameters = {"list": ranked_list and ranked_list.slug, "show": kind, "year": pin}
    return reverse("badge", args=[entity.pk]) + query_string(parameters)


def _badge_snippet(entity: Entity, label: str, address: str, site: str) -> str:
    # The alt text has no figure, since it would stay as it was pasted when the image changes.
    words = {"name": entity.name, "label": label, "site": site_frame()["name"]}
    return format_html(
        '<a href="{}"><img src="{}" alt="{}" width="{width}" height="{height}"></a>',
        site + entity.get_absolute_url(),
        site + address,
        _("%(name)s on %(site)s: %(label)s") % words,
        **SIZE,
    )


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    html, title = render_to_string(template, context), str(context["heading"])
    address = request.get_full_path()
    return show(
        request, Content(html, title, title, address, "rankings/sharing.css", is_indexed=False)
    )
