"""Making a list, changing its recipe for the years that are not yet frozen, and deleting it."""

from collections.abc import Collection, Sequence
from copy import copy
from math import fsum, isclose, isfinite

from django.db import transaction

from rankings.models import Category, Condition, Factor, RankedList, Recipe
from rankings.models.ranked_list import title_of
from rankings.models.recipe import MOST_FACTORS, what_counts
from rankings.queries.publishing.list_inputs import Terms
from rankings.queries.publishing.methodologies import timeline_of
from rankings.services.cascade import delete_row
from rankings.services.locks import lock_category
from rankings.services.positions import position_after
from rankings.services.publishing.live import replace_stale
from rankings.services.publishing.methodologies import start_of_change
from rankings.services.site.staff_log import log_action
from rankings.services.validation import as_stored, keep_only_changes, public_reason, refuse_invalid
from rankings.services.write_lock import begin_page_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

MOST_LISTS = 50


@transaction.atomic
def set_list(
    *,
    category: Category,
    slug: str,
    reason: str,
    name: str | None = None,
    description: str | None = None,
    from_year: int | None = None,
    factors: Sequence[Factor] | None = None,
    conditions: Sequence[Condition] | None = None,
    years_averaged: int | None = None,
    by: User | None = None,
) -> Recipe:
    """Make the list or add a version of its recipe, and rank it. What is None is kept.

    Without `from_year` it applies from the first year that is not frozen. A new name alone adds no
    version, and nor does saying the same again: the one in force is then returned.
    """
    reason = public_reason(reason, field="reason")
    lock_category(category)
    ranked_list = category.lists.filter(slug=slug).first() or _new_list(category, slug)
    timeline = timeline_of(ranked_list) if ranked_list.pk else None
    _name(ranked_list, name=name, description=description, by=by)

    is_new_name_alone = name is not None and all(
        part is None for part in (from_year, factors, conditions, years_averaged)
    )
    from_year = start_of_change(ranked_list, from_year)
    calendar = category.calendar
    if not timeline and (from_year or 0) > calendar.current_year:
        this_year = calendar.label(calendar.current_year)
        raise Refusal(f"A new list cannot start after {this_year}.", field="from_year")
    present = timeline.in_force(from_year) if timeline else None
    kept = Terms.of(present) if present else Terms(factors=[])
    terms = Terms(
        kept.factors if factors is None else factors,
        kept.conditions if conditions is None else conditions,
        kept.years_averaged if years_averaged is None else years_averaged,
    )
    refuse_bad_terms(category, terms)
    recipe = Recipe(ranked_list=ranked_list, from_year=from_year, reason=reason, set_by=by)
    if present and (is_new_name_alone or _repeats(present, recipe, terms)):
        recipe = present
    else:
        _save_recipe(recipe, terms)
        action = "Changed a list's recipe" if present else "Made a list"
        log_action(by=by, action=action, target=f"{title_of(ranked_list)}: {recipe}", reason=reason)
    replace_stale(category, [ranked_list])
    begin_page_change(category.pk)  # Last, so that reviewers do not wait while it is ranked.
    return recipe


@transaction.atomic
def save_list(ranked_list: RankedList, *, changed: Collection[str] | None = None) -> RankedList:
    """Change what a list is called, or its position. Only `set_list` makes one.

    With `changed`, its other fields keep whatever was saved since it was read.
    """
    lock_category(ranked_list.category)
    stored = as_stored(ranked_list, among=ranked_list.category.lists.all())
    keep_only_changes(ranked_list, changed)
    if ranked_list.slug != stored.slug and stored.editions.published().exists():
        raise Refusal(
            "The slug is frozen, because it is in the addresses of published editions.",
            field="slug",
        )
    refuse_invalid(ranked_list)
    ranked_list.save()
    begin_page_change(ranked_list.category_id)
    return ranked_list


