"""Reads a column of ratings or answers, which may be in words."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rankings.tables.cells import REMEMBERED_CELLS, means_no_value, name_as_missing
from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.word_scales import USUAL_WORDS, WordScale, usual_scales, word_key
from reviewsite.hints import Message, use

_DECLINED = frozenset(
    {"not applicable", "don't know", "i don't know", "no opinion", "no answer", "no response"}
    | {"prefer not to say", "not rated", "star rating unspecified"}
)


def means_unanswered(named: Iterable[str], given: list[WordScale]) -> Callable[[str], bool]:
    """Like `means_no_value`, with what a survey offers beside its scale."""
    lacks_value = means_no_value(named)
    declined = _DECLINED.difference(*(scale.stars for scale in given))
    return lru_cache(REMEMBERED_CELLS)(lambda cell: lacks_value(cell) or word_key(cell) in declined)


@dataclass
class RatingColumn:
    header: str
    cells: Callable[[], Iterable[str]]  # Those with an answer. Read only once a word is met.
    parse_number: Callable[[str], int]
    given: list[WordScale]
    notify: Callable[[str], None]  # Told how the words are read.
    is_rating: bool = True  # If not, the given scales may be meant for other columns.

    def parse(self, cell: str) -> int:
        key = word_key(cell)
        if not (self.given or key in USUAL_WORDS):
            return self.parse_number(cell)
        scale = self._scale
        if scale and key in scale.stars:
            return scale.stars[key]
        if scale is None and key in USUAL_WORDS:
            raise BadValue(self._question())
        # Five steps may be worded only at their ends. Among other steps a bare 3 says nothing.
        if scale and scale in self.given and not (len(scale.words) == 5 and key[:1].isdecimal()):
            raise BadValue(
                f"{quoted(cell.strip())} is not on the scale that was given. Add it in its place, "
                "or if it means no answer, ",
                [name_as_missing(cell), "."],
            )
        return self.parse_number(cell)

    @cached_property
    def _words(self) -> frozenset[str]:
        return USUAL_WORDS.union(*(scale.stars for scale in self.given))

    @cached_property
    def _counts(self) -> Counter[str]:
        """How often each known word is in the column. All other cells count as ""."""
        keys = map(lru_cache(REMEMBERED_CELLS)(word_key), self.cells())
        return Counter(key if key in self._words else "" for key in keys)

    @cached_property
    def _found(self) -> list[str]:
        return [key for key in self._counts if key]

    @cached_property
    def _scale(self) -> WordScale | None:
        if not self._found:
            return None
        if not (scale := self._given_scale() or self._usual_scale()):
            if 2 * self._counts[""] > self._counts.total():
                return None  # A few stray words among numbers are only bad rows.
            raise BadFile(self._question())
        read = (w for w in scale.words if word_key(w) in self._counts)
        steps = ", ".join(f"{quoted(word)} is {scale.stars[word_key(word)]}" for word in read)
        self.notify(f"In column {quoted(self.header)}, {steps}.")
        return scale

    def _given_scale(self) -> WordScale | None:
        def shared(scale: WordScale) -> int:
            return len(scale.stars.keys() & self._found)

        best = max(self.given, key=shared, default=None)
        if best is None or not shared(best):
            return None
        is_meant = self.is_rating or shared(best) == len(self._found)
        return best if is_meant or not usual_scales(self._found) else None

    def _usual_scale(self) -> WordScale | None:
        """One that fits, if all that fit give the same stars."""
        scales = usual_scales(self._found)
        readings = {tuple(scale.stars[key] for key in self._found) for scale in scales}
        return scales[0] if len(readings) == 1 else None

    def _question(self) -> Message:
        scales, column = usual_scales(self._found), f"column {quoted(self.header)}"
        for key in self._found:
            by_stars = {scale.stars[key]: scale for scale in reversed(scales)}
            if len(by_stars) > 1:
                one, other = sorted(by_stars)[:2]
                return (
                    f"In {column}, {quoted(key.capitalize())} may be {one} or {other}. Give the "
                    "whole scale, from the worst to the best: ",
                    [use("scale", str(by_stars[one])), f" for {one}, or "],
                    f"'{by_stars[other]}' for {other}.",
                    " Put a semicolon between the scales of different columns." * bool(self.given),
                )
        words = ", ".join(quoted(key.capitalize()) for key in self._found)
        return (
            f"The words in {column} are on no usual scale of five steps: {words}. To give their "
            "order, ",
            [use("scale", "WORST,…,BEST"), ". If one means no answer, ", use("missing"), "."],
        )
