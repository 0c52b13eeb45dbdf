"""The entities that best match what was typed, in order."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import (
    BooleanField,
    Case,
    F,
    Func,
    IntegerField,
    OuterRef,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Length, Upper
from django.db.models.lookups import Exact

from rankings.models import Category, Edition, Entity, Standing
from rankings.models.entity import EntityQuerySet
from rankings.queries.search.index import name_index
from rankings.queries.search.matching import LONGEST_QUERY, SURE, Matches, find_matches
from rankings.scoring.stars import Ints
from reviewsite.compiled import Rows, compiled_once

MOST_RESULTS = 300
_AS_TYPED = 100_000


@dataclass(frozen=True)
class Found:
    ids: Ints
    points: Ints
    typed: str
    corrected: str  # What the query was taken for, if nothing matched it as it was.

    @property
    def entities(self) -> EntityQuerySet:
        """In order, as a query that can be narrowed or paged."""
        if not len(self.ids):
            return _in_order(Entity.objects.none(), Value(""), [])
        found = Entity.objects.filter(_is_among(self.ids))
        return _in_order(found, Value(self.typed), _by_points(self.ids, self.points))

    def ids_in_order(self) -> list[int]:
        """Quicker than `entities`."""
        levels = set(self.points.tolist())
        tiers = [part for each in levels for part in (self.ids[self.points == each].tolist(), each)]
        return _ids_in_order(self.ids.tolist(), self.typed, *tiers)


def search_entities(
    query: str, *, category: Category | None = None, among: EntityQuerySet | None = None
) -> Found:
    """The listed entities that match, at most `MOST_RESULTS`.

    The closest match comes first, then the most reviewed. Nothing is ordered by text, which
    databases collate differently.
    """
    matches = find_matches(name_index(), query, category=_id_of(category))
    best = _shortlist(matches.ids, among)
    typed = query[:LONGEST_QUERY].strip().replace("\0", "")
    corrected = matches.corrected if len(best) else ""
    return Found(matches.ids[best], matches.points[best], typed, corrected)


def all_matches(query: str, *, category: Category | None = None, merged: bool = False) -> Matches:
    """For staff, who act on a whole list: with no cut, and no guess beside a sure match."""
    matches = find_matches(name_index(), query, category=_id_of(category), merged=merged)
    kept = matches.points >= (0 if matches.corrected else SURE)
    return Matches(matches.ids[kept], matches.points[kept], matches.corrected)


def entities_in(matches: Matches, entities: EntityQuerySet) -> EntityQuerySet:
    """Those of them that match, with `match` saying how closely."""
    best = slice(MOST_RESULTS)
    closeness = Case(*_by_points(matches.ids[best], matches.points[best]), default=Value(0))
    # With no match it is a bare 0, which ORDER BY would take for a column's number.
    return entities.filter(_is_among(matches.ids)).alias(match=Cast(closeness, IntegerField()))


def _id_of(category: Category | None) -> int | None:
    return category.pk if category else None


def _shortlist(ids: Ints, among: EntityQuerySet | None) -> Ints:
    """The places of the first `MOST_RESULTS` of `ids` that are among those entities."""
    if among is None:
        return np.arange(min(len(ids), MOST_RESULTS))
    allowed = among.order_by().values_list("pk", flat=True)
    first = ids[: 3 * MOST_RESULTS]
    found = np.flatnonzero(np.isin(first, list(allowed.filter(_is_among(first)))))
    if len(found) < MOST_RESULTS and len(first) < len(ids):
        # If most matches are not among them, they are probably few enough to read whole.
        found = np.flatnonzero(np.isin(ids, list(allowed)))
    return found[:MOST_RESULTS]


def _in_order(found: EntityQuerySet, typed: Any, by_points: list[When]) -> EntityQuerySet:
    # The index cannot tell "C++" from "C#".
    as_typed = When(Exact(Upper("name"), Upper(typed)), then=Value(_AS_TYPED))
    live = Standing.objects.filter(
        entity=OuterRef("pk"), edition__in=Edition.objects.live().values("pk")
    )
    return found.annotate(
        match=Case(as_typed, *by_points, default=Value(0), output_field=IntegerField()),
        popularity=Coalesce(Subquery(live.values("reviews")[:1]), 0),
        length=Length("search_name"),
    ).order_by("-match", "-popularity", "length", "pk")


@compiled_once
def _ids_in_order(ids: list[int], typed: str, *tiers: Any) -> Rows:
    """`tiers` has some ids and their points, then more ids and theirs."""
    pairs = zip(tiers[::2], tiers[1::2], strict=True)
    by_points = [When(pk__in=alike, then=points) for alike, points in pairs]
    found = _in_order(Entity.objects.filter(pk__in=ids), typed, by_points)
    return found.values_list("pk", flat=True)


def _by_points(ids: Ints, points: Ints) -> list[When]:
    return [When(_is_among(ids[points == each]), Value(each)) for each in set(points.tolist())]


def _is_among(ids: Ints) -> Func:
    """Like `pk__in`, which is slow to build and limited in number. These are only digits."""
    listed = ", ".join(map(str, ids.tolist())) or "NULL"
    return Func(F("pk"), template=f"%(expressions)s IN ({listed})", output_field=BooleanField())
