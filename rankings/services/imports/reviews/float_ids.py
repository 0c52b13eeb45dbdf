"""Finds reviews and reviewers whose whole-number ids were hashed in the form 101.0.

An import reads such an id as 101. The first release hashed it as it was written, and a hash cannot
be rewritten, so a row that matches nothing is also tried in that form.
"""

import numpy as np

from rankings.models import Import
from rankings.scoring.arrays import combine
from rankings.scoring.stars import Ints, Mask
from rankings.services.imports.reviews.rows import Rows
from rankings.services.imports.run import ImportRun
from rankings.services.reviews.identity import digest


def adopt_float_ids(run: ImportRun, rows: Rows, stored: Rows) -> None:
    """Where only the 101.0 form of a row's id is stored, give the row that hash."""
    # The first release's imports are those whose reports have no count of unrated rows.
    early = Import.objects.filter(category=run.category_id).exclude(report__has_key="unrated")
    for field, hashed in (("review_id", "key"), ("reviewer_id", "reviewer")):
        if not (run.has(field) and early.filter(report__columns__has_key=field).exists()):
            continue
        unknown = np.flatnonzero(~_is_stored(rows, stored, hashed))
        if len(unknown) and run.has_whole_numbers(field):
            tried = rows[unknown]
            tried[hashed] = _hashes_as_floats(run, field, tried["line"])
            found = _is_stored(tried, stored, hashed)
            rows[hashed][unknown[found]] = tried[hashed][found]


def _is_stored(rows: Rows, stored: Rows, hashed: str) -> Mask:
    if hashed == "key":
        return np.isin(rows["key"], stored["key"])
    of_rows, of_reviews = (combine(side["entity"], side["reviewer"]) for side in (rows, stored))
    return np.isin(of_rows, of_reviews)


def _hashes_as_floats(run: ImportRun, field: str, lines: Ints) -> Ints:
    cells = run.table.cells(field)
    in_file = map(run.table.line_of, lines.tolist())
    wanted = (next(cell for number, cell in cells if number == line) for line in in_file)
    return np.fromiter(
        (digest(cell.strip().removesuffix(".0") + ".0") for cell in wanted), dtype=np.int64
    )
