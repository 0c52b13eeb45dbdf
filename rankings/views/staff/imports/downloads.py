"""Exports, and an import's bad rows."""

import json
from itertools import chain

from django.http import Http404, StreamingHttpResponse
from django.shortcuts import get_object_or_404

from rankings.downloads import csv_download
from rankings.models import Category, Import, ImportChunk
from rankings.services.imports.edition_export import edition_to_export, export_ranking
from rankings.services.imports.exports import (
    export_entities,
    export_reviews,
)
from rankings.services.imports.facts.export import export_facts
from rankings.services.imports.files import read_file
from rankings.views.staff.access import StaffRequest, staff_required
from rankings.views.staff.imports.wording import for_the_page
from reviewsite.refusals import Refusal


@staff_required("rankings.add_import")
def entities(request: StaffRequest, slug: str) -> StreamingHttpResponse:
    category = get_object_or_404(Category, slug=slug)
    return csv_download(f"{slug}-entities.csv", *export_entities(category))


@staff_required("rankings.add_import")
def reviews(request: StaffRequest, slug: str) -> StreamingHttpResponse:
    category = get_object_or_404(Category, slug=slug)
    return csv_download(f"{slug}-reviews.csv", *export_reviews(category))


@staff_required("rankings.add_import")
def facts(request: StaffRequest, slug: str) -> StreamingHttpResponse:
    category = get_object_or_404(Category, slug=slug)
    return csv_download(f"{slug}-facts.csv", *export_facts(category))


@staff_required("rankings.add_import")
def ranking(request: StaffRequest, slug: str) -> StreamingHttpResponse:
    category = get_object_or_404(Category, slug=slug)
    try:
        year = int(request.GET["year"]) if request.GET.get("year") else None
        edition = edition_to_export(category, year)
    except (ValueError, Refusal):
        raise Http404("That year has no published edition.") from None
    return csv_download(f"{slug}-{year or 'live'}.csv", *export_ranking(edition))


@staff_required("rankings.add_import")
def bad_rows(request: StaffRequest, pk: int) -> StreamingHttpResponse:
    record = get_object_or_404(Import, pk=pk)
    if not record.chunks.filter(part=ImportChunk.Part.BAD_ROWS).exists():
        raise Http404("This import has no bad rows.")
    rows = chain.from_iterable(map(json.loads, read_file(record, ImportChunk.Part.BAD_ROWS)))
    header = next(rows)
    worded = ([for_the_page(problem), *cells] for problem, *cells in rows)
    return csv_download(f"bad-rows-{pk}.csv", header, worded)
