"""Finding entities by name and place, as people type them."""

from functools import reduce
from operator import add, or_

import numpy as np
from django.db.models import Case, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce, Length

from rankings.folding import fold
from rankings.models import Edition, Entity, Standing
from rankings.models.entity import EntityQuerySet
from rankings.queries.search.word_index import word_index
from rankings.scoring.stars import Ints

MOST_RESULTS = 300
LONGEST_QUERY = 200
_MOST_WORDS = 10
# People add these where a name has none, or has "&".
_FILLERS = {"and", "at", "in", "of", "the"}
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft"}
_OTHER_SPELLING = _SHORT_FORMS | {short: long for long, short in _SHORT_FORMS.items()}


def search_entities(query: str, among: EntityQuerySet | None = None) -> EntityQuerySet:
    """The entities with a word that starts with each word of `query`, at most `MOST_RESULTS`.

    The closest match comes first, then the most reviewed. Nothing is ordered by text, which
    databases collate differently.
    """
    words = fold(query[:LONGEST_QUERY]).split()
    phrase, words = " ".join(words), list(dict.fromkeys(words))[:_MOST_WORDS]
    shortlist = _first_among(_matching_ids(words), among).tolist() if words else []
    live = Standing.objects.filter(
        entity=OuterRef("pk"), edition__in=Edition.objects.live().values("pk")
    )
    found = Entity.objects.filter(pk__in=shortlist).annotate(
        match=_closeness(phrase, words),
        popularity=Coalesce(Subquery(live.values("reviews")[:1]), 0),
        length=Length("search_name"),
    )
    return found.order_by("-match", "-popularity", "length", "pk")


def _matching_ids(words: list[str]) -> Ints:
    """A short word can match most names, so these are in a cheap order: those it begins first."""
    index = word_index()
    matches = np.ones(len(index.ids), dtype=bool)
    for word in [word for word in words if word not in _FILLERS] or words:
        matches &= index.with_word_begun(word) | index.with_word(_OTHER_SPELLING.get(word, word))
    begins = index.with_first_word_begun(words[0])
    return np.concatenate([index.ids[matches & begins], index.ids[matches & ~begins]])


def _first_among(ids: Ints, among: EntityQuerySet | None) -> Ints:
    if among is not None:
        allowed = among.order_by().values_list("pk", flat=True)
        first = ids[: 3 * MOST_RESULTS]
        found = first[np.isin(first, list(allowed.filter(pk__in=first.tolist())))]
        is_enough = len(found) >= MOST_RESULTS or len(first) == len(ids)
        # If most matches are not among them, they are probably few enough to read whole.
        ids = found if is_enough else ids[np.isin(ids, list(allowed))]
    return ids[:MOST_RESULTS]


def _closeness(phrase: str, words: list[str]) -> Case:
    """A word counts more in the name than in the place, and more whole than begun."""
    points = [_points(Q(search_name=phrase), 100), _points(Q(search_name__startswith=phrase), 1)]
    for word in words:
        spellings = {word, _OTHER_SPELLING.get(word, word)}
        whole = reduce(or_, (Q(search_text__contains=f" {each} ") for each in sorted(spellings)))
        in_name = reduce(
            or_,
            (
                Q(search_name__startswith=each) | Q(search_name__contains=f" {each}")
                for each in sorted(spellings)
            ),
        )
        points += [_points(whole | Q(search_text__endswith=f" {word}"), 2), _points(in_name, 2)]
    total: Case = reduce(add, points)
    return total


def _points(test: Q, points: int) -> Case:
    return Case(When(test, then=Value(points)), default=Value(0))
