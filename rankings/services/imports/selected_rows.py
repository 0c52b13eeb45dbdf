"""The download of a filtered ranking or list."""

from rankings.queries.publishing.selection import Selection
from rankings.services.imports.exports import Export, Rows


def only_selected(whole: Export, selection: Selection) -> Export:
    """Those rows of a whole edition's table, with their local rank and place as last columns."""
    header, every_row = whole
    local_ranks = selection.local_ranks(slice(None))
    places = dict(zip(local_ranks, selection.places(), strict=True))

    def rows() -> Rows:
        for position, row in enumerate(every_row, start=1):
            if position in local_ranks:
                yield *row, local_ranks[position], *places[position]

    return [*header, "local_rank", "city", "region"], rows()
