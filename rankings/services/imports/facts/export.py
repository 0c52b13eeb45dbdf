"""A category's facts as a table that an import reads back exactly."""

from itertools import groupby
from operator import itemgetter

from rankings.models import Category, FactValue
from rankings.services.file_fields import EXPORTED_FACTS
from rankings.services.imports.exports import Export, Rows
from rankings.tables.choices import as_text
from rankings.tables.numbers import exactly
from reviewsite.streaming import plain_rows


def export_facts(category: Category) -> Export:
    """A row for each entity and year that has a value. Undated values have an empty year."""
    facts = category.facts.in_bulk()

    def rows() -> Rows:
        values = FactValue.objects.filter(fact__in=facts).order_by("entity_id", "year")
        cells = values.values_list(
            "entity__external_id", "entity__name", "year", "fact_id", "number", "choice"
        )
        for (id_, name, year), row in groupby(plain_rows(cells), itemgetter(0, 1, 2)):
            given = {
                fact: as_text(choice) if number is None else exactly(number)
                for *_, fact, number, choice in row
            }
            yield id_, name, year or None, *map(given.get, facts)

    return [*EXPORTED_FACTS, *(fact.key for fact in facts.values())], rows()
