"""The questions that a file of reviews has columns for."""

from contextlib import suppress

from rankings.models import Import, Question
from rankings.models.question import MOST_QUESTIONS
from rankings.services.file_fields import EXPORTED_REVIEWS
from rankings.services.imports.named import plan_named
from rankings.services.imports.report import listed
from rankings.services.imports.reviews.answers import NO_ANSWER
from rankings.services.imports.reviews.stars import stars_parser, unanswered_test
from rankings.services.imports.run import ImportRun
from rankings.services.reviews.questions import delete_question, save_question
from rankings.tables.cells import Parser, cell_by_cell
from rankings.tables.errors import BadFile, quoted
from rankings.tables.ratings import are_mostly_above_five
from reviewsite.hints import option, use
from reviewsite.refusals import Refusal

MOST_COLUMNS = 100


class FileQuestions:
    """Arrays of answers have a column for each of `columns`."""

    def __init__(self, run: ImportRun) -> None:
        self._run = run
        self.columns = plan_named(run, Import.Kind.REVIEWS)
        if len(self.columns) > MOST_COLUMNS:
            raise BadFile(
                f"The file has {len(self.columns):,} questions. The limit is {MOST_COLUMNS}."
            )
        stored = Question.objects.filter(category=run.category_id)
        retired = stored.filter(retired=True, pk__in=[column.pk for column in self.columns])
        self._without_room = self._find_without_room(MOST_QUESTIONS - stored.asked().count())
        if labels := [*retired.values_list("label", flat=True), *self._without_room.values()]:
            run.report.notices.append(
                f"Retired, so not asked on the review form: {listed(list(map(quoted, labels)))}. "
                "Their answers are loaded all the same."
            )

    def parsers(self) -> dict[str, Parser]:
        return {column.key: self._parser(column.key) for column in self.columns}

    def _parser(self, key: str) -> Parser:
        is_blank, parse = unanswered_test(self._run), stars_parser(self._run, key)
        return cell_by_cell(lambda cell: NO_ANSWER if is_blank(cell) else parse(cell))

    def check_scale(self) -> None:
        """Beside a rating out of 10 the answers may be so too, and then even a 4 is misread."""
        run = self._run
        if not (run.options.rescale and run.problems.count):
            return
        is_blank = unanswered_test(run)
        for column in self.columns:
            cells = (cell for _, cell in run.table.cells(column.key) if not is_blank(cell))
            if are_mostly_above_five(cells):
                header = quoted(run.report.columns[column.key])
                raise BadFile(
                    f"Most answers in column {header} are above 5. ",
                    [
                        "Answers are from 1 to 5, and ",
                        option("rescale"),
                        " is for the rating alone. ",
                    ],
                    ["If such a number means no answer, ", use("missing"), "."],
                )

    def save(self, record: Import) -> list[int]:
        """Create and relabel them. Returns the primary key of each."""
        stored, pks = record.category.questions.in_bulk(), []
        for column in self.columns:
            if column.pk is None:
                retired = column.key in self._without_room
                question = Question(category=record.category, slug=column.slug, retired=retired)
            elif column.pk in stored:
                question = stored[column.pk]
            else:
                raise Refusal(f"{column.label} was deleted while the file was read. Try again.")
            if column.pk is None or column.key in self._run.report.relabelled:
                question.label = column.label
                save_question(question)
            pks.append(question.pk)
        return pks

    def _find_without_room(self, room: int) -> dict[str, str]:
        """The new ones that cannot be asked. In an export, those are the retired ones."""
        new = list(self._run.report.created.items())
        is_export = self._run.table.header[: len(EXPORTED_REVIEWS)] == EXPORTED_REVIEWS
        if len(new) > room and not is_export:
            raise BadFile(
                f"A category asks at most {MOST_QUESTIONS} questions. This one asks "
                f"{MOST_QUESTIONS - room}, and the file would add {len(new)}. Retire some, or for "
                f"one such as {quoted(new[-1][1])}, ",
                [use("mapping", "", field=new[-1][0]), "."],
            )
        return dict(new[room:])


def revert_questions(record: Import) -> list[str]:
    """Give back the old labels, and delete the new questions that nothing uses.

    Returns the later edits that were kept, in words.
    """
    created, kept = record.report.get("created", {}), []
    labels = record.report.get("relabelled", {}) | {key: ["", new] for key, new in created.items()}
    for question in record.category.questions.all():
        if question.key not in labels:
            continue
        old, left = labels[question.key]
        if question.label != left:
            kept.append(f"{quoted(question.label)} (label)")
        elif old:
            question.label = old
            save_question(question)
        else:
            with suppress(Refusal):
                delete_question(question)
    return kept
