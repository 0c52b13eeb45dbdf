"""An edition as a CSV file."""

from allauth.core.internal.ratelimit import get_ip
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from rankings.downloads import csv_download
from rankings.models import Edition
from rankings.models.ranked_list import slugs_of
from rankings.queries.publishing.selection import select
from rankings.services.imports.edition_export import export_edition, export_selection
from rankings.views.public.filters import FilterForm, FilterQuery, filter_form
from rankings.views.public.listing import find_edition, find_editions
from rankings.views.public.rankings import ranking
from reviewsite.ratelimits import Limit, spend


@require_safe
def download(
    request: HttpRequest, slug: str, list_slug: str = "", **which: int
) -> HttpResponseBase:
    editions = find_editions(slug, list_slug)
    if (edition := find_edition(editions, which)) is None:
        raise Http404
    form = filter_form(editions.category, FilterQuery.of(request))
    if form.problems:  # The page says what they are.
        return ranking(request, slug, list_slug=list_slug, **which)
    etag = _etag(edition, form)
    response = get_conditional_response(request, etag) or _file(request, edition, form)
    response["ETag"], response["Cache-Control"] = etag, "no-cache"
    return response


def _etag(edition: Edition, form: FilterForm) -> str:
    """An edition's numbers never change, but names, places and facts do."""
    state = edition.category.state
    inputs = [edition.pk, edition.published_at, edition.status]
    inputs += [state.entities_version, state.entities_changed_at]
    if edition.recipe_id or form.filters.conditions:
        inputs += [state.facts_changed, state.facts_changed_at]
    # Keyed, or trying every second of the day would tell when the live ranking was refreshed.
    return f'"{salted_hmac("ranking-csv", repr((inputs, form.query))).hexdigest()}"'


def _file(request: HttpRequest, edition: Edition, form: FilterForm) -> HttpResponseBase:
    spend(Limit.RANKING_CSV, get_ip(request))
    which = "live" if edition.is_live else f"{edition.year}-revision-{edition.revision}"
    name = "-".join([*slugs_of(edition.series), which])
    if form.filters:
        table = export_selection(select(edition, form.filters))
        return csv_download(f"{name}-filtered.csv", *table)
    return csv_download(f"{name}.csv", *export_edition(edition))
