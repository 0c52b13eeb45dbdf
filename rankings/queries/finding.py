"""What staff search for, whatever its case and accents, and the same on both databases."""

import re
from collections import defaultdict
from functools import cache
from typing import Any

from django.db.models import F, Lookup, Q

from rankings.folding import fold
from rankings.models import Entity
from reviewsite.accounts.models import User

_LONGEST_PHRASE = 200
_ACCENTED = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
_MARKS = "[\u0300-\u036f]*"  # Accents that are typed apart from their letter.
_LOOKALIKES = {"'": "'’‘", '"': '"“”', "-": "-–—"}
# A regular expression is slow, so it is kept for text that has more bytes than characters.
_HAS_PHRASE = {
    "postgresql": '({0} COLLATE "C" ILIKE %s OR octet_length({0}) > length({0}) AND {0} ~ %s)',
    "sqlite": (
        r"({0} LIKE %s ESCAPE '\' OR length(CAST({0} AS BLOB)) > length({0}) AND {0} REGEXP %s)"
    ),
}


def entities_named(term: str) -> Q:
    """Entities with every word of `term` in their name or place."""
    words = fold(term[:_LONGEST_PHRASE]).split()
    return Q(*(Q(search_text__contains=word) for word in words)) if words else Q(name=term)


def reviews_matching(term: str) -> Q:
    """By their words, their entity, the name shown with them, or their number."""
    term = term[:_LONGEST_PHRASE]
    if number := re.fullmatch(r"(?:review |#)([0-9]+)", term, re.IGNORECASE):
        return Q(pk=int(number[1]))
    users = User.objects.filter(HasPhrase(F("display_name"), term))
    return (
        Q(entity__in=Entity.objects.filter(entities_named(term)))
        | Q(anonymous=False) & (Q(user__in=users) | Q(HasPhrase(F("author"), term)))
        | Q(HasPhrase(F("title"), term))
        | Q(HasPhrase(F("text"), term))
    )


class HasPhrase(Lookup):  # type: ignore[type-arg]
    """Like `icontains`, which on SQLite folds only ASCII, and on neither database accents."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = compiler.compile(self.lhs)
        letters = [_spellings().get(letter, letter) for letter in " ".join(self.rhs.split())]
        pattern = "".join(map(_any_of, letters))
        plain = "".join(spellings[0] for spellings in letters)
        like = f"%{connection.ops.prep_for_like_query(plain)}%"
        return _HAS_PHRASE[connection.vendor].format(column), [like, pattern]


def _any_of(spellings: str) -> str:
    cases = {case for each in spellings for case in (each, each.lower(), each.upper())}
    return f"[{''.join(sorted(re.escape(case) for case in cases if len(case) == 1))}]{_MARKS}"


@cache
def _spellings() -> dict[str, str]:
    """For each Latin letter, all the ways to write it, the plain one first."""
    families = defaultdict(str, _LOOKALIKES)
    for letter in map(
        chr, (*range(ord("a"), ord("z") + 1), *range(ord("A"), ord("Z") + 1), *_ACCENTED)
    ):
        if letter.isalpha() and len(plain := fold(letter)) == 1:
            families[plain] += letter
    return {letter: family for family in families.values() for letter in family}
