"""Headers of two or three rows, as SurveyMonkey and Qualtrics write them.

A row counts as part of the header only on signs that no row of answers would show.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from os.path import commonprefix

from rankings.tables.columns import header_key

JOINT = " - "  # Between a question and its part, as Qualtrics has it.
FREE_TEXT = re.compile(r".*(\(please specify\)|_TEXT| - Text)", re.IGNORECASE)

_IMPORT_ID = re.compile(r'\{\s*"ImportId"\s*:.*\}')
_QUALTRICS_COLUMNS = {"StartDate", "EndDate", "RecordedDate", "ResponseId"}
_SURVEYMONKEY_COLUMNS = {"respondentid", "collectorid", "startdate", "enddate"}
_WHOLE_ANSWER = {"Response", "Open-Ended Response"}
_UNNAMED = re.compile(r"Unnamed: \d+")  # An empty header, once pandas has saved the file.
_NUMBER = re.compile(r"[\d.,]+")


@dataclass
class Header:
    rows: list[list[str]]  # As they were written.
    titles: list[str]  # For each column, what to call it.
    aliases: list[list[str]]  # For each column, what else it goes by.
    # By position, for the columns that are known to be one part of a question: that question.
    questions: dict[int, str] = field(default_factory=dict)
    parts: list[tuple[str, str]] = field(default_factory=list)  # SurveyMonkey's two rows, tidied.

    @classmethod
    def plain(cls, cells: list[str]) -> "Header":
        return cls([cells], cells, [[] for _ in cells])


def read_header(first: list[str], below: Sequence[list[str]]) -> Header:
    """The header that starts with the row `first`."""
    second, third = [*below[:2], [], []][:2]
    if _are_import_ids(second):
        return Header([first, second], first, [[] for _ in first])
    pairs = [(one_line(a), one_line(b)) for a, b in zip_longest(first, second, fillvalue="")]
    has_ids = _are_import_ids(third)
    if has_ids or _restates(pairs):
        titles, codes = [text or code for code, text in pairs], [[code] for code, _ in pairs]
        _mark_submitted(titles, codes)
        return Header([first, second, third][: 2 + has_ids], titles, codes, _coded_questions(pairs))
    pairs = [("" if _UNNAMED.fullmatch(question) else question, part) for question, part in pairs]
    if _names_parts(pairs):
        return replace(header_of_parts(pairs), rows=[first, second])
    return Header.plain(first)


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def hyphenated(title: str) -> str:
    """A spreadsheet makes a dash of the joint in a cell that is edited."""
    return title.replace(" – ", JOINT)


def shared_question(titles: Sequence[str]) -> str:
    """What these start with, up to a joint. A question may itself hold one: "Rate (1 - poor)"."""
    return commonprefix(list(map(hyphenated, titles))).rpartition(JOINT)[0]  # noqa: RUF071


def _coded_questions(pairs: list[tuple[str, str]]) -> dict[int, str]:
    """Qualtrics calls the parts of Q1 Q1_1, Q1_2 and so on."""
    parts = defaultdict(list)
    for position, (code, text) in enumerate(pairs):
        if JOINT in hyphenated(text) and not code.endswith("_TEXT"):
            parts[code.rpartition("_")[0] or code].append(position)
    return {
        position: question
        for positions in parts.values()
        if (question := shared_question([pairs[position][1] for position in positions]))
        for position in positions
    }


def _are_import_ids(cells: list[str]) -> bool:
    return any(_IMPORT_ID.fullmatch(cell.strip()) for cell in cells)


def _restates(pairs: list[tuple[str, str]]) -> bool:
    """A workbook from Qualtrics has no third row, but "Start Date" is still below "StartDate".

    Its older exports number their first columns.
    """
    return ("V1", "ResponseID") in pairs or any(
        code in _QUALTRICS_COLUMNS and code != text and header_key(code) == header_key(text)
        for code, text in pairs
    )


def _names_parts(pairs: list[tuple[str, str]]) -> bool:
    """Whether the second row is SurveyMonkey's. It must show two of its three signs."""
    own = [part for question, part in pairs if header_key(question) in _SURVEYMONKEY_COLUMNS]
    parts = [part for _, part in pairs if part]
    continues = [bool(part and not question) for question, part in pairs]
    spanned = map(max, continues, [*continues[1:], False])
    skips_own_columns = bool(own) and not any(own)
    says_response = not _WHOLE_ANSWER.isdisjoint(parts)
    fills_only_spans = bool(parts) and all(
        in_span or not part or part in _WHOLE_ANSWER
        for (_, part), in_span in zip(pairs, spanned, strict=True)
    )
    if sum(bool(question) for question, _ in pairs) < 2:  # A title above the header.
        return False
    signs = skips_own_columns + says_response + fills_only_spans
    # Numbers are usually answers, but a scale's steps may head the columns of an expanded export.
    may_have_numbers = signs == 3 or (skips_own_columns and len(own) > 2)
    return signs >= 2 and (may_have_numbers or not any(map(_NUMBER.fullmatch, parts)))


def header_of_parts(pairs: list[tuple[str, str]]) -> Header:
    """SurveyMonkey's. A question holds for the columns after it that have only a part."""
    titles, aliases, questions, question = [], [], {}, ""
    for position, (written, part) in enumerate(pairs):
        question = written or (question if part else "")
        is_whole = part in _WHOLE_ANSWER and question
        titles.append(JOINT.join(filter(None, [question, "" if is_whole else part])))
        aliases.append([question, part])
        if question and part and not is_whole:
            questions[position] = question
    whole = set(titles)
    aliases = [[name for name in names if name not in whole] for names in aliases]
    _mark_submitted(titles, aliases)
    return Header(list(map(list, zip(*pairs, strict=True))), titles, aliases, questions, pairs)


def _mark_submitted(titles: list[str], aliases: list[list[str]]) -> None:
    """Only in a survey's export are these sure to say when the row was written."""
    names = [set(map(header_key, [t, *others])) for t, others in zip(titles, aliases, strict=True)]
    keys = ("recordeddate", "enddate", "startdate")
    for position in [p for key in keys for p, each in enumerate(names) if key in each][:1]:
        aliases[position].append("Submitted")
