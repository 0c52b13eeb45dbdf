"""Locking, closing, merging and deleting entities."""

from typing import Any, cast

from django import forms
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.admin.base import staff_member
from rankings.forms.numbers import YearField
from rankings.long_actions.catalogue import DeleteEntities, MergeEntities
from rankings.models import Category, Entity
from rankings.models.entity import EntityQuerySet
from rankings.models.tally import REVIEW_COUNT, Tally
from rankings.services.catalogue.entities import set_closed_since, set_locked
from rankings.years import FIRST_YEAR, LAST_YEAR, Calendar
from reviewsite.refusals import Refusal

_MOST_MERGED = 20

COUNTED_TALLIES = Prefetch("tallies", Tally.objects.annotate(reviews=REVIEW_COUNT))


def count_of_reviews(entity: Any) -> int:
    """Of an entity that was read with `COUNTED_TALLIES`."""
    return sum(tally.reviews for tally in entity.tallies.all())


def _describe(entity: Entity) -> str:
    facts = [entity.place, f"id {entity.external_id}", f"reviews: {count_of_reviews(entity):,}"]
    if entity.closed_since:
        facts.append(entity.closure.lower())
    return f"{entity} ({'; '.join(filter(None, facts))})"


def _calendar_of(entities: QuerySet[Entity]) -> Calendar:
    months = entities.order_by().values_list("category__year_starts", flat=True).distinct()
    if len(months) != 1:
        raise Refusal("Their years start in different months. Select one category at a time.")
    return Calendar(months[0])


def _phrase(entities: QuerySet[Entity], name: str, **values: object) -> str:
    """In the words for people, if they all are."""
    are_people = not entities.filter(category__are_people=False).exists()
    return Category(are_people=are_people).phrase(name, **values).strip()


class CloseForm(ActionForm):
    year = YearField(min_value=FIRST_YEAR, max_value=LAST_YEAR)

    def fit(self, selection: QuerySet[Any]) -> None:
        self.fields["year"].label = _phrase(selection, "closed_since", year="")
        calendar = _calendar_of(selection)
        cast(YearField, self.fields["year"]).follow(calendar).initial = calendar.current_year


class MergeForm(ActionForm):
    keep = forms.ModelChoiceField(
        Entity.objects.none(), widget=forms.RadioSelect, label="The one to keep"
    )

    def fit(self, selection: QuerySet[Entity]) -> None:
        if not 2 <= selection.count() <= _MOST_MERGED:
            raise Refusal(f"Select from 2 to {_MOST_MERGED} duplicates to merge.")
        field: Any = self.fields["keep"]
        field.queryset = selection.prefetch_related(COUNTED_TALLIES).order_by("pk")
        field.label_from_instance = _describe
        field.initial = max(field.queryset, key=count_of_reviews)

    def clean_keep(self) -> int:
        return int(self.cleaned_data["keep"].pk)


class EntityActions(ActionAdmin[Entity]):
    actions = ["lock", "unlock", "close", "reopen", "merge", "delete_selected"]

    def describe(self, obj: Entity) -> str:
        return _describe(obj)

    @Confirmed("Lock", "They will take no new reviews and no edits.", permission="change")
    def lock(self, request: HttpRequest, selection: EntityQuerySet) -> str:
        changed = set_locked(entities=selection, locked=True, by=staff_member(request))
        return f"Locked {self.counted(changed)}."

    @Confirmed("Unlock", "They will take reviews again.", permission="change")
    def unlock(self, request: HttpRequest, selection: EntityQuerySet) -> str:
        changed = set_locked(entities=selection, locked=False, by=staff_member(request))
        return f"Unlocked {self.counted(changed)}."

    @Confirmed(
        "Mark as closed or inactive",
        "They keep their pages, and are out of the ranking from that year on."
        " Published editions stay as they are.",
        permission="change",
        form=CloseForm,
    )
    def close(self, request: HttpRequest, selection: EntityQuerySet, year: int) -> str:
        state = _phrase(selection, "closed_since", year=_calendar_of(selection).label(year))
        changed = set_closed_since(entities=selection, year=year, by=staff_member(request))
        return f"Marked {self.counted(changed)} as {state.lower()}."

    @Confirmed("Mark as open or active", "They return to the live ranking.", permission="change")
    def reopen(self, request: HttpRequest, selection: EntityQuerySet) -> str:
        state = _phrase(selection, "open")
        changed = set_closed_since(entities=selection, year=None, by=staff_member(request))
        return f"Marked {self.counted(changed)} as {state.lower()}."

    merge = Confirmed(
        "Merge duplicates",
        "The reviews move to the one that you keep, and the other addresses redirect to it."
        " That page takes the details and facts that only the others have, and is closed or"
        " inactive only if all are. Representatives move too. Whoever reviewed several keeps one"
        " review, and whoever claimed one keeps none. If a review that goes was anonymous, that can"
        " show who wrote it. Published editions stay as they are. This cannot be undone.",
        permission="change",
        form=MergeForm,
        destructive=True,
    ).starting(MergeEntities)

    delete_selected = Confirmed(
        "Delete",
        "They go for good, with all their reviews. Published editions keep their numbers, under"
        " the name “Removed”. To keep the pages and reviews, mark them as closed or inactive.",
        permission="delete",
        destructive=True,
    ).starting(DeleteEntities)
