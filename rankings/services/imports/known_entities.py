"""Finding the entity that a row means."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rankings.models import DeletedEntity, Entity, Import
from rankings.scoring.stars import Ints
from rankings.services.file_fields import REVIEW_FIELDS
from rankings.services.imports.entities.writing import add_entities
from rankings.services.imports.near_matches import NearMatches, several_respellings
from rankings.services.imports.places import Place, Places
from rankings.services.imports.qualifiers import ask_unless_chosen, qualified
from rankings.services.imports.run import BadRows, Batch, ImportRun
from rankings.services.reviews.identity import digest
from rankings.services.reviews.tombstones import deleted_entities
from rankings.tables.cells import REMEMBERED_CELLS, as_read, name_key, other_spelling
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import Message, use
from reviewsite.refusals import Refusal

MAX_NEW_ENTITIES = 500_000
_LISTED_IDS = 5


@dataclass(slots=True, eq=False)
class KnownEntity:
    number: int  # Its place in `KnownEntities.all`.
    external_id: str
    name: str
    pk: int | None = None  # None if it is yet to be created, or was deleted.
    deleted: bool = False

    @property
    def is_new(self) -> bool:
        return self.pk is None and not self.deleted


class KnownEntities:
    """A category's entities. The id and name of a merged one lead to the one that was kept."""

    def __init__(self, run: ImportRun) -> None:
        self._run = run
        self.places: Places[KnownEntity] = Places(run)
        self.all: list[KnownEntity] = []
        self.by_id: dict[str, KnownEntity] = {}  # Each id as it is read from a file.
        self.by_pk: dict[int, KnownEntity] = {}
        self._by_name: defaultdict[str, set[KnownEntity]] = defaultdict(set)
        self._new_count = 0
        self._stored_names: list[str] = []
        self.near = NearMatches(run, self._stored_names)
        self._advice = lru_cache(REMEMBERED_CELLS)(self._advise)
        self._find = lru_cache(REMEMBERED_CELLS)(self.find)
        fields = "external_id", "name", "city", "region"
        stored = Entity.objects.filter(category=run.category_id)
        for pk, external_id, name, city, region in stored.listed().values_list("pk", *fields):
            self.by_pk[pk] = self._add(external_id, name, (city, region), pk)
        merged = stored.exclude(merged_into=None).values_list("merged_into", *fields)
        self.has_merged = bool(merged)
        for kept_pk, external_id, name, city, region in merged:
            if kept := self.by_pk.get(kept_pk or 0):
                self.by_id[as_read(external_id)] = kept
                self._index_name(kept, name, (city, region))
        deleted = DeletedEntity.objects.filter(category=run.category_id)
        for external_id, name, city, region in deleted.values_list(*fields):
            if as_read(external_id) not in self.by_id:  # Otherwise staff have added it again.
                self._add(external_id, name, (city, region), deleted=True)

    def find_all(self, batch: Batch) -> Batch:
        """The rows whose entity is found, with its number as "entity_number". The rest are bad."""
        bad: BadRows = {}
        numbers = batch["entity_number"] = []
        named = [batch[field] for field in ("entity_id", "entity", "city", "region")]
        if self._run.has("qualifier"):
            named.append(batch["qualifier"])
        for line, entity in zip(batch["line"], zip(*named, strict=True), strict=True):
            try:
                numbers.append(self._find(*entity).number)
            except BadValue as error:
                field = error.field or ("entity_id" if self._run.has("entity_id") else "entity")
                bad[line] = field, error.message
                numbers.append(None)
        return self._run.without(batch, bad)

    def pks(self) -> Ints:
        """The primary key of each entity by its number, or 0 if it is not stored."""
        return np.array([entity.pk or 0 for entity in self.all], dtype=np.int64)

    def create(self, record: Import, new: list[KnownEntity]) -> Ints:
        """Store these new or deleted entities. Returns `pks` with theirs."""
        listed = record.category.entities.listed().values_list("pk", flat=True)
        if not self.by_pk.keys() <= set(listed):
            raise Refusal("An entity was deleted or merged while the file was read. Try again.")
        deleted = deleted_entities(record.category_id)
        created = [deleted[e.external_id] if e.deleted else self._unsaved(e) for e in new]
        pks = self.pks()
        pks[[entity.number for entity in new]] = add_entities(record, created)
        return pks

    def _unsaved(self, new: KnownEntity) -> Entity:
        city, region = self.places.of(new)
        return Entity(external_id=new.external_id, name=new.name, city=city, region=region)

    def find(
        self, external_id: str, name: str, city: str, region: str, qualifier: str = ""
    ) -> KnownEntity:
        if not external_id and not name:
            raise BadValue("The row names no entity.")
        bare = name
        if qualifier:
            [name] = REVIEW_FIELDS["entity"].parse([qualified(name, qualifier)])
        place = self.places.stated((city, region)) if external_id else (city, region)
        if external_id:
            found = self._with_id(external_id, name, place)
        else:
            found = self._named(name, place) or self._respelled(name, place)
        if found:
            return found
        if name != bare and not external_id and self._is_stored(bare):
            ask_unless_chosen(self._run, bare, name)
        if not self._run.options.create_entities:
            field, what = ("entity_id", "id") if external_id else ("entity", "name")
            where = "" if external_id else ", ".join(filter(None, self.places.stated(place)))
            raise BadValue(
                f"No entity has the {what} {quoted(external_id or name)}"
                f"{f' in {quoted(where)}' if where else ''}. ",
                self._advice(name, has_id=bool(external_id)),
                field=field,
            )
        self._new_count += 1
        if self._new_count > MAX_NEW_ENTITIES:
            raise BadFile(f"The file names over {MAX_NEW_ENTITIES:,} new entities. Split it.")
        if external_id.endswith(".0") and self._run.has_whole_numbers("entity_id"):
            external_id = other_spelling(external_id)
        new = self._add(external_id or stable_id(name, *place), name or external_id, place)
        if not external_id:
            self.places.settle(new, name, place, is_new=True)
        return new

    def _is_stored(self, name: str) -> bool:
        namesakes = self._by_name.get(name_key(name), ())
        return not all(entity.is_new for entity in namesakes) or bool(self.near.spellings(name))

    def _with_id(self, external_id: str, name: str, place: Place) -> KnownEntity | None:
        found = self.by_id.get(external_id) or self._with_other_spelling(external_id)
        if found is None or not name:
            return found
        if found.name == found.external_id:  # Known only by its id so far.
            if found.is_new:
                found.name = name
                self._index_name(found, name, place)
            return found
        # The row may have an old name for it, but not the name of another entity.
        namesakes = self._by_name.get(name_key(name), set())
        if found not in namesakes and (found.is_new or namesakes):
            raise BadValue(
                f"The id {quoted(external_id)} belongs to {quoted(found.name)}, "
                f"not to {quoted(name)}.",
                field="entity",
            )
        return found

    def _with_other_spelling(self, external_id: str) -> KnownEntity | None:
        """Some programs write the id 123 as 123.0."""
        found = self.by_id.get(other_spelling(external_id))
        if found and (external_id.endswith(".0") or self._run.has_whole_numbers("entity_id")):
            return found
        return None

    def _named(self, name: str, place: Place) -> KnownEntity | None:
        namesakes = self._by_name.get(name_key(name), set())
        # An id that was made from this name and place finds its entity after a rename or a move.
        as_created = self.by_id.get(stable_id(name, *place)) if any(place) else None
        if as_created and not self.places.has_one_at(namesakes, name, place):
            return as_created
        fitting = self.places.narrow(namesakes, name, place)
        present = [entity for entity in fitting if not entity.deleted]
        if len(present) > 1:
            ids = [entity.external_id for entity in present]
            raise BadValue(ambiguous(name, ids, "entity_id"), field="entity")
        if found := next(iter(present or fitting), None):
            self.places.settle(found, name, place, is_new=found.is_new)
        return found or (None if namesakes else self.by_id.get(stable_id(name)))

    def _respelled(self, name: str, place: Place) -> KnownEntity | None:
        """The stored entity whose name differs only by accents or punctuation, or was chosen."""
        fitting = {
            entity: spelling
            for spelling in self.near.spellings(name)
            for entity in self.places.narrow(self._by_name[name_key(spelling)], spelling, place)
            if not entity.is_new
        }
        present = {entity: spelling for entity, spelling in fitting.items() if not entity.deleted}
        spellings = sorted(set((present or fitting).values()))
        if len(present) > 1 and len(spellings) > 1:
            raise BadValue(several_respellings(name, spellings), field="entity")
        if not spellings:
            return None
        found = self._named(spellings[0], place)
        self.near.taken[name] = spellings[0]
        return found

    def _advise(self, name: str, *, has_id: bool) -> Message:
        """What to do about a row whose entity is not found."""
        known = [name] if name_key(name) in self._by_name else self.near.names.respellings(name)
        if has_id and known:
            return (
                f"But one is called {quoted(known[0])}. To go by names alone, ",
                [use("mapping", "", field="entity_id"), ". If it is another, add that first."],
            )
        return self.near.advice(name)

    def _add(
        self,
        external_id: str,
        name: str,
        place: Place,
        pk: int | None = None,
        deleted: bool = False,
    ) -> KnownEntity:
        entity = KnownEntity(len(self.all), external_id, name, pk, deleted)
        self.all.append(entity)
        self.by_id[as_read(external_id)] = entity
        self._index_name(entity, name, place)
        return entity

    def _index_name(self, entity: KnownEntity, name: str, place: Place) -> None:
        self._by_name[name_key(name)].add(entity)
        if not entity.is_new:
            self._stored_names.append(name)
        self.places.add(entity, name, place)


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
