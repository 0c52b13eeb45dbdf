"""Corrections that wait, beside what they would replace."""

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from rankings.models import Category, Claim, Correction, Fact, FactValue
from rankings.models.fact import UNDATED
from rankings.queries.representatives.representatives import barred_for
from reviewsite.accounts.models import User


def corrections_for(viewer: User) -> QuerySet[Correction]:
    """Those that this member of staff may decide, oldest first."""
    claims = Claim.objects.approved().filter(entity=OuterRef("entity"), user=OuterRef("user"))
    values = FactValue.objects.filter(
        entity=OuterRef("entity"), fact=OuterRef("fact"), year=OuterRef("year")
    )
    corrections = Correction.objects.exclude(entity__in=barred_for(viewer))
    if not viewer.is_superuser:
        corrections = corrections.exclude(user=viewer)
    return (
        corrections.select_related("entity__category", "fact__category")
        .annotate(
            is_representatives=Exists(claims),
            number_now=Subquery(values.values("number")),
            choice_now=Subquery(values.values("choice")),
        )
        .order_by("pk")
    )


def current_value(correction: Correction) -> float | str | None:
    """What it would replace. One from `corrections_for` takes no query."""
    if not correction.fact:
        return str(getattr(correction.entity, correction.field))
    if hasattr(correction, "choice_now"):
        return correction.choice_now or correction.number_now  # type: ignore[attr-defined,no-any-return]
    row = correction.entity.fact_values.filter(fact=correction.fact, year=correction.year).first()
    return row.value if row else None


def dated_facts(category: Category) -> set[Fact]:
    """Those that have a value for some year."""
    dated = FactValue.objects.filter(fact=OuterRef("pk")).exclude(year=UNDATED)
    return set(category.facts.filter(Exists(dated)))
