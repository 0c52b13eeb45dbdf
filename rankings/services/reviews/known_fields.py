"""Which fields of a review are known.

A field that its file had no column for is not empty but unknown, so nothing is compared with it.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from rankings.models import Import, ReviewChange
from rankings.services.file_fields import REVIEW_FIELDS, WORDS

# Flags, to be combined with |. They are stored with deleted reviews.
_FLAGS = {name: field.flag for name, field in REVIEW_FIELDS.items()}
TITLE, TEXT, DATE = _FLAGS["title"], _FLAGS["text"], _FLAGS["date"]
ID, REVIEWER = _FLAGS["review_id"], _FLAGS["reviewer_id"]
NO_FILE = 64  # The review was written on the site.


def known_in_file(columns: Mapping[str, str], *, is_export: bool) -> int:
    """A reviewer is known row by row, and an export's ids say nothing about the source's."""
    return sum(_FLAGS.get(name, 0) for name in columns) & ~REVIEWER & ~(ID if is_export else 0)


def known_of_reviews(imports: QuerySet[Import]) -> Any:
    """A review's flags in SQL: the columns of its file, and what later files filled in."""
    imports_with = defaultdict(list)
    for pk, columns, is_export in imports.filter(
        kind=Import.Kind.REVIEWS, changed_anything=True
    ).values_list("pk", "report__columns", "report__is_export"):
        imports_with[known_in_file(columns, is_export=bool(is_export))].append(pk)
    known: Any = Case(
        *(When(imported_by__in=pks, then=flags) for flags, pks in imports_with.items()),
        default=sum(_FLAGS.values()) | NO_FILE,
    )
    changes = ReviewChange.objects.filter(review=OuterRef("pk"))
    undated = [pk for flags, pks in imports_with.items() if not flags & DATE for pk in pks]
    redated = Exists(changes.exclude(written_at=OuterRef("written_at")))
    filled = {field.flag: ~Q(**{name: ""}) for name, field in WORDS.items()} | {
        DATE: Q(redated, imported_by__in=undated),
        REVIEWER: Q(reviewer__isnull=False),
    }
    for flag, condition in filled.items():
        known = known.bitor(Case(When(condition, then=flag), default=0))
    return known
