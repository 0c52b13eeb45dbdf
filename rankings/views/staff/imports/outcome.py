"""What an import would do, or did: its preview and its report."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from rankings.forms.import_columns import field_label
from rankings.models import Import
from rankings.queries.publishing.years import PastYears
from rankings.services.imports.named import named_in, named_word
from rankings.services.imports.report import ImportReport, listed
from rankings.services.imports.undo import editions_to_correct, later_imports
from rankings.services.imports.uploads import uploads_for_facts
from rankings.views.staff.access import StaffRequest
from rankings.views.staff.imports.wording import for_the_page
from rankings.wording.fact_files import values_in_brief

SHOWN_PROBLEMS = 10


def outcome_page(request: StaffRequest, record: Import) -> HttpResponse:
    report = ImportReport(**record.report)
    context = {
        "record": record,
        "report": report,
        "error": for_the_page(record.error),
        "columns": _columns(record, report),
        "named_word": named_word(record.kind),
        "facts": [(fact, values_in_brief(fact)) for fact in report.facts],
        "notices": [for_the_page(notice) for notice in report.notices],
        "problems": [for_the_page(problem) for problem in report.problems[:SHOWN_PROBLEMS]],
    }
    if record.state == Import.State.CHECKED:
        return render(request, "staff/imports/preview.html", context | _choices(record, report))
    return render(request, "staff/imports/report.html", context | _next_steps(record, report))


def _columns(record: Import, report: ImportReport) -> list[tuple[str, str]]:
    """What each column feeds, and its header."""
    labels = dict(report.created)
    if named := named_in(record.category_id, record.kind):
        labels |= {f"{named.word}:{slug}": label for slug, label in named.known.items()}
    return [
        (f"“{labels[field]}”" if field in labels else field_label(field, record.category), column)
        for field, column in report.columns.items()
    ]


def _choices(record: Import, report: ImportReport) -> dict[str, Any]:
    columns = enumerate(record.layout["columns"])
    return {
        "unused": [
            (n, column) for n, column in columns if column["label"] in report.unused_columns
        ],
        "matches": record.options.get("matches", {}),
    }


def _next_steps(record: Import, report: ImportReport) -> dict[str, Any]:
    return {
        "kept_edits": listed(report.kept_edits),
        "in_the_way": later_imports(record).defer("report"),
        "to_correct": editions_to_correct(record),
        "as_facts": uploads_for_facts(record).first(),
        "unpublished": PastYears(record.category).unpublished,
    }
