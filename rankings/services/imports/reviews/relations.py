"""The relations in a file of reviews: how each reviewer knows what they review."""

from functools import cached_property

from rankings.models import Category, Import
from rankings.models.relation import (
    LONGEST_RELATION,
    MOST_RELATIONS,
    Relation,
    relation_key,
    split_line,
)
from rankings.services.catalogue.relations import add_relations, take_labels
from rankings.services.file_fields import EXPORTED_REVIEWS
from rankings.services.imports.report import listed
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import means_no_value
from rankings.tables.errors import quoted

_MOST_NEW = 10  # More are answers in people's own words, which might tell who they are.
_NAMED = 10  # In a notice.


class FileRelations:
    def __init__(self, run: ImportRun) -> None:
        self._run = run
        category = Category.objects.filter(pk=run.category_id).first() or Category()
        self._known = category.relations
        by_label = {relation_key(each.label): each for each in self._known.values()}
        self._is_export = run.table.header[: len(EXPORTED_REVIEWS)] == EXPORTED_REVIEWS
        self._called = by_label | self._known  # An export has keys, so those come first.
        self._is_blank = means_no_value(run.options.missing)
        self._labels: dict[str, str] = {}  # Those that an export gives beside their keys.
        self._met: dict[str, Relation] = {}
        self._left_out: dict[str, None] = {}  # The first few, in order.

    def parse(self, cell: str) -> str:
        """From a label or key in any case to the key. Empty if the review is to have none."""
        if self._is_blank(cell):
            return ""
        cell = self._without_label(cell)
        key = relation_key(cell)
        if relation := self._called.get(key) or (_may_be_label(cell) and self._new.get(key)):
            return self._met.setdefault(relation.key, relation).key
        if len(self._left_out) <= _NAMED:
            self._left_out[quoted(cell.strip())] = None
        return ""

    def notices(self, *, writes: bool) -> list[str]:
        notices = []
        new = [quoted(each.label) for key, each in self._met.items() if key not in self._known]
        if new and writes:
            notices.append(
                f"New relations: {listed(new)}. These reviews show them, but the review form does"
                " not offer them until you list them on the category's page in the admin."
            )
        if names := list(self._left_out):
            notices.append(
                f"Unknown relations were left out of their reviews: {', '.join(names[:_NAMED])}"
                f"{' and more' if names[_NAMED:] else ''}. To load some, list them on the"
                " category's page in the admin, and import this file again."
            )
        return notices

    def save(self, record: Import) -> None:
        add_relations(record.category, self._met.values())
        if self._labels and not self._run.category_id:  # No one has chosen its own yet.
            take_labels(record.category, self._labels)

    def _without_label(self, cell: str) -> str:
        label, key = split_line(cell) if self._is_export else (cell, None)
        if not (key and _may_be_label(label)):
            return cell
        self._labels.setdefault(relation_key(key), " ".join(label.split()))
        return key

    @cached_property
    def _new(self) -> dict[str, Relation]:
        """The column's unknown values, if they are few. It is read when the first one is met."""
        table, new = self._run.table, dict[str, Relation]()
        room = MOST_RELATIONS - len(self._known)
        if not self._is_export:
            room = min(room, _MOST_NEW)
        seen: set[str] = set()
        for cell in (self._without_label(cell) for _, cell in table.cells("relation")):
            if cell not in seen and _may_be_label(cell) and not self._is_blank(cell):
                seen.add(cell)
                if (key := relation_key(cell)) not in self._called:
                    label = self._labels.get(key) or Relation.written_as(cell).label
                    new.setdefault(key, Relation(key, label))
                if len(new) > room:
                    return {}
        return new


def _may_be_label(cell: str) -> bool:
    text = " ".join(cell.split())
    is_plain = text.isprintable() and "@" not in text and any(map(str.isalpha, text))
    return is_plain and len(text) <= LONGEST_RELATION
