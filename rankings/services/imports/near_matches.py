"""A file's names that are not quite those of stored entities, and what its report says of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rankings.services.imports.report import listed
from rankings.tables.errors import quoted
from rankings.tables.near_names import NearNames
from reviewsite.hints import Message, use

_LISTED = 20


class NearMatches:
    def __init__(self, stored_names: list[str]) -> None:
        self._stored_names = stored_names
        self.taken: dict[str, str] = {}  # From the file's spelling to the site's.

    @cached_property
    def names(self) -> NearNames:
        return NearNames(self._stored_names)

    def advice(self, name: str) -> Message:
        """For a name that is not found. Creating the entity of a slip would make a duplicate."""
        if closest := self.names.closest(name):
            return (
                f"Did you mean {quoted(closest)}? If so, write that in the file. "
                "If it is another entity, add that first."
            )
        if not self.names.searches_left:
            return "Check its spelling, or import the entities first."
        return "Import the entities first, or ", use("create_entities"), "."

    def notices(self, new_names: Iterable[str]) -> Iterator[str]:
        if taken := [f"{quoted(name)} as {quoted(stored)}" for name, stored in self.taken.items()]:
            yield (
                "Read as a name on the site that differs only by accents or punctuation: "
                f"{listed(taken, most=_LISTED)}. To keep one apart, add it with an id of its own."
            )
        pairs = ((name, self.names.closest(name)) for name in new_names)
        if alike := [f"{quoted(name)} is like {quoted(like)}" for name, like in pairs if like]:
            yield (
                f"New entities may be duplicates: {listed(alike, most=_LISTED)}. If so, correct "
                "the file before it is loaded, or merge the two afterwards."
            )


def several_respellings(name: str, stored: list[str]) -> str:
    options = listed(list(map(quoted, stored)), most=_LISTED)
    return f"{quoted(name)} could be any of {options}. Write it as the site does."
