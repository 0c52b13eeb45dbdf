"""Values that change whenever what a page shows does, and so are keys for remembering it.

They are raw SQL because one is all that a remembered page asks, and building it with the ORM
would double that page's time.
"""

from rankings.queries.prepared import run_prepared

# Ids and times are not committed in order, so the latest of them alone could miss a change.
_STAMP = """
    SELECT SUM({version}), COUNT(*), SUM(edition.id), COUNT(withdrawn_at), MAX(published_at)
    FROM rankings_categorystate AS state JOIN rankings_edition AS edition USING (category_id)
"""
_OF_ALL = _STAMP.format(version="entities_version")
_OF_CATEGORY = f"{_OF_ALL} WHERE category_id = (SELECT id FROM rankings_category WHERE slug = %s)"
_OF_ENTITY = f"""
    {_STAMP.format(version="version")}
    WHERE category_id = (SELECT category_id FROM rankings_entity WHERE id = %s)
"""
_OF_NAMES = """
    SELECT SUM(entities_version), COUNT(*), MAX(category_id), (SELECT MAX(id) FROM rankings_entity)
    FROM rankings_categorystate
"""


def names_stamp() -> tuple[object, ...]:
    """Changes with any entity's name or place."""
    return _fetch(_OF_NAMES)


def editions_stamp(slug: str | None = None) -> tuple[object, ...]:
    """Changes with any edition or name, of one category or of all."""
    return _fetch(_OF_ALL) if slug is None else _fetch(_OF_CATEGORY, slug)


def entity_stamp(pk: int) -> tuple[object, ...]:
    """Changes with any edition, name or review of the entity's category."""
    return _fetch(_OF_ENTITY, pk)


def _fetch(statement: str, *parameters: int | str) -> tuple[object, ...]:
    return run_prepared(statement, parameters) or ()
