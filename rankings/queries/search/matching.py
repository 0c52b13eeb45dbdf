"""Which entities match what was typed, and how closely. Every search of entities starts here.

Each typed word is read in the best way that a name allows. Names that need no guess come first.
Guesses are made only if those are few, and none of them is exactly what was typed.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rankings.folding import fold
from rankings.queries.search.index import NameIndex
from rankings.queries.search.readings import Reading, Way, guessed_readings, plain_readings
from rankings.queries.search.segment import FIRST
from rankings.queries.search.words import as_phrase, exact_key, one_slip_from, significant, words_of
from rankings.scoring.stars import Floats, Ints, Mask

LONGEST_QUERY = 200
_MOST_WORDS = 12
_MOST_MENDED = 3  # Words, the rarest first.
_SHORTEST_MENDED, _LONGEST_MENDED = 5, 100  # Characters of a whole name.
_FEW = 25  # Words single out so many names, on however small a site.
_ONE_IN = 200  # Names. A word in more is common, and one in fewer is rare.
_ENOUGH = 3  # With so many plain matches, nothing is guessed.

# What is added to the points of a name's words.
_NAME, _ID, _ALIAS, SURE = 4000, 3000, 2000, 1000
_WHOLE_BUT_A_SLIP = 200
_SAME_START = 6  # Of several words, the first is the name's first.
_EVERY_WORD = 8  # The query accounts for all the words of the name.
# Twice this, if the name has one word in its place: "College" for "University" is less than a slip.
_COMMON_WORD_MISSING = 4

_WAYS = list(Way)
_POINTS = np.array([way.points for way in _WAYS], dtype=np.int16)
_WORDS = np.array([way.words for way in _WAYS], dtype=np.float32)
_IS_GUESS = np.array([way.is_guess for way in _WAYS])


@dataclass(frozen=True)
class Matches:
    ids: Ints  # The closest first, then the shortest name.
    points: Ints  # A guess has fewer than `SURE`.
    corrected: str = ""  # If all are guesses: what the query was taken for.


def find_matches(
    index: NameIndex, query: str, *, category: int | None = None, merged: bool = False
) -> Matches:
    """Among the listed entities, or else among the merged ones."""
    query = query[:LONGEST_QUERY]
    names, words = index.names, words_of(query)
    in_category = index.is_current & (names["category"] == category if category else True)
    allowed = in_category & ((names["merged_into"] > 0) == merged)

    key = exact_key(query, words)
    named = np.flatnonzero(allowed & (names["key"] == key))
    with_id = np.flatnonzero((allowed if merged else in_category) & (names["id_key"] == key))
    search = _Search(index, words[:_MOST_WORDS], allowed)
    sure, points = search.plain()
    found = [
        (named, np.where(names["is_alias"][named], _ALIAS, _NAME) + search.points_of(named)),
        (with_id, np.full(len(with_id), _ID)),
        (sure, points),
    ]
    mended: dict[int, str] = {}
    if not (len(named) or len(with_id)):
        if len(set(names["entity"][sure[:1000]])) < _ENOUGH:
            found.append(search.guesses(beside_sure=bool(len(sure))))
        if not (len(sure) or search.has_whole_name()):
            mended = _one_slip_away(index, fold(query), allowed)
            rows = np.array(list(mended), dtype=np.int64)
            found.append((rows, _WHOLE_BUT_A_SLIP + search.points_of(rows)))

    rows, points = map(np.concatenate, zip(*found, strict=True))
    if not len(rows) and words_of(fold(query)) != words:
        # Another script may write the same sounds, as simplified Chinese does.
        return find_matches(index, fold(query), category=category, merged=merged)
    ids, rows, points = _best_of_each(index, rows, points, follow_merges=not merged)
    if not len(rows) or points[0] >= SURE:
        return Matches(ids, points)
    return Matches(ids, points, mended.get(rows[0]) or search.read_as(rows[0]))


def _one_slip_away(index: NameIndex, typed: str, allowed: Mask) -> dict[int, str]:
    """Whole names, by row. They catch the slips that break a word up, or fall in a number."""
    if not _SHORTEST_MENDED <= len(typed) <= _LONGEST_MENDED:
        return {}
    spellings = {exact_key(each, each.split()): each for each in one_slip_from(typed)}
    rows = index.with_keys(spellings)
    return {row: spellings[index.names["key"][row]] for row in rows[allowed[rows]]}


def _best_of_each(
    index: NameIndex, rows: Ints, points: Ints, *, follow_merges: bool
) -> tuple[Ints, Ints, Ints]:
    """The entities in order, each with the row and points of its closest name."""
    names = index.names
    points = 2 * points - names["is_alias"][rows]  # A name beats an alias that matches as well.
    ids, kept = names["entity"][rows], names["merged_into"][rows]
    ids = np.where(kept, kept, ids) if follow_merges else ids
    order = np.lexsort((ids, names["length"][rows], -points))
    best = order[np.sort(np.unique(ids[order], return_index=True)[1])]
    return ids[best], rows[best], points[best]


class _Term:
    """A typed word, and the best way in which each name has it."""

    def __init__(self, index: NameIndex, text: str, readings: Iterable[Reading]) -> None:
        self.text = text
        self.readings: list[Reading] = []
        self.ways = np.zeros(len(index), dtype=np.int8)
        self.add(readings)

    def add(self, readings: Iterable[Reading]) -> None:
        for reading in readings:
            if len(rows := reading.rows):
                self.readings.append(reading)
                self.ways[rows] = np.maximum(self.ways[rows], reading.way.value)

    def read_as(self, row: int) -> str:
        way = _WAYS[self.ways[row]]
        return next((r.read_as for r in self.readings if r.way is way and row in r.rows), "")


class _Search:
    def __init__(self, index: NameIndex, words: list[str], allowed: Mask) -> None:
        self.index, self.allowed = index, allowed if words else np.zeros_like(allowed)
        self._many = max(len(index) // _ONE_IN, 5)  # A word that so many names have is common.
        terms = {
            word: _Term(index, word, plain_readings(index, words, place))
            for place, word in enumerate(words)
        }
        self.terms = list(terms.values())
        self.required = [terms[word] for word in significant(list(terms))]

    def plain(self) -> tuple[Ints, Ints]:
        rows = np.flatnonzero(self.allowed & (self._missing() == 0))
        return rows, self.points_of(rows) + SURE

    def guesses(self, *, beside_sure: bool) -> tuple[Ints, Ints]:
        """Names that match with slips, or without one of the words."""
        uncommon = [term for term in self.required if not self._is_common(term)]
        for term in sorted(uncommon, key=self._frequency)[:_MOST_MENDED]:
            term.add(guessed_readings(self.index, term.text, is_alone=len(self.terms) == 1))
            if self.has_whole_name():
                break
        missing = self._missing()
        rows = np.flatnonzero(self.allowed & (missing == 0))
        beside_others = bool(len(rows))
        if beside_sure:
            rows = rows[self._words_left(rows) <= 0]
        found = [(rows, self.points_of(rows))]
        if len(self.required) > 1:
            nearly = np.flatnonzero(self.allowed & (missing == 1))
            for term in self.required:
                lacking = nearly[term.ways[nearly] == 0]
                found.append(self._without(term, lacking, beside_others=beside_others))
        rows, points = map(np.concatenate, zip(*found, strict=True))
        return rows, points

    def has_whole_name(self) -> bool:
        rows = np.flatnonzero(self.allowed & (self._missing() == 0))
        return bool((self._words_left(rows) <= 0).any())

    def points_of(self, rows: Ints) -> Ints:
        points = _EVERY_WORD * (self._words_left(rows) <= 0)
        for term in self.required:
            points += _POINTS[term.ways[rows]]
        for term in self.terms:
            if term not in self.required:
                points += term.ways[rows] == Way.WORD.value
        for first in self.required[:1]:
            is_whole = (_WORDS[first.ways[rows]] > 0) & (len(self.required) > 1)
            points += self._begin_with(first)[rows] * np.where(is_whole, _SAME_START, 1)
        return points

    def read_as(self, row: int) -> str:
        words = [t.read_as(row) if t in self.required else t.text for t in self.terms]
        return as_phrase([word for word in words if word])

    def _without(self, term: _Term, rows: Ints, *, beside_others: bool) -> tuple[Ints, Ints]:
        """Those of `rows`, which lack this word, that the other words still single out."""
        others = [other for other in self.required if other is not term]
        left, is_sure = self._words_left(rows), ~self._has_guess(rows)
        matched = self.index.names["words"][rows] - left
        is_common, is_swapped = self._is_common(term), left <= 1
        fits = (matched > 0) & (len(rows) <= max(self._many, _FEW))
        if len(others) == 1 and self._is_common(others[0]):
            fits[:] = False
        elif beside_others:
            fits &= is_sure & is_swapped & is_common
        elif not is_common:
            fits &= is_sure
            # The first word tells "Elm High School" from "Oak High School", unless another does.
            if term is self.required[0] and not any(map(self._is_rare, others)):
                fits &= self._begin_with(others[0])[rows]
        if not beside_others:
            fits |= (left <= 0) & (matched > 1)
        points = self.points_of(rows) + is_common * (1 + is_swapped) * _COMMON_WORD_MISSING
        return rows[fits], points[fits]

    def _is_common(self, term: _Term) -> bool:
        return self._frequency(term) >= self._many

    def _is_rare(self, term: _Term) -> bool:
        return 0 < self._frequency(term) * _ONE_IN < len(self.index)

    def _frequency(self, term: _Term) -> int:
        return len(self.index.with_word(term.text))

    def _missing(self) -> NDArray[np.int8]:
        missing = np.zeros(len(self.index), dtype=np.int8)
        for term in self.required:
            missing += term.ways == 0
        return missing

    def _has_guess(self, rows: Ints) -> Mask:
        has_guess = np.zeros(len(rows), dtype=bool)
        for term in self.required:
            has_guess |= _IS_GUESS[term.ways[rows]]
        return has_guess

    def _words_left(self, rows: Ints) -> Floats:
        """How many words of each name the query does not account for."""
        left = self.index.names["words"][rows].astype(np.float64)
        for term in self.required:
            left -= _WORDS[term.ways[rows]]
        return left

    def _begin_with(self, term: _Term) -> Mask:
        spellings = {reading.read_as.split()[0] for reading in term.readings} - {term.text}
        mended = (self.index.with_word(FIRST + word) for word in spellings)
        return self.index.mask(self.index.with_word_begun(FIRST + term.text), *mended)
