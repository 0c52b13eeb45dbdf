"""Scales in words: those that staff give, and the usual English ones.

"Good" is the third step of one usual scale and the fourth of another. So no word is read alone:
all the words of its column must fit one scale.
"""

import csv
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from rankings.tables.errors import BadValue, quoted


@dataclass(frozen=True)
class WordScale:
    words: tuple[str, ...]  # From the worst to the best.

    def __str__(self) -> str:
        return ",".join(self.words)

    @cached_property
    def stars(self) -> dict[str, int]:
        """By `word_key`. Any number of steps is mapped linearly, with halves rounded up."""
        last = len(self.words) - 1
        return {word_key(w): 1 + (8 * i + last) // (2 * last) for i, w in enumerate(self.words)}


def word_key(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("_", " ")
    return " ".join(plain.split()).rstrip(".!")


def parse_scales(text: str) -> list[WordScale]:
    """Commas part the words, and semicolons the scales."""
    parts = filter(None, map(str.strip, " ".join(text.split()).split(";")))
    scales = [
        WordScale(tuple(map(str.strip, words)))
        for words in csv.reader(parts, skipinitialspace=True)
    ]
    for scale in scales:
        if len(set(map(word_key, scale.words)) - {""}) < max(2, len(scale.words)):
            raise BadValue(
                f"{quoted(text)} is not a scale. Give each of its words once, from the worst to "
                'the best and with commas between, as in "Poor,Fair,Good,Very good,Excellent".'
            )
    return scales


def usual_scales(keys: Collection[str]) -> list[WordScale]:
    """Those that have all of these words."""
    return list(_fitting(keys, _USUAL)) or [
        scale for scale in _fitting(keys, _FROM_NOTHING) if word_key(scale.words[-1]) in keys
    ]


def _fitting(keys: Collection[str], patterns: list[str]) -> Iterator[WordScale]:
    for pattern in patterns:
        steps = (step.split("|") for step in pattern.split(","))
        scale = WordScale(tuple(max(step, key=lambda w: word_key(w) in keys) for step in steps))
        if scale.stars.keys() >= set(keys):
            yield scale


def _between(low: str, high: str, ends: str = "Very Extremely Highly Completely") -> str:
    worst, best = ("|".join(f"{end} {word}" for end in ends.split()) for word in (low, high))
    worse, better = (f"{w.capitalize()}|Somewhat {w}|Fairly {w}" for w in (low, high))
    middle = f"Neutral|Neither {high} nor {low}|Neither {low} nor {high}|Neither|Undecided|OK"
    return f"{worst},{worse},{middle},{better},{best}"


_OPPOSITES = (
    "dissatisfied:satisfied unsatisfied:satisfied unlikely:likely unhappy:happy difficult:easy "
    "negative:positive unhelpful:helpful unimportant:important ineffective:effective"
)
_AMOUNTS = "satisfied likely helpful useful important effective clear interested confident"
_MIDDLING = "Average|Neutral|OK|Okay|Satisfactory|Acceptable|Neither good nor bad"

# Bars part the wordings of one step. A column that has two of them is on a longer scale.
_USUAL = [
    "Poor,Fair,Good,Very good,Excellent",
    f"Very poor|Very bad|Terrible,Poor|Bad,Fair|{_MIDDLING},Good,Excellent|Very good|Great",
    f"Poor,Fair|Below average,{_MIDDLING},Good|Very good|Above average,Excellent",
    "Terrible|Bad,Poor,Average,Very good|Great,Excellent",
    *(_between(*pair.split(":")) for pair in _OPPOSITES.split()),
    _between("disagree", "agree", "Strongly Completely Totally Definitely"),
    "Never,Rarely|Seldom,Sometimes|Occasionally,Often|Usually,Always",
    "Definitely not,Probably not,Maybe|Possibly|Might or might not,"
    "Probably|Probably yes,Definitely|Definitely yes",
]
# On these "Very satisfied" is only the fourth step, so a column must show the fifth.
_FROM_NOTHING = [
    f"Not at all {w}|Not {w} at all,Slightly {w}|Not so {w}|Not very {w},"
    f"Moderately {w}|Somewhat {w},Very {w},Extremely {w}"
    for w in _AMOUNTS.split()
]
USUAL_WORDS = frozenset(
    map(word_key, ",".join(_USUAL + _FROM_NOTHING).replace("|", ",").split(","))
)
