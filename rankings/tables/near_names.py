"""Finds a name that was typed without its accents or punctuation, or with a slip."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from anyascii import anyascii
from rapidfuzz import fuzz, process

from rankings.tables.cells import name_key
from rankings.tables.markup import without_markup

_GAP = "\0"  # Where punctuation was.
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){_GAP}+(?=\d)")
_MARKS = re.compile(r"\d+|[+#]")
_LIKENESS = 85  # Of 100.
# A search for a slip looks at every name, so a file gets only so many.
_MOST_SEARCHES, _MOST_COMPARISONS = 2000, 20_000_000


class NearNames:
    """The names that were there before a file was read."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for name in names:
            for key in _keys(name):
                self._by_key[key].setdefault(name_key(name), name)
        self._all = list(self._by_key)
        self.searched: dict[str, str] = {}  # Each name that was looked up, and what was closest.
        self.searches_left = min(_MOST_SEARCHES, _MOST_COMPARISONS // (len(self._all) + 1))

    def respellings(self, name: str) -> list[str]:
        """The other names that differ from this one only by accents or punctuation."""
        found: dict[str, str] = {}
        for key in _keys(name) if self._all else ():
            found |= self._by_key.get(key, {})
        found.pop(name_key(name), None)
        return sorted(found.values())

    def closest(self, name: str) -> str:
        """Another name that this may be a slip for. "Year 12" is no slip for "Year 13"."""
        if self._all and self.searches_left and name not in self.searched:
            self.searches_left -= 1
            self.searched[name] = self._search(name)
        return self.searched.get(name, "")

    def _search(self, name: str) -> str:
        key = min(_keys(name), default="")
        for other, *_ in process.extract(key, self._all, scorer=fuzz.ratio, score_cutoff=_LIKENESS):
            if _MARKS.findall(other) == _MARKS.findall(key):
                names = self._by_key[other]
                return "" if name_key(name) in names else min(names.values())
        return ""


def _keys(name: str) -> set[str]:
    """Punctuation may be left out or typed as a space: "U.C.L.A.", "Smith-Jones"."""
    plain = _BETWEEN_DIGITS.sub(" ", "".join(map(_plain, name_key(without_markup(name)))))
    return {" ".join(plain.replace(_GAP, gap).split()) for gap in ("", " ")} - {""}


@cache
def _plain(character: str) -> str:
    if character in "'`ʻʼ":
        return ""
    if unicodedata.category(character).startswith("P") and character != "#":
        return _GAP
    # In most other scripts a mark makes another letter.
    script = unicodedata.name(character, "").partition(" ")[0]
    if script == "GREEK":
        return unicodedata.normalize("NFD", character)[0]
    return anyascii(character).lower() if script in ("LATIN", "COMBINING") else character
