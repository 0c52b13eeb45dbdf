"""The headers that a category's files may have."""

from functools import partial

from rankings.models import Category, Import
from rankings.models.category import LEVELS
from rankings.services.file_fields import FIELDS, is_usual_word
from rankings.services.imports.named import named_in
from rankings.tables.columns import Schema, header_key

_THINGS = (
    "entity item place school college university institution neighborhood neighbourhood business "
    "restaurant hotel product movie film book course lecturer"
)
PEOPLE = "reviewer user author customer respondent member rater student person account"


def schema_in(category: Category, kind: str) -> Schema:
    """A header such as "thing+id" stands for "schoolid", "hotelid" and so on.

    Likewise "person" is any word for a reviewer, and "own" the category's word for an entity.
    """
    own_words = category.singular, category.slug.removesuffix("s")
    own = set(map(header_key, own_words)) - {"", "review", "comment", "user"}
    nouns = {"": [""], "own": list(own), "thing": _THINGS.split(), "person": PEOPLE.split()}

    def spell_out(group: str) -> list[str]:
        headers = (header.rpartition("+") for header in group.split())
        return [noun + ending for start, _, ending in headers for noun in nouns[start]]

    synonyms = {name: list(map(spell_out, field.headers)) for name, field in FIELDS[kind].items()}
    called = {name: header_key(level.singular) for name, level in category.levels.items()}
    for name in LEVELS:
        if name not in called:
            del synonyms[name]
        elif not is_usual_word(name, called[name]):  # A column of towns holds no departments.
            synonyms[name] = []
    called = {name: word for name, word in called.items() if word not in own}
    schema = partial(Schema, synonyms, called=called)
    if kind == Import.Kind.ENTITIES:
        return schema(required=[["name"]], everyday={*own, *nouns["thing"], "title"})
    for name in own.intersection(LEVELS):  # In a category of cities, the city is what is reviewed.
        synonyms.pop(name, None)
    entity, named = ["entity_id", "entity"], named_in(category.pk, kind)
    if kind == Import.Kind.FACTS:
        return schema(required=[entity], everyday={*own, *nouns["thing"]}, named=named)
    return schema(required=[["rating"], entity], personal={"name"}, named=named)
