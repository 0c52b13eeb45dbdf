"""What the report of a file of reviews or facts says about its entities."""

from collections.abc import Iterator

from rankings.services.imports.known_entities import KnownEntities, KnownEntity
from rankings.services.imports.run import ImportRun
from rankings.tables.errors import quoted
from rankings.tables.table import Table
from reviewsite.hints import Message, use

_SUGGESTED_COLUMNS = 5


def entity_notices(
    run: ImportRun, entities: KnownEntities, new: list[KnownEntity]
) -> Iterator[Message]:
    if nameless := [entity.name for entity in new if entity.name == entity.external_id]:
        notice: list[Message] = [
            f"New entities have no names, and are shown by their ids, such as "
            f"{quoted(nameless[0])}: {len(nameless):,} in all. "
        ]
        if columns := [] if run.has("entity") else _columns_of_words(run.table):
            listed = " or ".join(map(quoted, columns[:_SUGGESTED_COLUMNS]))
            notice += [f"To take names from {listed}, ", use("mapping", field="entity")]
            notice.append(", after an undo if the file is loaded already. ")
        yield notice, "A file of entities with ids and names can name them at any time."
    yield from entities.near.notices(entity.name for entity in new if entity.is_new)
    if elsewhere := entities.places.elsewhere:
        name = quoted(min(entity.name for entity in elsewhere))
        yield (
            f"Rows went to {name} by its name, although they give another place. "
            f"Entities with such rows: {len(elsewhere):,}."
        )


def _columns_of_words(table: Table) -> list[str]:
    """Those that might hold names: unused ones, and one that was taken for the review's title."""
    taken = table.used - {table.match.positions.get("title")}
    return [
        label
        for position, label in enumerate(table.columns)
        if position not in taken
        and any(
            any(map(str.isalpha, "".join(row[position : position + 1]))) for row in table.sample
        )
    ]
