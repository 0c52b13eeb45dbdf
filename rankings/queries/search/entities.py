"""The entities that best match what was typed, in order."""

import numpy as np
from django.db.models import Case, Expression, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce, Length

from rankings.folding import fold
from rankings.models import Edition, Entity, Standing
from rankings.models.entity import EntityQuerySet
from rankings.queries.search.terms import (
    LONGEST_QUERY,
    has_word,
    other_spelling,
    required,
    terms_of,
)
from rankings.queries.search.word_index import word_index
from rankings.scoring.stars import Ints

MOST_RESULTS = 300


def search_entities(query: str, among: EntityQuerySet | None = None) -> EntityQuerySet:
    """The listed entities that match, at most `MOST_RESULTS`.

    The closest match comes first, then the most reviewed. Nothing is ordered by text, which
    databases collate differently.
    """
    terms = terms_of(query)
    live = Standing.objects.filter(
        entity=OuterRef("pk"), edition__in=Edition.objects.live().values("pk")
    )
    found = shortlist(_matching_ids(terms), among) if terms else Entity.objects.none()
    return found.annotate(
        match=_closeness(fold(query[:LONGEST_QUERY]), terms),
        popularity=Coalesce(Subquery(live.values("reviews")[:1]), 0),
        length=Length("search_name"),
    ).order_by("-match", "-popularity", "length", "pk")


def shortlist(ids: Ints, among: EntityQuerySet | None) -> EntityQuerySet:
    """The first `MOST_RESULTS` of `ids` that are among those entities."""
    if among is not None:
        allowed = among.order_by().values_list("pk", flat=True)
        first = ids[: 3 * MOST_RESULTS]
        found = first[np.isin(first, list(allowed.filter(pk__in=first.tolist())))]
        is_enough = len(found) >= MOST_RESULTS or len(first) == len(ids)
        # If most matches are not among them, they are probably few enough to read whole.
        ids = found if is_enough else ids[np.isin(ids, list(allowed))]
    return Entity.objects.filter(pk__in=ids[:MOST_RESULTS].tolist())


def _matching_ids(terms: list[str]) -> Ints:
    """A short word can match most names, so those that start with the first word come first."""
    index = word_index()
    matches = np.all([index.matching(term) for term in required(terms)], axis=0)
    begins = index.with_first_word_begun(terms[0])
    return np.concatenate([index.ids[matches & begins], index.ids[matches & ~begins]])


def _closeness(phrase: str, terms: list[str]) -> Expression:
    """A word counts more in the name than in the place, and more whole than begun."""
    total = _points(Q(search_name=phrase), 100) + _points(Q(search_name__startswith=phrase), 1)
    for term in terms:
        is_whole = is_in_name = Q()
        for word in sorted({term, other_spelling(term)}):
            is_whole |= has_word(word)
            is_in_name |= Q(search_name__startswith=word) | Q(search_name__contains=f" {word}")
        total += _points(is_whole, 2) + _points(is_in_name, 2)
    return total


def _points(test: Q, points: int) -> Case:
    return Case(When(test, then=Value(points)), default=Value(0))
