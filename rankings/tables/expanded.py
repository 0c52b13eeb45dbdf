"""SurveyMonkey's expanded export, which gives each possible answer a column to tick.

Such columns are folded into one, as its condensed export has them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rankings.tables.headers import FREE_TEXT, JOINT, Header, header_of_parts, one_line

_Answers = dict[int, str]  # By position, the answer that a tick in that column gives.

# From a column's second header to what is asked about, and the answer. Either may hold a joint.
_SPLITS: list[Callable[[str], tuple[str, ...]]] = [
    lambda part: ("", part),
    lambda part: part.partition(JOINT)[::2],
    lambda part: part.rpartition(JOINT)[::2],
]
# A tick may be the answer's number. In fewer cells than this, real ratings may fit that by chance.
_FEWEST_NUMBERS = 5


@dataclass
class Expansion:
    written: Header
    condensed: Header
    _columns: list[int | _Answers]  # Where each condensed column comes from.

    def fold(self, cells: list[str]) -> list[str]:
        row = type(cells)(cells)
        row += [""] * (len(self.written.titles) - len(row))
        row[: len(self.written.titles)] = [
            row[column] if isinstance(column, int) else "; ".join(_given(column, row))
            for column in self._columns
        ]
        return row


def find_expansion(header: Header, sample: Sequence[list[str]]) -> Expansion | None:
    if not header.parts:
        return None
    width = len(header.titles)
    rows = [cells + [""] * (width - len(cells)) for cells in sample]
    questions: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for position, question in header.questions.items():
        if not FREE_TEXT.fullmatch(part := header.parts[position][1]):
            questions[question][position] = part
    columns: dict[int, int | _Answers] = {position: position for position in range(width)}
    pairs = dict(enumerate(header.parts))
    for parts in questions.values():
        for subject, answers in _subjects(parts, rows).items():
            first, *others = answers
            columns[first], pairs[first] = answers, (pairs[first][0], subject or "Response")
            for position in others:
                del columns[position], pairs[position]
    if len(columns) == width:
        return None
    return Expansion(header, header_of_parts(list(pairs.values())), list(columns.values()))


def _subjects(parts: dict[int, str], rows: list[list[str]]) -> dict[str, _Answers]:
    """What a question asks about, if it has one tick for each. A plain choice has only ""."""
    for split in _SPLITS:
        subjects: defaultdict[str, _Answers] = defaultdict(dict)
        for position, part in parts.items():
            subject, answer = split(part)
            subjects[subject][position] = answer
        if _are_ticked(list(subjects.values()), rows):
            return subjects
    return {}


def _are_ticked(choices: list[_Answers], rows: list[list[str]]) -> bool:
    ticks = [
        (one_line(cells[position]), answer, str(number))
        for answers in choices
        for number, (position, answer) in enumerate(answers.items(), 1)
        for cells in rows
        if cells[position].strip()
    ]
    in_words = bool(ticks) and all(cell == answer for cell, answer, _ in ticks)
    in_numbers = len(ticks) >= _FEWEST_NUMBERS and all(cell == n for cell, _, n in ticks)
    return (in_words or in_numbers) and all(
        len(answers) > 1 and all(len(_given(answers, cells)) < 2 for cells in rows)
        for answers in choices
    )


def _given(answers: _Answers, cells: list[str]) -> list[str]:
    """A cell that is no tick stays as it was written."""
    return [
        answer if cell == str(number) else cell
        for number, (position, answer) in enumerate(answers.items(), 1)
        if (cell := cells[position].strip())
    ]
