"""The headers that a category's files may have."""

from rankings.models import Category, Import
from rankings.services.file_fields import FIELDS
from rankings.services.imports.named import named_in
from rankings.services.imports.places import PLACE
from rankings.tables.columns import Schema, header_key

_THINGS = (
    "entity item place school college university institution neighborhood neighbourhood business "
    "restaurant hotel product movie film book course lecturer"
)
_PEOPLE = "reviewer user author customer respondent member rater student person account"


def schema_in(category: Category, kind: str) -> Schema:
    """A header such as "thing+id" stands for "schoolid", "hotelid" and so on.

    Likewise "person" is any word for a reviewer, and "own" the category's word for an entity.
    """
    own_words = category.singular, category.slug.removesuffix("s")
    own = set(map(header_key, own_words)) - {"", "review", "comment", "user"}
    nouns = {"": [""], "own": list(own), "thing": _THINGS.split(), "person": _PEOPLE.split()}

    def spell_out(group: str) -> list[str]:
        headers = (header.rpartition("+") for header in group.split())
        return [noun + ending for start, _, ending in headers for noun in nouns[start]]

    synonyms = {name: list(map(spell_out, field.headers)) for name, field in FIELDS[kind].items()}
    if kind == Import.Kind.ENTITIES:
        return Schema(synonyms, required=[["name"]], everyday={*own, *nouns["thing"], "title"})
    for name in own.intersection(PLACE):  # In a category of cities, the city is what is reviewed.
        del synonyms[name]
    entity, named = ["entity_id", "entity"], named_in(category.pk, kind)
    if kind == Import.Kind.FACTS:
        return Schema(synonyms, required=[entity], everyday={*own, *nouns["thing"]}, named=named)
    return Schema(synonyms, required=[["rating"], entity], personal={"name"}, named=named)
