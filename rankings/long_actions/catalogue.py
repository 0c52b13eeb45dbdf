"""Deleting and merging what the site lists."""

from django.utils.text import get_text_list

from rankings.long_actions.base import LongAction, Rows
from rankings.models import (
    Category,
    DeletedReview,
    Entity,
    Fact,
    FactValue,
    ListStanding,
    RankedList,
    Review,
)
from rankings.services.catalogue.categories import delete_category
from rankings.services.catalogue.entities import delete_entities
from rankings.services.catalogue.facts import delete_fact
from rankings.services.catalogue.merging import merge_entities
from rankings.services.publishing.lists import delete_list
from rankings.services.site.staff_log import log_actions
from rankings.services.write_lock import take_turns, take_turns_if_several

_MOST_NAMED = 3
_MOST_NUMBERS_AT_ONCE = 20_000  # Nothing depends on such a row, so it goes far quicker.
_NOUNS = {"locked": "lock"}


class _Named(LongAction):
    def title(self) -> str:
        if len(self.ids) > _MOST_NAMED:
            return super().title()
        names = [f"“{row}”" for row in self.rows.order_by("pk")]
        return f"{self.verb} {get_text_list([*names], 'and')}"


class DeleteEntities(_Named):
    model, permission, verb = Entity, "rankings.delete_entity", "Delete"

    def parts(self) -> list[Rows]:
        return [self.rows, Review.objects.filter(entity__in=self.ids)]

    def perform(self) -> str:
        found = list(self.rows.only("name", "category"))
        log_actions(by=self.by, action="Deleted an entity", targets=found)
        delete_entities(self.rows)
        return f"Deleted {self.counted(len(found))}."


class MergeEntities(_Named):
    model, permission, verb = Entity, "rankings.change_entity", "Merge"
    most_at_once = 10_000

    def parts(self) -> list[Rows]:
        return [Review.objects.filter(entity__in=self.ids)]

    def perform(self) -> str:
        # One that has gone meanwhile is then refused, by the service.
        found = self.rows.in_bulk()
        duplicates = {pk: found.get(pk) or Entity(pk=pk) for pk in self.ids}
        keep = duplicates.pop(self.answers["keep"])
        taken = merge_entities(keep=keep, duplicates=duplicates.values(), by=self.by)
        done = f"Merged {self.counted(len(duplicates))} into {keep}."
        keep.refresh_from_db()
        if details := [_NOUNS.get(name, name) for name in taken if name != "closed_since"]:
            done += f" The page took the {get_text_list([*details], 'and')} of a duplicate."
        if "closed_since" in taken:
            state = (keep.closure or keep.category.phrase("open")).lower()
            done += f" {keep} is now {state}, as a duplicate was."
        return done


class DeleteCategories(_Named):
    model, permission, verb = Category, "rankings.delete_category", "Delete"

    def parts(self) -> list[Rows]:
        entities = Entity.objects.filter(category__in=self.ids)
        return [
            entities,
            Review.objects.filter(entity__in=entities),
            FactValue.objects.filter(entity__in=entities),
            DeletedReview.objects.filter(category__in=self.ids),
        ]

    def perform(self) -> str:
        take_turns(self.ids, entities=True)
        found = list(self.rows.order_by("pk"))
        log_actions(by=self.by, action="Deleted a category", targets=found)
        for category in found:
            delete_category(category)
        return f"Deleted {self.counted(len(found))}."


class DeleteFacts(_Named):
    model, permission, verb = Fact, "rankings.delete_fact", "Delete"
    most_at_once = _MOST_NUMBERS_AT_ONCE

    def parts(self) -> list[Rows]:
        return [FactValue.objects.filter(fact__in=self.ids)]

    def perform(self) -> str:
        take_turns_if_several(self.rows)
        found = list(self.rows.order_by("pk"))
        log_actions(by=self.by, action="Deleted a fact", targets=found)
        for fact in found:
            delete_fact(fact)
        return f"Deleted {self.counted(len(found))}."


class DeleteLists(_Named):
    model, permission, verb = RankedList, "rankings.delete_rankedlist", "Delete"
    most_at_once = _MOST_NUMBERS_AT_ONCE

    def parts(self) -> list[Rows]:
        return [ListStanding.objects.filter(edition__ranked_list__in=self.ids)]

    def perform(self) -> str:
        take_turns_if_several(self.rows)
        found = list(self.rows.order_by("pk"))
        for ranked_list in found:
            delete_list(ranked_list, by=self.by)
        return f"Deleted {self.counted(len(found))}."
