"""A part of the search index: which names have which words. It never changes once it is built."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rankings.aliases import other_names
from rankings.queries.search.words import exact_key, side_words, significant, words_of
from rankings.scoring.stars import Ints

Rows = NDArray[np.int32]

# A word is filed under a mark that says where it is. A word of the name has none.
PLACE, FIRST, INITIALS = "@", "^", "."

# An entity has a row for its name, and one for each alias.
NAME = np.dtype(
    [
        ("entity", np.int64),
        ("category", np.int64),
        ("merged_into", np.int64),
        ("key", np.int64),
        ("id_key", np.int64),
        ("is_alias", np.bool_),
        ("words", np.int16),
        ("length", np.int16),
    ]
)
_LONGEST = 1000


class Listed(NamedTuple):
    """The fields of an entity that search reads."""

    pk: int
    category: int
    merged_into: int | None
    external_id: str
    name: str
    aliases: str
    former_names: str
    city: str
    region: str


class Segment:
    def __init__(self, entities: Iterable[Listed]) -> None:
        rows: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        self.names = np.fromiter(_file_names(entities, rows), NAME)
        self._by_key = np.argsort(self.names["key"]).astype(np.int32)
        self._keys = self.names["key"][self._by_key]
        # In alphabetical order, the rows of all words with one beginning lie side by side.
        self._words = sorted(rows)
        self._starts = np.cumsum([0, *(len(rows[word]) for word in self._words)])
        self._rows = np.frombuffer(b"".join(rows[word] for word in self._words), dtype=np.int32)
        by_length: defaultdict[int, list[str]] = defaultdict(list)
        for word in self._words:
            plain = word.removeprefix(PLACE)
            if plain.isalpha() and (plain == word or plain not in rows):
                by_length[len(plain)].append(plain)
        self._by_length = {n: (words, _letters_of(words)) for n, words in by_length.items()}
        self._text = "\n".join(["", *filter(str.isalpha, self._words), ""])

    def between(self, first: str, beyond: str) -> Rows:
        start, stop = bisect_left(self._words, first), bisect_left(self._words, beyond)
        return self._rows[self._starts[start] : self._starts[stop]]

    def with_keys(self, keys: Ints) -> Rows:
        starts, stops = (np.searchsorted(self._keys, keys, side) for side in ("left", "right"))
        spans = np.column_stack([starts, stops])[starts < stops]
        return np.concatenate([self._by_key[:0], *(self._by_key[a:b] for a, b in spans)])

    def words_holding(self, part: str) -> Iterator[str]:
        end = 0
        while (found := self._text.find(part, end)) >= 0:
            end = self._text.index("\n", found)
            yield self._text[self._text.rindex("\n", 0, found) + 1 : end]

    def words_near(self, typed: str, slips: int) -> Iterator[tuple[int, str]]:
        """Each with its number of slips: a letter added, dropped or changed, or two swapped."""
        own, candidates = _letters_of([typed]), []
        for length in self._by_length.keys() & range(len(typed) - slips, len(typed) + slips + 1):
            words, letters = self._by_length[length]
            # A slip brings in one letter at most, and takes one away.
            could_be = np.bitwise_count(letters ^ own) <= 2 * slips
            candidates += [words[n] for n in np.flatnonzero(could_be).tolist()]
        near = process.extract(
            typed, candidates, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        return ((int(distance), word) for word, distance, _ in near if distance)


def _letters_of(words: list[str]) -> NDArray[np.uint32]:
    """For words of one length: a bit for each letter that a word has. Beyond a to z they share."""
    codes = np.array(words).view(np.uint32).reshape(len(words), -1)
    letters: NDArray[np.uint32] = np.bitwise_or.reduce(1 << (codes % 32), axis=1)
    return letters


def _file_names(
    entities: Iterable[Listed], rows: "defaultdict[str, array[int]]"
) -> Iterator[tuple[int, ...]]:
    """Each name's record. Meanwhile its row is noted under each of its words."""
    row, place_words = 0, lru_cache(50_000)(_place_words)
    for pk, category, merged_into, external_id, name, aliases, former, city, region in entities:
        place = place_words(f"{city}, {region}")
        id_key = exact_key(external_id, words_of(external_id))
        others = other_names(name, aliases, former) if aliases or former else []
        for number, text in enumerate([name, *others]):
            words = words_of(text)
            main = significant(words)
            filed = {*words, *side_words(text), *place}
            if main:
                filed.add(FIRST + main[0])
            if len(main) > 1:
                filed.add(INITIALS + "".join([word[0] for word in main]))
            for word in filed:
                rows[word].append(row)
            row += 1
            sizes = min(len(set(main)), _LONGEST), min(len(text), _LONGEST)
            yield pk, category, merged_into or 0, exact_key(text, words), id_key, number > 0, *sizes


def _place_words(place: str) -> list[str]:
    return [PLACE + word for word in (*words_of(place), *side_words(place))]
