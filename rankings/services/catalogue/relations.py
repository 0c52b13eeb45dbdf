"""Keeping a category's relations in step with its reviews. Callers hold the category's lock."""

from collections.abc import Iterable, Mapping

from rankings.models import Category, Review, ReviewChange
from rankings.models.relation import MOST_RELATIONS, Relation
from rankings.services.write_lock import begin_page_change
from reviewsite.refusals import Refusal


def keep_used_relations(category: Category) -> None:
    """Set its list to those that it offers, and then the others that a review still has."""
    offered = category.offered_relations
    others = {key: each for key, each in _stored(category).items() if key not in offered}
    used = _used_among(category, others) if others else set()
    kept = [each._replace(is_offered=False) for key, each in others.items() if key in used]
    if len(offered) + len(kept) > MOST_RELATIONS:
        raise Refusal(
            f"A category has at most {MOST_RELATIONS} relations, with those that reviews keep.",
            field="relations",
        )
    category.stored_relations = [*offered.values(), *kept]


def add_relations(category: Category, relations: Iterable[Relation]) -> None:
    """Those that it lacks. The review form does not offer them."""
    stored = _stored(category)
    if new := [each._replace(is_offered=False) for each in relations if each.key not in stored]:
        category.stored_relations = [*stored.values(), *new]
        _save(category)


def take_labels(category: Category, labels: Mapping[str, str]) -> None:
    """Rename those whose keys are given."""
    category.stored_relations = [
        each._replace(label=labels.get(key, each.label)) for key, each in _stored(category).items()
    ]
    _save(category)


def drop_unused_relations(category: Category) -> None:
    """Those that it does not offer, and that no review has any longer."""
    category.refresh_from_db(fields=["stored_relations"])
    keep_used_relations(category)
    _save(category)


def _stored(category: Category) -> dict[str, Relation]:
    stored = Category.objects.filter(pk=category.pk).first()
    return stored.relations if stored else {}


def _used_among(category: Category, keys: Iterable[str]) -> set[str]:
    """An undo can give a review its earlier relation back, so that counts too."""
    now = Review.objects.filter(entity__category=category, relation__in=keys)
    earlier = ReviewChange.objects.filter(source__category=category, relation__in=keys)
    return set(now.values_list("relation", flat=True).union(earlier.values_list("relation")))


def _save(category: Category) -> None:
    begin_page_change(category.pk)
    category.save(update_fields=["stored_relations"])
