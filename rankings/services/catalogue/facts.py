"""Adding, changing and deleting facts."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils.text import get_text_list

from rankings.models import Fact, RankedList
from rankings.services.cascade import delete_row
from rankings.services.locks import lock_category
from rankings.services.positions import position_after
from rankings.services.validation import as_stored, keep_only_changes, refuse_invalid
from rankings.services.write_lock import begin_fact_change
from reviewsite.refusals import Refusal

MOST_FACTS = 200


@transaction.atomic
def save_fact(fact: Fact, *, changed: Collection[str] | None = None) -> Fact:
    """With `changed`, its other fields keep whatever was saved since it was read.

    A new one comes last, unless it is given a position.
    """
    store_fact(fact, changed=changed)
    fact.version = begin_fact_change(fact.category_id, [fact.pk])
    return fact


def store_fact(fact: Fact, *, changed: Collection[str] | None = None) -> None:
    """`save_fact` for a caller that begins the change itself, later in its transaction."""
    lock_category(fact.category)
    if fact.pk:
        _check_change(fact, changed)
    elif fact.category.facts.count() >= MOST_FACTS:
        raise Refusal(f"A category can have at most {MOST_FACTS} facts.")
    elif not fact.position and "position" not in (changed or ()):
        fact.position = position_after(fact.category.facts.all())
    refuse_invalid(fact)
    fact.save()


def _check_change(fact: Fact, changed: Collection[str] | None) -> None:
    stored = as_stored(fact, among=Fact.objects.all())
    keep_only_changes(fact, changed)
    if fact.category_id != stored.category_id:
        raise Refusal("A fact cannot move to another category.", field="category")
    if fact.kind != stored.kind and stored.values.exists():
        raise Refusal(
            f"{stored} has values, so it stays a {stored.kind}. Add another fact instead.",
            field="kind",
        )
    # Editions name their columns by its slug, and read them by its kind.
    for name in ("kind", "slug"):
        if getattr(fact, name) != getattr(stored, name):
            _refuse_if_used(stored, f"its {name} cannot change", field=name)


@transaction.atomic
def delete_fact(fact: Fact) -> None:
    """Delete it with all its values."""
    lock_category(fact.category)
    _refuse_if_used(fact, "it cannot be deleted")
    begin_fact_change(fact.category_id, [fact.pk])
    delete_row(fact)


def _refuse_if_used(fact: Fact, consequence: str, *, field: str | None = None) -> None:
    uses = Q(recipes__factors__fact=fact) | Q(recipes__conditions__fact=fact)
    if names := [f"“{each}”" for each in RankedList.objects.filter(uses).distinct()]:
        lists = get_text_list(list(names), "and")
        raise Refusal(
            f"{fact} is in a past, present or future recipe of {lists}, so {consequence}.",
            field=field,
        )
