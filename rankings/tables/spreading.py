"""Tables whose rows do not name their entity: all are about one, or a grid's headers name them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rankings.tables.delimited import Row
from rankings.tables.errors import quoted
from rankings.tables.table import Table


@dataclass
class SpreadTable(Table):
    """Each row is one review, with two cells more than the header: its entity and its rating.

    A row of a grid becomes several, so a row's number holds both its line and its entity.
    """

    entities: list[tuple[int, str]] = field(default_factory=list)  # Each rating's column and name.

    @property
    def columns(self) -> list[str]:
        labels = super().columns
        rating = f"{self.grid.question} […]" if self.grid else labels[self.entities[0][0]]
        return [*labels, "", rating]

    @property
    def feeds(self) -> dict[str, str]:
        return {name: column for name, column in super().feeds.items() if column}

    @property
    def used(self) -> set[int]:
        return super().used | {position for position, _ in self.entities}

    def rows(self) -> Iterator[Row]:
        """An empty cell of a grid is no row, but a row without any rating is still counted."""
        width, count = len(self.header), len(self.entities)
        numbered = list(enumerate(self.entities))
        for line, cells in super().rows():
            rated = [each for each in numbered if cells[each[1][0]].strip()]
            if not rated or any(super().misshapen([(line, cells)])):
                rated = numbered[:1]
            for index, (position, name) in rated:
                row = type(cells)(cells)
                row[width:width] = name, cells[position]
                yield line * count + index, row

    def misshapen(self, rows: list[Row]) -> Iterator[tuple[int, str]]:
        return self._misshapen(rows, len(self.header) + 2)

    def line_of(self, number: int) -> int:
        return number // len(self.entities)

    def place(self, number: int) -> str:
        name = self.entities[number % len(self.entities)][1]
        return super().place(number) + (f" for {quoted(name)}" if self.grid else "")

    def as_written(self, number: int, cells: list[str]) -> list[str]:
        """Without the ratings of the row's other entities, which may have been loaded."""
        width, own = len(self.header), self.entities[number % len(self.entities)][0]
        written = cells[:width] + cells[width + 2 :]
        if not any(self.misshapen([(number, cells)])):
            for position, _ in self.entities:
                written[position] *= position == own
        return written


def spread(table: Table, *, field: str, entity: str = "") -> SpreadTable:
    """Feed `field` from the table's grid, or else with this one entity."""
    positions, width = table.match.positions, len(table.header)
    entities = table.grid.entities if table.grid else {positions["rating"]: entity}
    result = SpreadTable(**vars(table), entities=list(entities.items()))
    result.match = replace(table.match, positions=positions | {field: width, "rating": width + 1})
    return result
