"""A level of place that a category has no word for holds no value, so nothing can show one."""

from rankings.models import Category, Correction, DeletedEntity, Entity, Suggestion
from rankings.models.entity import entities_version
from reviewsite.refusals import Refusal


def check_levels(entity: Entity) -> None:
    for name in entity.category.unused_levels:
        if getattr(entity, name):
            raise Refusal(f"The category {entity.category} has no such level of place.", field=name)


def empty_dropped_levels(category: Category, *, erase: bool) -> None:
    """Before it is saved, in a change of its entities. Their values go only with `erase`."""
    for name, level in Category.objects.get(pk=category.pk).levels.items():
        if name in category.levels:
            continue
        placed = category.entities.exclude(**{name: ""})
        if not erase and (count := placed.count()):
            raise Refusal(
                f"The {level.singular} of {count:,} of its {category.plural} would be erased."
                " Tick this if you mean that. An export of its entities keeps a copy.",
                field="erase_places",
            )
        entities, version = list(placed), entities_version(category.pk)
        placed.update(version=version, **{name: ""})
        for entity in entities:
            setattr(entity, name, "")
            entity.derive_fields()
        Entity.objects.bulk_update(entities, ["search_text"], batch_size=200)
        Suggestion.objects.filter(category=category).update(**{name: ""})
        DeletedEntity.objects.filter(category=category).update(**{name: ""})
        Correction.objects.filter(entity__category=category, field=name).delete()
