"""A list in the order that a visitor's own weights give."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from rankings.forms.weights import PREFIX, read_weights
from rankings.queries.publishing.editions import CategoryEditions
from rankings.queries.publishing.points import reweighted
from rankings.queries.publishing.recipes import factors_of
from rankings.queries.publishing.selection import select
from rankings.scoring.ranks import competition_ranks
from rankings.views.pages import Content, show
from rankings.views.parameters import page_address, text_of
from rankings.views.public.filters import filter_form, with_tidy_filters
from rankings.views.public.listing import (
    Asked,
    Which,
    find_edition,
    find_editions,
    is_this_year,
    listing_context,
    no_edition,
    to_live,
)
from rankings.views.public.ticks import carrying_ticks
from rankings.wording.headings import heading_of, title_of_page


@require_safe
@carrying_ticks
@with_tidy_filters
def own_weights(request: HttpRequest, slug: str, list_slug: str, **which: int) -> HttpResponse:
    editions = find_editions(slug, list_slug)
    if is_this_year(editions.category, which):
        return to_live(request, "ranking-live-weights", editions.series)
    given = {name: text_of(request, name) for name in request.GET if name.startswith(PREFIX)}
    return show(request, _page(editions, which, Asked.of(request), given))


def _page(editions: CategoryEditions, which: Which, asked: Asked, given: dict[str, str]) -> Content:
    edition = find_edition(editions, which)
    if not (edition and edition.recipe):
        return no_edition(editions, which)
    factors = factors_of(edition.recipe)
    own = read_weights(factors, given)
    form = filter_form(editions.category, asked.filters, kept=own.parameters)
    scores = reweighted(edition, factors, own.percents)
    selection = select(edition, form.filters, ranks=competition_ranks(scores))
    context = listing_context(editions, selection, form, asked)
    for row in context["rows"]:
        row.own_score = float(scores[row.position - 1])

    name = heading_of(editions.series, str(form.place))
    heading = _("%(name)s, by your own weights") % {"name": name}
    path = f"{context['path']}weights/"
    context |= {
        "heading": heading,
        "path": path,
        "factors": factors,
        "own": own,
        "weights": list(zip(own.weights, own.percents, strict=True)),
        "rows": [] if own.errors else context["rows"],
    }
    return Content(
        render_to_string("lists/weights.html", context),
        title=title_of_page(heading, edition),
        description=_("An order made from a visitor’s own weights. It is not the published list."),
        address=page_address(path, context["page"], form.parameters),
        is_indexed=False,
        status=400 if own.errors or form.problems else 200,
    )
