"""Which fields of a review are known.

A field that its file had no column for is not empty but unknown, so nothing is compared with it.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from rankings.models import Import, ReviewChange

# Flags, to be combined with |. They are stored with deleted reviews.
AUTHOR, TITLE, TEXT, DATE = 1, 2, 4, 8
ID = 16  # An id from its source. One from an export says nothing about the source's.
REVIEWER = 32
NO_FILE = 64  # It was written on the site.

EACH_WORD = {"author": AUTHOR, "title": TITLE, "text": TEXT}
ALL_WORDS = AUTHOR | TITLE | TEXT
EVERYTHING = ALL_WORDS | DATE | ID | REVIEWER | NO_FILE


def known_in_file(columns: Mapping[str, str], *, is_export: bool) -> int:
    flags = EACH_WORD | {"date": DATE, "review_id": 0 if is_export else ID}
    return sum(flag for field, flag in flags.items() if field in columns)


def known_of_reviews(imports: QuerySet[Import]) -> Any:
    """An expression for reviews of these imports: what its file had, and later files added."""
    alike = defaultdict(list)
    for pk, columns, is_export in imports.filter(
        kind=Import.Kind.REVIEWS, changed_anything=True
    ).values_list("pk", "report__columns", "report__is_export"):
        alike[known_in_file(columns, is_export=bool(is_export))].append(pk)
    known: Any = Case(
        *(When(imported_by__in=pks, then=flags) for flags, pks in alike.items()), default=EVERYTHING
    )
    changes = ReviewChange.objects.filter(review=OuterRef("pk"))
    undated = [pk for flags, pks in alike.items() if not flags & DATE for pk in pks]
    redated = Exists(changes.exclude(written_at=OuterRef("written_at")))
    filled = {flag: ~Q(**{field: ""}) for field, flag in EACH_WORD.items()} | {
        DATE: Q(redated, imported_by__in=undated),
        REVIEWER: Q(reviewer__isnull=False),
    }
    for flag, condition in filled.items():
        known = known.bitor(Case(When(condition, then=flag), default=0))
    return known
