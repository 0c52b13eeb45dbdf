"""Names and queries as the words that search compares."""

import re
import string
import unicodedata
from collections.abc import Iterator

from rankings.folding import fold

# People add these where a name has none, or has "&".
FILLERS = frozenset({"and", "at", "in", "of", "the"})
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft"}
OTHER_SPELLING = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items()}

# Thai, kana, Han and Hangul, in which no space shows where a word of a name ends.
_UNSPACED = "\u0e01-\u0e4e\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f"
_RUN = re.compile(f"([{_UNSPACED}]+)")
_OVERLAP = re.compile(rf"([{_UNSPACED}]) \1")
_AS_HIRAGANA = {code: code - 0x60 for code in range(0x30A1, 0x30F7)}
_CHARACTERS = string.ascii_lowercase + string.digits
_WORD = re.compile(r"[a-z](?: (?:and )?[a-z](?![a-z]))+|[a-z]+|[0-9]+")


def words_of(text: str) -> list[str]:
    """Digits stand apart and single letters together: "A and M CS101" gives am, cs and 101.

    Text without spaces gives each pair of neighbouring characters, so any part of it is found.
    """
    if text.isascii():
        return _spaced_words(text)
    words: list[str] = []
    for place, part in enumerate(_RUN.split(unicodedata.normalize("NFKC", text))):
        words += _pairs(part.translate(_AS_HIRAGANA)) if place % 2 else _spaced_words(part)
    return words


def side_words(text: str) -> list[str]:
    """What else finds unspaced text: its sound in Latin letters, and a last character alone."""
    runs = [] if text.isascii() else _RUN.findall(text)
    return [word for run in runs for word in (run[-1], *_spaced_words(run))]


def significant(words: list[str]) -> list[str]:
    return [word for word in words if word not in FILLERS] or words


def as_phrase(words: list[str]) -> str:
    return _OVERLAP.sub(r"\1", " ".join(words))


def exact_key(text: str, words: list[str]) -> int:
    """The same for texts that differ only in case, accents, spaces and punctuation."""
    return hash("".join(words) or text.strip())


def one_slip_from(text: str) -> Iterator[str]:
    """Folded text with a letter or digit added, dropped or changed, or two swapped."""
    for cut in range(len(text) + 1):
        before, here, after = text[:cut], text[cut : cut + 1], text[cut + 1 :]
        yield before + after
        yield before + after[:1] + here + after[1:]
        for each in _CHARACTERS:
            yield before + each + after
            yield before + each + here + after


def _spaced_words(text: str) -> list[str]:
    return [word.replace(" and ", "").replace(" ", "") for word in _WORD.findall(fold(text))]


def _pairs(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