@transaction.atomic
def delete_list(ranked_list: RankedList, *, by: User | None = None) -> None:
    """Delete it with its recipes and withdrawn editions."""
    lock_category(ranked_list.category)
    if ranked_list.editions.published().exists():
        raise Refusal(f"{title_of(ranked_list)} has published editions. Withdraw them first.")
    log_action(by=by, action="Deleted a list", target=title_of(ranked_list))
    delete_row(ranked_list)
    begin_page_change(ranked_list.category_id)


def refuse_bad_terms(category: Category, terms: Terms) -> None:
    """Raise a refusal that names the first thing wrong with a recipe."""
    factors, conditions = terms.factors, terms.conditions
    if not 1 <= len(factors) <= MOST_FACTORS:
        raise Refusal(f"A list needs 1 to {MOST_FACTORS} factors, and this has {len(factors)}.")
    known = {*category.facts.all(), *category.questions.all(), None}
    for source in [*(f.fact or f.question for f in factors), *(c.fact for c in conditions)]:
        if source not in known:
            raise Refusal(f"{source} is no fact or question of {category}.")
    for factor in factors:
        if factor.fact and not factor.fact.is_number:
            raise Refusal(
                f"{factor.label} ({factor.key}) is a choice, which has no order, so it cannot be a"
                " factor. It can be a condition."
            )
        if sum(other.key == factor.key for other in factors) > 1:
            raise Refusal(f"{factor.label} ({factor.key}) is a factor twice. Give it once.")
        if not 0 < factor.percent <= 100:
            raise Refusal(f"{factor.label}: give a percentage above 0, and of at most 100.")
    if not isclose(total := fsum(terms.percents), 100):
        raise Refusal(f"The percentages add up to {total:.10g}, and must add up to 100.")
    for condition in conditions:
        if sum(other.fact == condition.fact for other in conditions) > 1:
            raise Refusal(f"{condition.fact} has two conditions. Make them one.")
        _refuse_bad_condition(condition)


def _refuse_bad_condition(condition: Condition) -> None:
    fact = condition.fact
    ends = [end for end in (condition.minimum, condition.maximum) if end is not None]
    if not fact.is_number:
        if ends or not condition.choices:
            raise Refusal(f"{fact} is a choice, so its condition names the values that will do.")
    elif condition.choices or not ends or not all(map(isfinite, ends)):
        raise Refusal(f"{fact} is a number, so it must be at least or at most some number.")
    elif ends[0] > ends[-1]:
        raise Refusal(f"{fact} cannot be at least {ends[0]:.15g} and at most {ends[-1]:.15g}.")


def _new_list(category: Category, slug: str) -> RankedList:
    if category.lists.count() >= MOST_LISTS:
        raise Refusal(f"A category can have at most {MOST_LISTS} lists.")
    position = position_after(category.lists.all())
    name = slug.replace("-", " ").replace("_", " ").capitalize()
    return RankedList(category=category, slug=slug, name=name, position=position)


def _name(
    ranked_list: RankedList, *, name: str | None, description: str | None, by: User | None
) -> None:
    if name is not None:
        if ranked_list.pk and name.strip() != ranked_list.name:
            log_action(by=by, action="Renamed a list", target=f"{title_of(ranked_list)} to {name}")
        ranked_list.name = name.strip()
    if description is not None:
        ranked_list.description = description.strip()
    refuse_invalid(ranked_list)
    ranked_list.save()


def _repeats(present: Recipe, new: Recipe, terms: Terms) -> bool:
    return (
        not present.starts_after(new.from_year)
        and present.reason == new.reason
        and present.what_counts
        == what_counts(terms.factors, terms.conditions, terms.years_averaged)
    )


def _save_recipe(recipe: Recipe, terms: Terms) -> None:
    recipe.years_averaged = terms.years_averaged
    refuse_invalid(recipe)
    recipe.save()
    parts: list[Factor | Condition] = [*terms.factors, *terms.conditions]
    for given in parts:
        part = copy(given)  # It may belong to the version before.
        part.pk, part.recipe = None, recipe
        part.save()
