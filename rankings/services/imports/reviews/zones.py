"""The time zone that a header names, and the reviews that were loaded without it.

Those were read in the site's zone. Their rows must still find them, also in a longer export.
"""

from datetime import UTC, datetime, timedelta, tzinfo

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from rankings.models import Import
from rankings.scoring.arrays import combine
from rankings.services.imports.reviews.times import years_of
from rankings.services.imports.run import ImportRun
from rankings.tables.dates import microseconds
from rankings.tables.zones import zone_in_header

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def header_zone(run: ImportRun) -> tzinfo | None:
    if (position := run.table.match.positions.get("date")) is None:
        return None
    cells = (cell for row in run.table.head.rows for cell in row[position : position + 1])
    return zone_in_header(" ".join(cells), timezone.now().year)


def adopt_earlier_times(run: ImportRun, rows: NDArray[np.void], stored: NDArray[np.void]) -> None:
    """Where such a review has a row's entity and clock time, give the row that review's time."""
    if not (zone := header_zone(run)):
        return
    imports = Import.objects.in_effect().filter(
        category=run.category_id, report__columns__date=run.report.columns["date"]
    )
    zoneless = [pk for pk, named in imports.values_list("pk", "report__zone") if not named]
    if not zoneless:
        return
    earlier = stored[np.isin(stored["import_pk"], zoneless) | stored["deleted"]]
    site = timezone.get_default_timezone()
    moments = (_EPOCH + timedelta(microseconds=count) for count in rows["written_at"].tolist())
    clocks = (moment.astimezone(zone).replace(tzinfo=site) for moment in moments)
    times = np.fromiter(map(microseconds, clocks), dtype=np.int64)
    found = np.isin(
        combine(rows["entity"], times), combine(earlier["entity"], earlier["written_at"])
    )
    found &= times != rows["written_at"]
    rows["written_at"][found] = times[found]
    rows["year"][found] = years_of(times[found], run.calendar)
    run.report.note(
        int(found.sum()),
        "Left in the site's zone, as an earlier import read them. "
        "To correct their times, undo that import first",
    )
