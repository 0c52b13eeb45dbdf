"""A file's names that are not quite those of stored entities, and what its report says of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from rankings.services.imports.qualifiers import names_in_file
from rankings.services.imports.report import listed
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import name_key
from rankings.tables.errors import BadFile, quoted
from rankings.tables.near_names import NearNames
from reviewsite.hints import Message, option, use

_LISTED = 20
_MOST_OFFERED = 200


class NearMatches:
    def __init__(self, run: ImportRun, stored_names: list[str]) -> None:
        self._run = run
        self._stored_names = stored_names
        self._chosen = {name_key(name): to for name, to in run.options.matches.items()}
        self.taken: dict[str, str] = {}  # From the file's spelling to the site's.

    @cached_property
    def names(self) -> NearNames:
        return NearNames(self._stored_names)

    @cached_property
    def _stored(self) -> dict[str, str]:
        return {name_key(name): name for name in self._stored_names}

    def spellings(self, name: str) -> list[str]:
        """The stored names that this one stands for: by accents or punctuation, or by choice."""
        if self._chosen and (chosen := self._chosen.get(name_key(name))):
            if stored := self._stored.get(name_key(chosen)):
                self._run.report.near_misses[name] = stored
                return [stored]
            # A known file brings its earlier matches, whose entities may have been renamed.
            if not self._run.is_known_file:
                raise BadFile(
                    option("matches"),
                    f" takes {quoted(name)} for {quoted(chosen)}, but no entity has that name.",
                )
        return self.names.respellings(name)

    def _offer(self, name: str) -> str:
        """The name that this may be a slip for. Staff can choose it, unless rows go by ids."""
        closest, offered = self.names.closest(name), self._run.report.near_misses
        has_ids = self._run.has("id") or self._run.has("entity_id")
        if closest and not has_ids and len(offered) < _MOST_OFFERED:
            offered[name] = closest
        return closest

    def _accepting(self, name: str) -> Message:
        """How to take a slip for the name that `_offer` gave."""
        if offered := self._run.report.near_misses.get(name):
            return use("matches", f"{name}={offered}")
        return "use the site's name in the file"

    def advice(self, name: str) -> Message:
        """For a name that is not found. Creating the entity of a slip would make a duplicate."""
        if closest := self._offer(name):
            return (
                f"Did you mean {quoted(closest)}? If so, ",
                [self._accepting(name), ". If it is another entity, add that first."],
            )
        if slip := self._first_slip:
            return f"Import the entities first, or correct {quoted(slip)} and try again."
        if not (self.names.searches_left or name in self.names.searched):
            return "Check its spelling, or import the entities first."
        return "Import the entities first, or ", use("create_entities"), "."

    @cached_property
    def _first_slip(self) -> str:
        """In the whole file, since the option that adds one name would add all."""
        if not (self._stored_names and self._run.has("entity")):
            return ""
        for name in names_in_file(self._run):
            is_unknown = name_key(name) not in self._stored and not self.spellings(name)
            if is_unknown and self.names.closest(name):
                return name
        return ""

    def notices(self, new_names: Iterable[str]) -> Iterator[Message]:
        read_as = {name: f"{quoted(name)} as {quoted(to)}" for name, to in self.taken.items()}
        if chosen := [read_as.pop(name) for name in self.taken if name_key(name) in self._chosen]:
            yield f"Read as staff chose: {listed(chosen, most=_LISTED)}."
        if taken := list(read_as.values()):
            yield (
                "Read as a name on the site that differs only by accents or punctuation: "
                f"{listed(taken, most=_LISTED)}. To keep one apart, add it with an id of its own."
            )
        if slips := {name: like for name in new_names if (like := self._offer(name))}:
            alike = [f"{quoted(name)} is like {quoted(like)}" for name, like in slips.items()]
            yield (
                f"New entities may be duplicates: {listed(alike, most=_LISTED)}. If the first is, ",
                self._accepting(next(iter(slips))),
                ", and likewise for any other. If the file is loaded already, merge the two.",
            )


def several_respellings(name: str, stored: list[str]) -> str:
    options = listed(list(map(quoted, stored)), most=_LISTED)
    return f"{quoted(name)} could be any of {options}. Write it as the site does."
