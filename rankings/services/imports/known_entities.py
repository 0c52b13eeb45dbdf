"""Finding the entity that a row means."""

from collections import defaultdict
from dataclasses import dataclass

from rankings.models import DeletedEntity, Entity
from rankings.services.imports.identity import digest
from rankings.tables.cells import as_read, name_key
from rankings.tables.errors import BadFile, BadValue, quoted

MAX_NEW_ENTITIES = 500_000
_LISTED_IDS = 5


class UnknownEntity(BadValue):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(slots=True, eq=False)
class Known:
    number: int  # Its place in `KnownEntities.all`.
    external_id: str
    name: str
    pk: int | None = None  # None if it is yet to be created, or was deleted.
    deleted: bool = False


class KnownEntities:
    """A category's entities. The id and name of a merged one lead to the one that was kept."""

    def __init__(self, category_id: int) -> None:
        self.all: list[Known] = []
        self.by_id: dict[str, Known] = {}
        self.by_pk: dict[int, Known] = {}
        self._by_name: defaultdict[str, set[Known]] = defaultdict(set)
        self._new = 0
        stored = Entity.objects.filter(category=category_id)
        for pk, external_id, name in stored.listed().values_list("pk", "external_id", "name"):
            self.by_pk[pk] = self._add(Known(len(self.all), external_id, name, pk))
        merged = stored.exclude(merged_into=None).values_list("merged_into", "external_id", "name")
        for kept_pk, external_id, name in merged:
            if kept := self.by_pk.get(kept_pk or 0):
                self.by_id[external_id] = kept
                self._by_name[name_key(name)].add(kept)
        deleted = DeletedEntity.objects.filter(category=category_id)
        for external_id, name in deleted.values_list("external_id", "name"):
            if external_id not in self.by_id:  # Otherwise staff have added it again.
                self._add(Known(len(self.all), external_id, name, deleted=True))

    def find(self, external_id: str, name: str, *, create: bool) -> Known:
        if not external_id and not name:
            raise UnknownEntity("", "The row names no entity.")
        found = self._with_id(external_id, name) if external_id else self._named(name)
        if found:
            return found
        if not create:
            field, what = ("entity_id", "id") if external_id else ("entity", "name")
            raise UnknownEntity(
                field,
                f"No entity has the {what} {quoted(external_id or name)}. "
                "Import the entities first, or use --create-entities.",
            )
        self._new += 1
        if self._new > MAX_NEW_ENTITIES:
            raise BadFile(f"The file names over {MAX_NEW_ENTITIES:,} new entities. Split it.")
        return self._add(Known(len(self.all), external_id or stable_id(name), name or external_id))

    def _with_id(self, external_id: str, name: str) -> Known | None:
        # Some programs write the id 123 as 123.0.
        found = self.by_id.get(external_id) or self.by_id.get(external_id.removesuffix(".0"))
        if found is None or not name:
            return found
        is_new = found.pk is None and not found.deleted
        if found.name == found.external_id:  # Known only by its id so far.
            if is_new:
                found.name = name
                self._by_name[name_key(name)].add(found)
            return found
        # A name that is merely out of date does no harm. One that points elsewhere does.
        namesakes = self._by_name.get(name_key(name), set())
        if found not in namesakes and (is_new or namesakes):
            raise UnknownEntity(
                "entity",
                f"The id {quoted(external_id)} belongs to {quoted(found.name)}, "
                f"not to {quoted(name)}.",
            )
        return found

    def _named(self, name: str) -> Known | None:
        namesakes = list(self._by_name.get(name_key(name), ()))
        present = [known for known in namesakes if not known.deleted]
        if len(present) > 1:
            ids = [known.external_id for known in present]
            raise UnknownEntity("entity", ambiguous(name, ids, "entity_id"))
        # The id that its name once gave it still finds one that has been renamed.
        return next(iter(present or namesakes), None) or self.by_id.get(stable_id(name))

    def _add(self, known: Known) -> Known:
        self.all.append(known)
        self.by_id[as_read(known.external_id)] = known
        self._by_name[name_key(known.name)].add(known)
        return known


def stable_id(name: str, city: str = "", region: str = "", occurrence: int = 1) -> str:
    """The id of an entity that came without one. The same row gets the same id on any site."""
    return "id-{:016x}".format(
        digest("\0".join([name_key(name), name_key(city), name_key(region), str(occurrence)]))
    )


def ambiguous(name: str, ids: list[str], id_field: str) -> str:
    listed = ", ".join(map(quoted, sorted(ids)[:_LISTED_IDS]))
    more = ", …" if len(ids) > _LISTED_IDS else ""
    return (
        f"{quoted(name)} fits {len(ids)} entities, with the ids {listed}{more}. "
        f"Say which in an {id_field} column."
    )
