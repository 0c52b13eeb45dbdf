"""The staff's search of reviews. It ignores case and accents, on both databases alike."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import F, Lookup, Q, QuerySet

from rankings.folding import fold
from rankings.models import Entity, Review
from rankings.models.review import SHOWN_AUTHOR
from rankings.queries.search.entities import all_matches, entities_in
from reviewsite.accounts.models import User

MOST_READ = 100_000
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


@dataclass(frozen=True)
class Found:
    ids: list[int]  # The latest first.
    unread_before: int | None = None  # The words of reviews with a lower id were not searched.


def find_reviews(among: QuerySet[Review], term: str, *, most: int) -> Found:
    """By their number, their entity, the name shown with them, or their words.

    An index of words would slow every import, so only the latest `MOST_READ` are read.
    """
    term = term[:_LONGEST_PHRASE]
    ids = among.order_by("-pk").values_list("pk", flat=True)
    if not term:
        return Found(list(ids[:most]))
    if number := re.fullmatch(r"(?:review |#)([0-9]+)", term, re.IGNORECASE):
        return Found(list(ids.filter(pk=int(number[1]))))

    # A phrase of a review's text must not be taken for a misspelt name.
    named = all_matches(term)
    of_entity = Q(entity__in=[] if named.corrected else entities_in(named, Entity.objects.all()))
    by_author = HasPhrase(SHOWN_AUTHOR, term)
    words = HasPhrase(F("title"), term) | HasPhrase(F("text"), term)

    unread = ids[MOST_READ:].first()
    found = list(ids.filter(of_entity | by_author | words, pk__gt=unread or 0)[:most])
    if unread is None or len(found) == most:
        return Found(found)
    by_account = by_author & Q(user__in=User.objects.filter(HasPhrase(F("display_name"), term)))
    # Each has an index, which the database does not use if they are asked for together.
    earlier = [ids.filter(each, pk__lte=unread)[:most] for each in (of_entity, by_account)]
    return Found(sorted(set(found).union(*earlier), reverse=True)[:most], unread + 1)


class HasPhrase(Lookup):  # type: ignore[type-arg]
    """Like `icontains`, which on SQLite folds only ASCII, and on neither database accents."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        text, values = compiler.compile(self.lhs)
        letters = [_spellings().get(letter, letter) for letter in " ".join(self.rhs.split())]
        pattern = "".join(map(_any_of, letters))
        plain = "".join(spellings[0] for spellings in letters)
        like = f"%{connection.ops.prep_for_like_query(plain)}%"
        return _HAS_PHRASE[connection.vendor].format(text), [*values, like, *values * 3, pattern]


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
