"""Telling entities of one name apart by what a row adds to it, as a film's year or a book's author.

A name gets its qualifier even if the file has no namesake, since the next file may have one.
"""

from collections.abc import Iterator

from rankings.services.imports.run import ImportRun
from rankings.tables.cells import as_read, is_missing
from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import use


def qualified(name: str, qualifier: str) -> str:
    """Such as "Tin (1999)". Some programs write that year as 1999.0."""
    if qualifier.removesuffix(".0").isdecimal():
        qualifier = qualifier.removesuffix(".0")
    ending = f" ({qualifier})"
    return name.removesuffix(ending) + ending if name and qualifier else name


def names_in_file(run: ImportRun) -> Iterator[str]:
    """Each different one, with its qualifier."""
    positions = run.table.match.positions
    name, qualifier = positions["entity"], positions.get("qualifier")
    pairs = (
        (cells[name], "" if qualifier is None else cells[qualifier])
        for _, cells in run.table.rows()
    )
    for cell, added in dict.fromkeys(pairs):
        yield qualified(as_read(cell), "" if is_missing(added) else as_read(added))


def ask_unless_chosen(run: ImportRun, stored: str, in_file: str) -> None:
    """The site has this name without a qualifier, and that may be the same entity or another."""
    if not (run.options.places_apart or run.options.was_chosen("qualifier")):
        raise BadFile(
            f"The site has {quoted(stored)}, and the file has {quoted(in_file)}, going by column "
            f"{quoted(run.report.columns['qualifier'])}. If they are one, rename it on the site. ",
            ["If they are two, ", use("places_apart", field="qualifier"), ". "],
            [
                "To take all of one name for one entity, ",
                use("mapping", "", field="qualifier"),
                ".",
            ],
        )
