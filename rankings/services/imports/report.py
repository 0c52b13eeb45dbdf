"""What an import did, or would do."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypedDict

from django.utils.text import capfirst

from rankings.tables.errors import quoted
from reviewsite.hints import Message

LISTED_PROBLEMS = 1000
OUTCOMES = ("added", "updated", "unchanged", "superseded", "skipped")


class FactReport(TypedDict):
    """What a file gives of one fact, and how many of those values are new to the site."""

    label: str
    kind: str
    format: str
    currency: str
    ends: list[float]  # The lowest and highest number.
    choices: str  # The commonest, in words.
    added: int
    updated: int
    unchanged: int


@dataclass
class ImportReport:
    """Plain values, so that it can be stored with the import."""

    columns: dict[str, str] = field(default_factory=dict)  # Field to the column that fed it.
    unused_columns: list[str] = field(default_factory=list)
    headers: str = ""  # By which a later file of the same form is known.
    encoding: str = ""  # A workbook has none.
    zone: str = ""  # The time zone that the header of its dates names.
    fills_merged_cells: bool = False
    header_rows: int = 1
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    superseded: int = 0
    skipped: int = 0
    unrated: int = 0  # Skipped rows that merely have no rating or value. They are not bad.
    entities_created: int = 0
    created: dict[str, str] = field(default_factory=dict)  # Questions or facts: key to label.
    relabelled: dict[str, list[str]] = field(default_factory=dict)  # Key to old and new label.
    facts: list[FactReport] = field(default_factory=list)
    edits_facts: bool = False  # It changes the format or source of one that exists.
    notices: list[Message] = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)  # The first of the bad rows.
    near_misses: dict[str, str] = field(default_factory=dict)  # Each to the name on the site.
    top: list[dict[str, Any]] = field(default_factory=list)  # How the ranking moves, in a preview.
    deleted_rows: int = 0  # Left out because staff deleted their entity, and able to come back.
    deleted_entities: list[str] = field(default_factory=list)  # The names of those.
    kept_edits: list[str] = field(default_factory=list)  # What an undo left as staff had made it.
    editions: list[int] = field(default_factory=list)  # Published between its load and its undo.
    is_export: bool = False  # Its review ids come from a site's export.
    began_round: bool = False  # Its review ids were those of a survey's new round.

    @property
    def outcomes(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in OUTCOMES}

    @property
    def read(self) -> int:
        return sum(self.outcomes.values())

    @property
    def bad(self) -> int:
        return self.skipped - self.unrated

    @property
    def summary(self) -> str:
        counts = ", ".join(f"{count:,} {name}" for name, count in self.outcomes.items())
        return f"{count_rows(self.read)} read: {counts}."

    @property
    def changes_anything(self) -> bool:
        rows = self.added or self.updated or self.entities_created
        return bool(rows or self.created or self.relabelled or self.edits_facts)

    @property
    def left_out_as_deleted(self) -> str:
        if not self.deleted_rows:
            return ""
        names = listed([quoted(name) for name in self.deleted_entities])
        return f"Left out, because staff deleted {names}: {count_rows(self.deleted_rows)}."

    def note_deleted(self, count: int, names: Iterable[str]) -> None:
        self.deleted_rows += count
        self.deleted_entities = sorted({*self.deleted_entities, *names})

    def note(self, count: int, message: str) -> None:
        """Add a notice about `count` rows, if there are any."""
        if count:
            self.notices.append(f"{message}: {count_rows(count)}.")


class Problems:
    """Why each bad row is bad. Every row of a huge file may be, so they are kept on disk."""

    def __init__(self) -> None:
        self._store = sqlite3.connect("")
        self._store.execute("CREATE TABLE problem (line INTEGER PRIMARY KEY, message BLOB)")
        self.count = 0

    def add(self, line: int, place: str, column: str | None, cause: Message) -> None:
        where = capfirst(f"{place}, column {quoted(column)}" if column else place)
        message = pickle.dumps((f"{where}: ", cause))  # Several times quicker than JSON.
        self._store.execute("INSERT INTO problem VALUES (?, ?)", (line, message))
        self.count += 1

    def __iter__(self) -> Iterator[tuple[int, Message]]:
        stored = self._store.execute("SELECT line, message FROM problem ORDER BY line")
        return ((line, pickle.loads(message)) for line, message in stored)

    def close(self) -> None:
        self._store.close()


def count_rows(count: int) -> str:
    return f"{count:,} row{'' if count == 1 else 's'}"


def listed(names: list[str], *, most: int = 50) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
