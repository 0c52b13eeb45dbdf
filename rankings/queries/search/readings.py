"""The ways to read one typed word, and the names that each way finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Self

from rankings.queries.search.index import NameIndex
from rankings.queries.search.segment import INITIALS, PLACE, Rows
from rankings.queries.search.words import OTHER_SPELLING

_LONGEST_WORD = 40  # A longer one is neither mended nor parted.
_MOST_NEAR = 30


class Way(Enum):
    """Its points, how many words of a name it accounts for, and whether it is a guess.

    The worst comes first.
    """

    NONE = 0, 0.0, False
    SLIP_IN_PLACE = 2, 0.0, True
    CLIPPED = 3, 0.0, True  # "caltech"
    TWO_SLIPS = 4, 1.0, True
    SLIP = 7, 1.0, True
    SLIP_FOR_SPACE = 7, 2.0, True
    BEGINS_PLACE = 3, 0.0, False
    IN_PLACE = 5, 0.0, False
    SOME_INITIALS = 5, 0.0, False  # "ut austin"
    INSIDE_WORD = 5, 0.0, False  # "tech" in "polytechnic"
    BEGINS_WORD = 6, 0.0, False
    INITIALS = 8, 0.0, False
    HALF_A_WORD = 9, 0.5, False
    TWO_WORDS = 9, 2.0, False
    OTHER_SPELLING = 9, 1.0, False
    WORD = 10, 1.0, False

    def __new__(cls, *traits: object) -> Self:
        way = object.__new__(cls)
        way._value_ = len(cls.__members__)
        return way

    def __init__(self, points: int, words: float, is_guess: bool) -> None:
        self.points, self.words, self.is_guess = points, words, is_guess


@dataclass(frozen=True)
class Reading:
    way: Way
    read_as: str
    rows: Rows


def plain_readings(index: NameIndex, terms: list[str], place: int) -> Iterator[Reading]:
    """Those that take the word as it was typed."""
    term = terms[place]
    yield Reading(Way.WORD, term, index.with_word(term))
    yield Reading(Way.BEGINS_WORD, term, index.with_word_begun(term))
    yield Reading(Way.IN_PLACE, term, index.with_word(PLACE + term))
    yield Reading(Way.BEGINS_PLACE, term, index.with_word_begun(PLACE + term))
    if other := OTHER_SPELLING.get(term):
        yield Reading(Way.OTHER_SPELLING, term, index.with_word(other))
        yield Reading(Way.IN_PLACE, term, index.with_word(PLACE + other))
    if not term.isalpha():
        return
    yield Reading(
        Way.INITIALS if len(term) > 2 else Way.SOME_INITIALS, term, index.with_word(INITIALS + term)
    )
    if len(term) > 1 and place < len(terms) - 1:
        yield Reading(Way.SOME_INITIALS, term, index.with_word_begun(INITIALS + term))
    if place and len(term) > 3:
        yield Reading(Way.INSIDE_WORD, term, index.with_word_holding(term))
    for start in range(max(place - 1, 0), min(place + 1, len(terms) - 1)):
        joined = terms[start] + terms[start + 1]
        yield Reading(Way.HALF_A_WORD, term, index.with_word(joined))
        yield Reading(Way.IN_PLACE, term, index.with_word(PLACE + joined))
    for head, tail in _halves(term):
        for way, mark in ((Way.TWO_WORDS, ""), (Way.IN_PLACE, PLACE)):
            if len(rows := index.with_word(mark + head)):
                yield Reading(way, term, _both(index, rows, index.with_word(mark + tail)))


def guessed_readings(index: NameIndex, term: str, *, is_alone: bool) -> Iterator[Reading]:
    """Those that suppose a mistake. A number is near too many others to be guessed at."""
    if not (term.isalpha() and term.isascii()) or len(term) > _LONGEST_WORD:
        return
    if len(term) >= (4 if is_alone else 2):
        for slips, word in index.words_near(term, 1 if len(term) < 8 else 2)[:_MOST_NEAR]:
            yield Reading(Way.SLIP if slips == 1 else Way.TWO_SLIPS, word, index.with_word(word))
            yield Reading(Way.SLIP_IN_PLACE, word, index.with_word(PLACE + word))
    if len(term) < 5 or len(index.with_word(term)):
        return
    for head, tail in _halves(term):
        if len(rows := index.with_word(head)) and len(tail) > 2:
            rows = _both(index, rows, index.with_word(tail[1:]))
            yield Reading(Way.SLIP_FOR_SPACE, f"{head} {tail[1:]}", rows)
        if len(head) > 2 and len(tail) > 2 and len(rows := index.with_word_begun(head)):
            yield Reading(
                Way.CLIPPED, f"{head} {tail}", _both(index, rows, index.with_word_begun(tail))
            )


def _halves(term: str) -> Iterator[tuple[str, str]]:
    if len(term) <= _LONGEST_WORD:
        yield from ((term[:cut], term[cut:]) for cut in range(1, len(term)))


def _both(index: NameIndex, some: Rows, others: Rows) -> Rows:
    return others[index.mask(some)[others]] if len(others) else others
