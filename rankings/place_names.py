"""The one rule for whether two spellings name the same city or region."""

import re
import unicodedata

from anyascii import anyascii

_IN_FULL = {
    "st": "saint",
    "sankt": "saint",
    "ste": "sainte",
    "ft": "fort",
    "mt": "mount",
    "mtn": "mountain",
    "hts": "heights",
    "spgs": "springs",
    "twp": "township",
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
}
_ACCENTS = re.compile("[\u0300-\u036f]")
_LATIN_LETTERS = re.compile("[\u00c0-\u02ff]")  # Such as ł, which is no l with an accent.
_APOSTROPHES = re.compile("['`‘’]")
_SEPARATORS = re.compile("[\\s!-/:-@[-`{-\u00bf\u2000-\u206f\u3001\u3002\u30fb]+")


def place_key(name: str) -> str:
    """Equal for "St. Louis" and "saint louis", "Łódź" and "Lodz", "La Salle" and "LaSalle".

    Other scripts are not transliterated: 山西 and 陕西 would become one province.
    """
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    text = _LATIN_LETTERS.sub(lambda letter: anyascii(letter[0]), text).casefold()
    words = _SEPARATORS.split(_APOSTROPHES.sub("", text).replace("&", " and "))
    if max(map(len, words)) > 2:  # Otherwise it is a code, such as MT or N.Y.
        words = [_IN_FULL.get(word, word) for word in words]
    return "".join(words) or name
