"""Making one entity of duplicates."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from rankings.models import Entity, Notice, Review, Screening
from rankings.models.review import new_review_key
from rankings.services.audit import log_action
from rankings.services.changes import begin_change
from rankings.services.deletion import delete_reviews
from rankings.services.screening import in_batches
from rankings.services.tallies import recounting
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


@transaction.atomic
def merge_entities(*, keep: Entity, duplicates: Iterable[Entity], by: User | None) -> None:
    """Move the duplicates' reviews to `keep`.

    A duplicate stays as a redirect, and as a name in the editions that were published with it.
    """
    others = {entity.pk: entity for entity in duplicates if entity.pk != keep.pk}
    if not others:
        raise Refusal("Choose at least two entities to merge.")
    if any(entity.category_id != keep.category_id for entity in others.values()):
        raise Refusal("Only entities of one category can be merged.")
    begin_change(keep.category_id, entities=True)
    if Entity.objects.listed().filter(pk__in=[keep.pk, *others]).count() <= len(others):
        raise Refusal("One of these entities has been merged or deleted already.")
    for duplicate in others.values():
        _count_each_person_once(keep, duplicate)
        _move_reviews(keep, duplicate)
        redirects = Entity.objects.filter(Q(pk=duplicate.pk) | Q(merged_into=duplicate))
        redirects.update(merged_into=keep)
        target = f"{duplicate} ({duplicate.external_id}) into {keep} ({keep.external_id})"
        log_action(by=by, action="Merged an entity", target=target)


def _count_each_person_once(keep: Entity, duplicate: Entity) -> None:
    """Of a person's two reviews, keep the one that is shown; of two such, the later."""
    both = Review.objects.filter(entity__in=[keep, duplicate])
    known = both.filter(Q(user__isnull=False) | Q(reviewer__isnull=False))
    fields = ("pk", "user", "reviewer", "status", "written_at", "edited_at")
    best_first = sorted(
        known.values_list(*fields, named=True),
        key=lambda row: (
            row.status == Review.Status.VISIBLE,
            row.edited_at or row.written_at,
            row.pk,
        ),
        reverse=True,
    )
    kept = {(row.user, row.reviewer): row.pk for row in reversed(best_first)}
    extra = [row.pk for row in best_first if kept[row.user, row.reviewer] != row.pk]
    for batch in in_batches(extra):
        delete_reviews(batch, telling=Notice.Kind.MERGED)


def _move_reviews(keep: Entity, duplicate: Entity) -> None:
    moving = Review.objects.filter(entity=duplicate)
    for pk in moving.filter(key__in=keep.reviews.values("key")).values_list("pk", flat=True):
        moving.filter(pk=pk).update(key=new_review_key())
    with recounting(Review.objects.filter(entity__in=[keep, duplicate])):
        moving.update(entity=keep)
    Screening.objects.filter(entity=duplicate).update(entity=keep)
