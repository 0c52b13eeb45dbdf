"""What an edition is made from, and whether that has changed since, as filters of editions."""

from typing import Any

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from rankings.models.category import current_year_of
from rankings.models.recipe import Condition, Factor, Recipe


def is_stale(*, year_before: QuerySet[Any]) -> Q:
    """Of a live ranking. `year_before` finds the edition that its moves should be measured from."""
    recipes = Recipe.objects.effective().filter(ranked_list=OuterRef("ranked_list"))
    begun = recipes.exclude(from_year__gt=OuterRef("year")).order_by(
        F("from_year").desc(nulls_last=True)
    )
    return (
        ~Q(year=current_year_of("category__year_starts"))
        | has_newer_inputs()
        | _is_not("recipe", begun)
        | _is_not("previous", year_before)
    )


def has_newer_inputs() -> Q:
    state = "category__state__"
    ratings_changed = F(f"{state}version") - F(f"{state}changes_since_ratings")
    changed_fact = {"recipe": OuterRef("recipe"), "fact__version__gt": OuterRef("category_version")}
    return (
        (is_from_ratings() & Q(category_version__lt=ratings_changed))
        | Q(category_version__lt=F(f"{state}entities_changed"))
        | Exists(Factor.objects.filter(**changed_fact))
        | Exists(Condition.objects.filter(**changed_fact))
    )


def is_from_ratings() -> Q:
    scores = Factor.objects.filter(recipe=OuterRef("recipe"), fact=None)
    return Q(ranked_list=None) | Q(Exists(scores))


def _is_not(field: str, rows: QuerySet[Any]) -> Q:
    """That the field points elsewhere than at the first of these rows, or at nothing if none."""
    return ~Q(Exact(id_or_0(F(field)), id_or_0(Subquery(rows.values("pk")[:1]))))


def id_or_0(expression: F | Subquery) -> Coalesce:
    """To SQL, one NULL does not equal another."""
    return Coalesce(expression, 0, output_field=BigIntegerField())
