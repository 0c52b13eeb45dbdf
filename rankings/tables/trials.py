"""The rows that Qualtrics exports although they are nobody's answers: previews, tests and spam."""

from collections.abc import Callable

from rankings.tables.headers import Header

# As words, and as the numbers of an export with numeric values.
_STATUSES = {"Survey Preview", "Survey Test", "Spam", "Survey Preview Spam", "Imported Spam"}
_STATUSES |= {"Offline Survey Preview", "1", "2", "8", "9", "12", "17"}
_BESIDE_STATUS = {"StartDate", "EndDate", "Finished"}


def trial_test(header: Header) -> Callable[[list[str]], bool] | None:
    """A test of a row's cells, if the file is from Qualtrics."""
    for row in header.rows:
        if "Status" in row and _BESIDE_STATUS.issubset(row) and "responseid" in map(str.lower, row):
            position = row.index("Status")
            break
    else:
        return None
    return lambda cells: cells[position].strip() in _STATUSES
