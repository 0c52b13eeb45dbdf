"""Checking what is stored against what it follows from, and mending tallies and merges."""

from collections.abc import Iterator
from typing import cast

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q

from rankings.models import Answer, AnswerTally, Category, Edition, Entity, Review, Tally
from rankings.models.tally import STAR_FIELDS
from rankings.services.catalogue.merging import hand_over_reviews
from rankings.services.publishing.recomputing import wrong_fields
from rankings.services.reviews.tallies import rebuild_tallies
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_change, wait_for_writers
from reviewsite.compiled import Rows


def find_differences(category: Category) -> Iterator[str]:
    """A sentence for each tally, merge and edition that is not what it should be."""
    if _wrong_tallies(category):
        # A review may have come between the two reads, so look again with writers held off.
        with transaction.atomic():
            wait_for_writers(category)
            wrong = _wrong_tallies(category)
        for entity_id, year in wrong:
            name, label = Entity.objects.get(pk=entity_id), category.calendar.label(year)
            yield f"{category}: the {label} tally of {name} differs from its reviews."
    for entity in _merged_with_reviews(category):
        yield f"{category}: {entity} was merged into {entity.merged_into}, but still has reviews."

    for edition in category.all_editions.exclude(status=Edition.Status.REPLACED).order_by("pk"):
        # A live ranking may be gone by the time that its rows are read.
        if (fields := wrong_fields(edition)) and Edition.objects.filter(pk=edition.pk).exists():
            yield f"{edition} does not follow from its inputs: {', '.join(fields)}."


@transaction.atomic
def repair_tallies(category: Category) -> int:
    """Rebuild the wrong tallies from the reviews. Returns how many there were."""
    begin_change(category.pk)
    wrong = _wrong_tallies(category)
    for entity_id, year in wrong:
        rebuild_tallies(entity_id, year)
    if wrong:
        log_action(by=None, action="Rebuilt wrong tallies", target=f"{category}: {len(wrong):,}")
    return len(wrong)


@transaction.atomic
def finish_merges(category: Category) -> int:
    """Move the reviews that merged entities still have. Returns how many entities had some."""
    begin_change(category.pk)
    merged = _merged_with_reviews(category)
    for entity in merged:
        hand_over_reviews(entity, to=cast(Entity, entity.merged_into))
        log_action(by=None, action="Finished a merge", target=entity)
    return len(merged)


def _merged_with_reviews(category: Category) -> list[Entity]:
    has_reviews = Exists(Review.objects.filter(entity=OuterRef("pk")))
    return list(category.entities.filter(has_reviews, merged_into__isnull=False))


def _wrong_tallies(category: Category) -> list[tuple[int, int]]:
    """The entity and year of each, be it of the ratings or of a question's answers."""
    reviews = Review.objects.visible().filter(entity__category=category)
    wrong = _differing(reviews, Tally.objects.filter(entity__category=category))
    if category.questions.exists():
        answers = Answer.objects.filter(review__in=reviews).annotate(
            entity_id=F("review__entity"), year=F("review__year")
        )
        stored = AnswerTally.objects.filter(entity__category=category)
        wrong |= _differing(answers, stored, "question_id")
    return sorted(wrong)


def _differing(ratings: Rows, tallies: Rows, *further_key: str) -> set[tuple[int, int]]:
    counts = {field: Count("rating", filter=Q(rating=n)) for n, field in enumerate(STAR_FIELDS, 1)}
    key = ("entity_id", "year", *further_key)
    counted = ratings.values(*key).annotate(**counts).values_list(*key, *STAR_FIELDS)
    stored = tallies.values_list(*key, *STAR_FIELDS)
    return {row[:2] for row in set(counted.iterator()).symmetric_difference(stored.iterator())}
