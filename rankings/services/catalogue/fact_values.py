"""Writing one entity's values of facts. A file's come through `imports/facts/`."""

import re
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Exists, OuterRef

from rankings.models import Entity, Fact, FactValue
from rankings.models.entity import EntityQuerySet
from rankings.models.fact import UNDATED
from rankings.services.locks import lock_category
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_fact_change
from rankings.tables.cells import name_key
from rankings.tables.choices import LONGEST_CHOICE
from rankings.tables.numbers import LARGEST, exactly
from rankings.tables.years import FIRST_FACT_YEAR, LAST_FACT_YEAR
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Value = float | str | None
Values = Mapping[tuple[Fact, int], Value]  # By fact and year. None is no value.


def set_values(
    entity: Entity, values: Values, *, by: User | None, seen: Values | None = None, how: str = ""
) -> int:
    """Set or remove the given values, and leave its others. Returns how many changed.

    `seen` is what the person had before them. A value that has changed since is not overwritten.
    """
    stored = _stored(entity)
    values = {key: checked_value(*key, value) for key, value in values.items()}
    for (fact, year), value in _differing(values, stored).items():
        if isinstance(value, str):
            values[fact, year] = _as_others_spell(value, fact, entity)
    # A nightly run sends mostly what is there. That must not fill the log or stale the rankings.
    if not _differing(values, stored):
        return 0
    with transaction.atomic():
        lock_category(entity.category)
        _check_still_there(entity, {fact for fact, _year in values})
        stored = _stored(entity)
        changes = _differing(values, stored)
        if seen is not None and (overtaken := [k for k in changes if stored.get(k) != seen.get(k)]):
            now = "; ".join(_in_words(*key, stored.get(key)) for key in overtaken)
            raise Refusal(
                f"Someone else's change came first, so nothing was saved: {now}."
                " Open the page again to see it."
            )
        if changes:
            begin_fact_change(entity.category_id, {fact.pk for fact, _year in changes})
            _write(entity, changes)
            lines = [
                f"{_in_words(*key, value)}, was {_shown(stored.get(key))}."
                for key, value in changes.items()
            ]
            reason = " ".join([*lines, how]).strip()
            log_action(by=by, action="Changed an entity's facts", target=entity, reason=reason)
    return len(changes)


def checked_value(fact: Fact, year: int, value: Value) -> Value:
    """The value as it is stored."""
    if value is None:
        return None
    if year != UNDATED and not FIRST_FACT_YEAR <= year <= LAST_FACT_YEAR:
        raise Refusal(f"{fact}: {year} is not a year from {FIRST_FACT_YEAR} to {LAST_FACT_YEAR}.")
    if fact.is_number:
        if isinstance(value, str) or type(value) not in (int, float) or not abs(value) <= LARGEST:
            raise Refusal(f"{fact}: give a number of up to 15 digits, without quotes.")
        return float(value)
    choice = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(choice) <= LONGEST_CHOICE or _UNSTORABLE.search(choice):
        raise Refusal(f"{fact}: give text of 1 to {LONGEST_CHOICE} characters.")
    return choice


def _as_others_spell(choice: str, fact: Fact, entity: Entity) -> str:
    """Or “public” would be a second choice beside “Public”, and fail its conditions."""
    known = set(fact.values.exclude(entity=entity).values_list("choice", flat=True).distinct())
    alike = sorted(other for other in known if name_key(other) == name_key(choice))
    return alike[0] if alike and choice not in known else choice


def _stored(entity: Entity) -> Values:
    return {(row.fact, row.year): row.value for row in entity.fact_values.select_related("fact")}


def _differing(values: Values, stored: Values) -> Values:
    return {key: value for key, value in values.items() if stored.get(key) != value}


def _check_still_there(entity: Entity, facts: Collection[Fact]) -> None:
    if not Entity.objects.listed().filter(pk=entity.pk).exists():
        raise Refusal(f"{entity} has been merged or deleted meanwhile, so nothing was saved.")
    kinds = dict(entity.category.facts.values_list("pk", "kind"))
    for fact in facts:
        if kinds.get(fact.pk) != fact.kind:
            raise Refusal(f"{fact} has been changed or deleted meanwhile, so nothing was saved.")


def _write(entity: Entity, changes: Values) -> None:
    for (fact, year), value in changes.items():
        entity.fact_values.filter(fact=fact, year=year).delete()
        if value is not None:
            column = "number" if fact.is_number else "choice"
            entity.fact_values.create(fact=fact, year=year, **{column: value})


def _in_words(fact: Fact, year: int, value: Value) -> str:
    return f"{fact} ({fact.calendar.label(year) if year else 'undated'}) is {_shown(value)}"


def _shown(value: Value) -> str:
    return str(exactly(value)) if isinstance(value, float) else value or "empty"


def hand_over_values(duplicate: Entity, *, to: Entity) -> None:
    """Move the values of each fact and year that `to` lacks, and drop the rest.

    The caller holds the category's lock.
    """
    moving = FactValue.objects.filter(entity=duplicate)
    if fact_ids := set(moving.values_list("fact", flat=True)):
        begin_fact_change(to.category_id, fact_ids)
        own = to.fact_values.filter(fact=OuterRef("fact"), year=OuterRef("year"))
        moving.exclude(Exists(own)).update(entity=to)
        moving.delete()


def begin_losing_values(entities: EntityQuerySet) -> None:
    """Before they are deleted, which takes their values too. The caller has begun that change."""
    facts = Fact.objects.filter(pk__in=FactValue.objects.filter(entity__in=entities).values("fact"))
    for category_id in set(facts.values_list("category", flat=True)):
        begin_fact_change(category_id, [fact.pk for fact in facts.filter(category=category_id)])
