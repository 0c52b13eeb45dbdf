"""Display names that would pass for the site, its staff, or the byline of an anonymous review."""

import re
from collections.abc import Iterable

from rankings.folding import fold

# No name may hold one of these as a word.
_TITLES = ("admin", "administrator", "anonymous", "moderator", "superuser", "sysadmin", "webmaster")
# These are in honest names too, such as "Dog owner". A name may not consist of them alone.
_ROLES = (
    *("administration", "anon", "deleted", "editor", "editorial", "helpdesk", "management"),
    *("manager", "mod", "moderation", "official", "owner", "removed", "staff", "support"),
    *("system", "team", "verified"),
)
_FILLERS = (
    *("account", "chief", "community", "customer", "from", "head", "lead", "of", "ranking"),
    *("review", "reviewer", "senior", "site", "the", "user", "website"),
)
_SPELLINGS = {
    **{"a": "[a4]", "e": "[e3]", "i": "[il1]", "l": "[il1]"},
    **{"m": "(?:m|rn)", "o": "[o0]", "s": "[s5]", "t": "[t7]"},
}
_SYMBOLS = str.maketrans("@$!|", "asil")


def is_reserved(name: str, *, site_name: str) -> bool:
    # Cyrillic "у" sounds like "u" and looks like "y", so a name is read both ways.
    readings = (name, "".join(map(_latin_look_alike, name.translate(_SYMBOLS))))
    return any(_reads_as_reserved(_words(each), _words(site_name)) for each in readings)


def _reads_as_reserved(text: str, site_name: str) -> bool:
    if re.search(rf"(?<![a-z])(?:{_pattern(_TITLES)})s?(?![a-z])", text):
        return True
    reserved = [*_TITLES, *_ROLES, *filter(None, [site_name])]
    rest = re.sub(rf"(?:{_pattern([*reserved, *_FILLERS])})(?:s\b)?", "", text)
    return bool(re.search(_pattern(reserved), text)) and not re.search("[a-z]", rest)


def _words(name: str) -> str:
    return fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))


def _pattern(words: Iterable[str]) -> str:
    """Any of `words`, the longest first, however it is spaced and with digits for letters."""
    return "|".join(
        " ?".join(_SPELLINGS.get(letter, letter) for letter in word.replace(" ", ""))
        for word in sorted(words, key=len, reverse=True)
    )


def _latin_look_alike(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import is_confusable  # Its table is slow to load.

    found = is_confusable(character) or []
    glyphs = (glyph["c"] for each in found for glyph in each["homoglyphs"])
    return next((glyph for glyph in glyphs if glyph.isascii()), character)
