"""Which entities have which words, in each process's memory.

No index that both databases have finds the start of a word, and a scan of 200,000 names is too
slow for suggestions while typing.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from math import inf

import numpy as np
from django.db.models.functions import Length

from rankings.caching.results import cached
from rankings.models import Entity
from rankings.queries.search.terms import other_spelling
from rankings.queries.stamps import names_stamp
from rankings.scoring.stars import Mask


class WordIndex:
    """Its masks have a row for each of `ids`."""

    def __init__(self, entities: Iterable[tuple[int, str]]) -> None:
        ids = array("q")
        rows: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        for row, (pk, text) in enumerate(entities):
            ids.append(pk)
            words = text.split()
            for word in words:
                rows[word].append(row)
            if words:
                rows[f"^{words[0]}"].append(row)
        self.ids = np.array(ids)
        # In alphabetical order, the rows of all words with one beginning lie side by side.
        self._words = sorted(rows)
        self._starts = np.cumsum([0, *(len(rows[word]) for word in self._words)])
        self._rows = np.frombuffer(b"".join(rows[word] for word in self._words), dtype=np.intc)

    def matching(self, term: str) -> Mask:
        return self.with_word_begun(term) | self.with_word(other_spelling(term))

    def with_word(self, word: str) -> Mask:
        return self._between(word, f"{word} ")

    def with_word_begun(self, start: str) -> Mask:
        return self._between(start, f"{start}~")

    def with_first_word_begun(self, start: str) -> Mask:
        return self.with_word_begun(f"^{start}")

    def _between(self, first: str, beyond: str) -> Mask:
        start, stop = (self._starts[bisect_left(self._words, word)] for word in (first, beyond))
        found = np.zeros(len(self.ids), dtype=bool)
        found[self._rows[start:stop]] = True
        return found


@cached(depends_on=names_stamp, seconds=inf)
def word_index() -> WordIndex:
    """Of every listed entity's name and place, the shortest name first."""
    entities = Entity.objects.listed().order_by(Length("search_name"), "pk")
    return WordIndex(entities.values_list("pk", "search_text").iterator(5000))
