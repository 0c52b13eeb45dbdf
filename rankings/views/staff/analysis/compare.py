"""The threshold method against the Bayesian one, for a category and for one entity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from django.core.paginator import Paginator
from django.forms import Select
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404

from rankings.analyses.comparison import analyse_comparison
from rankings.analyses.entity import analyse_entity
from rankings.analyses.parts import Table
from rankings.analyses.side_by_side import (
    DOWNLOAD_FIELDS,
    MAIN_FIELDS,
    SORT_KEYS,
    side_by_side,
    sorted_rows,
)
from rankings.forms.analysis import ComparisonForm, RulesForm, SearchForm
from rankings.queries.analysis.study import Study
from rankings.scoring.comparison import Comparison
from rankings.scoring.snapshot import review_years
from rankings.scoring.stars import Ints
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.analysis.showing import (
    analyst_required,
    compare_as_asked,
    download,
    open_study,
    show_analysis,
)

_PAGE_SIZE = 25
_EVERYONE = "everyone"
_BEST_IS_LARGEST = ("reviews", "mean", "score", "gain")


@dataclass(frozen=True)
class Heading:
    text: str
    sort: str  # What a click on it sorts by.
    order: str  # As `aria-sort` has it, or empty.


@analyst_required
def compare_methods(request: StaffRequest, slug: str) -> HttpResponseBase:
    study = open_study(slug)
    form, search = ComparisonForm(request.GET, study.calendar), SearchForm(request.GET)
    _offer_years(form, study)
    if not (comparison := compare_as_asked(study, form)):
        return show_analysis(request, "compare", None, form, category=study.category)

    sort = request.GET.get("sort", "")
    sort = sort if sort.removeprefix("-") in SORT_KEYS else "rank"
    rows = sorted_rows(comparison, sort)
    if search.is_valid() and (text := search.cleaned_data["q"]):
        rows = study.matching(rows, text)
    if request.GET.get("download") == _EVERYONE:
        return download(request, _everyone(study, comparison, rows, DOWNLOAD_FIELDS))

    page = Paginator(rows.tolist(), _PAGE_SIZE).get_page(request.GET.get("page"))
    shown = rows[max(page.start_index() - 1, 0) : page.end_index()]
    table = _everyone(study, comparison, shown, MAIN_FIELDS)
    listing: dict[str, Any] = {"table": table, "page": page, "headings": _headings(table, sort)}
    return show_analysis(
        request,
        "compare",
        analyse_comparison(study, comparison),
        form,
        category=study.category,
        year=form.cleaned_data["year"],
        search=search,
        listing=listing if comparison.snapshot.reviewed else None,
    )


@analyst_required
def entity_history(request: StaffRequest, slug: str, pk: int) -> HttpResponseBase:
    study, form = open_study(slug), RulesForm(request.GET)
    entity = get_object_or_404(study.category.entities, pk=pk)
    del form.fields["top"]
    live = compare_as_asked(study, form)
    analysis = analyse_entity(study, live, entity) if live else None
    return show_analysis(request, "entity", analysis, form, category=study.category, entity=entity)


def _offer_years(form: ComparisonForm, study: Study) -> None:
    this_year, label = study.calendar.current_year, study.calendar.label
    first = (review_years(study.history) or [this_year])[0]
    years = [(year, label(year)) for year in range(this_year - 1, first - 1, -1)]
    cast(Select, form.fields["year"].widget).choices = [("", "Live"), *years]


def _everyone(study: Study, comparison: Comparison, rows: Ints, fields: Sequence[str]) -> Table:
    title = "Both rankings in full"
    return side_by_side(
        study, comparison, rows, key=_EVERYONE, title=title, fields=fields, most=_PAGE_SIZE
    )


def _headings(table: Table, sort: str) -> list[Heading]:
    headings = []
    for key, column in zip(SORT_KEYS, table.columns, strict=True):
        order = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
        falls = order == "ascending" if order else key in _BEST_IS_LARGEST
        headings.append(Heading(column.heading, f"-{key}" if falls else key, order))
    return headings
