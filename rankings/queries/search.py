"""Finding entities by name and place, as people type them."""

from functools import reduce
from operator import add, and_, or_

from django.db.models import Case, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Coalesce, Length

from rankings.folding import fold
from rankings.models import Edition, Entity, Standing
from rankings.models.entity import EntityQuerySet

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
    entities = Entity.objects.all() if among is None else among
    candidates = _shortlist(entities, phrase, words) if words else []
    live = Standing.objects.filter(
        entity=OuterRef("pk"), edition__in=Edition.objects.live().values("pk")
    )
    # Only now are merged ones left out: for that, SQLite would read every row through an index.
    found = (
        entities.filter(pk__in=candidates)
        .listed()
        .annotate(
            match=_closeness(phrase, words),
            popularity=Coalesce(Subquery(live.values("reviews")[:1]), 0),
            length=Length("search_name"),
        )
    )
    return found.order_by("-match", "-popularity", "length", "pk")


def _shortlist(entities: EntityQuerySet, phrase: str, words: list[str]) -> list[int]:
    """A short word can match most of the table, so this pass orders by what is cheap."""
    required = [word for word in words if word not in _FILLERS] or words
    # The longest word is the likeliest to rule a row out.
    tests = [_starts_a_word(word) for word in sorted(required, key=len, reverse=True)]
    matches = entities.filter(reduce(and_, tests)).order_by(
        _points(Q(search_name__startswith=phrase), 1).desc(), Length("search_name"), "pk"
    )
    return list(matches.values_list("pk", flat=True)[:MOST_RESULTS])


def _starts_a_word(word: str) -> Q:
    test = Q(search_text__contains=f" {word}")
    if len(word) > 3:  # Implied, but quicker to rule out: LIKE stops to look at every space.
        test = Q(search_text__contains=word) & test
    if other := _OTHER_SPELLING.get(word):
        test |= Q(search_text__contains=f" {other} ")
    return test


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
