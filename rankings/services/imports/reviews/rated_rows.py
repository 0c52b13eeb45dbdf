"""What is judged of a file's ratings as a whole: which rows give none, and their scale."""

from rankings.services.imports.reviews.stars import unanswered_test
from rankings.services.imports.run import ImportRun
from rankings.tables.delimited import Row
from rankings.tables.errors import BadFile, quoted
from rankings.tables.ratings import check_five_stars
from rankings.tables.trials import trial_test
from reviewsite.hints import use


class RatedRows:
    def __init__(self, run: ImportRun) -> None:
        self._run = run
        self._position = run.table.match.positions["rating"]
        self._is_unrated = unanswered_test(run)
        self._is_trial, self._trials = trial_test(run.table.head), 0

    def keep(self, rows: list[Row]) -> list[Row]:
        """A row without a rating is no review, so its other cells do not matter."""
        if self._is_trial:
            real = [row for row in rows if not self._is_trial(row[1])]
            self._trials += len(rows) - len(real)
            rows = real
        position = self._position
        unrated = set(filter(self._is_unrated, {cells[position] for _, cells in rows}))
        if not unrated:
            return rows
        # In these the rating may only have slipped into another column.
        misshapen = dict(self._run.table.misshapen(rows))
        kept = [row for row in rows if row[1][position] not in unrated or row[0] in misshapen]
        self._run.report.unrated += len(rows) - len(kept)
        return kept

    def finish(self, *, good: int) -> None:
        """Call this after the last row, with the number of good ones."""
        run, report = self._run, self._run.report
        column, bad = report.columns["rating"], run.problems.count
        if report.unrated and not (good or bad):
            raise BadFile(
                f"No row has a rating in column {quoted(column)}. If another has them, ",
                [use("mapping", field="rating"), "."],
            )
        report.note(report.unrated, "Skipped, because there is no rating")
        report.note(self._trials, 'Skipped, because "Status" marks a preview, a test or spam')
        report.unrated += self._trials
        if bad > good and not (run.options.rescale or run.loaded_before):
            cells = (cell for _, cell in run.table.cells("rating"))
            check_five_stars((cell for cell in cells if not self._is_unrated(cell)), column=column)
