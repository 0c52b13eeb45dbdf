"""What is judged of a file's ratings as a whole: which rows have none, and their scale."""

from functools import lru_cache

from rankings.services.imports.reading import Reading
from rankings.tables.cells import REMEMBERED_CELLS, means_no_value
from rankings.tables.delimited import Row
from rankings.tables.errors import BadFile, quoted
from rankings.tables.ratings import check_five_stars


class RatedRows:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._position = reading.table.match.positions["rating"]
        self._is_unrated = lru_cache(REMEMBERED_CELLS)(means_no_value(reading.options.missing))

    def keep(self, rows: list[Row]) -> list[Row]:
        """A row without a rating is no review, so its other cells do not matter."""
        position = self._position
        unrated = set(filter(self._is_unrated, {cells[position] for _, cells in rows}))
        if not unrated:
            return rows
        # In these the rating may only have slipped into another column.
        misshapen = dict(self._reading.table.misshapen(rows))
        kept = [row for row in rows if row[1][position] not in unrated or row[0] in misshapen]
        self._reading.report.unrated += len(rows) - len(kept)
        return kept

    def finish(self, *, good: int) -> None:
        """Call this after the last row, with the number of good ones."""
        reading, report = self._reading, self._reading.report
        column, bad = report.columns["rating"], reading.problems.count
        if report.unrated and not (good or bad):
            raise BadFile(f"No row has a rating in column {quoted(column)}.")
        report.note(report.unrated, "Skipped, because there is no rating")
        if bad > good and not (reading.options.rescale or reading.loaded_before):
            cells = (cell for _, cell in reading.table.cells("rating"))
            check_five_stars((cell for cell in cells if not self._is_unrated(cell)), column=column)
