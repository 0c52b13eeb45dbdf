"""Making one entity of duplicates."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import BigIntegerField, Case, Expression, F, Q, When, Window
from django.db.models.functions import Cast, Coalesce, Random, RowNumber

from rankings.folding import fold
from rankings.models import Claim, Entity, EntityEdit, Notice, Review, Screening
from rankings.models.entity import entities_version
from rankings.services.batches import in_batches, step_by_step
from rankings.services.catalogue.fact_values import hand_over_values
from rankings.services.representatives.claim_merging import hand_over_claims
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.reviews.deletion import delete_reviews
from rankings.services.reviews.tallies import move_tallies
from rankings.services.site.staff_log import InCategory, log_action
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import NotAllowed, Refusal

_PLACE = ("city", "region")
_DETAILS = (*_PLACE, "website", "description", "locked")
_NEW_KEY = Cast(Random() * 2.0**62, BigIntegerField())


@transaction.atomic
def merge_entities(*, keep: Entity, duplicates: Iterable[Entity], by: User | None) -> list[str]:
    """Move the duplicates' reviews and facts to `keep`. Returns the fields that it took from them.

    A duplicate stays as a redirect, and as a name in the editions that were published with it.
    """
    ids = {entity.pk for entity in duplicates} - {keep.pk}
    if not ids:
        raise Refusal("Choose at least two entities to merge.")
    begin_change(keep.category_id, entities=True)
    others = Entity.objects.listed().order_by("pk").in_bulk([keep.pk, *ids])
    if len(others) <= len(ids):
        raise Refusal("One of these entities has been merged or deleted already.")
    if any(entity.category_id != keep.category_id for entity in others.values()):
        raise Refusal("Only entities of one category can be merged.")
    check_impartial(by, list(others))
    if by and not by.is_superuser and _could_unmask(others):
        raise NotAllowed(
            "Only a superuser can merge these. Whoever reviewed two of them keeps one review,"
            " whoever claimed one keeps none, and that could show who wrote an anonymous one."
        )

    keep, taken = others.pop(keep.pk), []
    for duplicate in others.values():
        taken += _take_details(keep, duplicate)
        for name in (duplicate.name, *duplicate.other_names):
            keep.keep_name(name, external_id=duplicate.external_id)
        hand_over_reviews(duplicate, to=keep)
        hand_over_values(duplicate, to=keep)
        hand_over_claims(duplicate, to=keep)
        redirects = Entity.objects.filter(Q(pk=duplicate.pk) | Q(merged_into=duplicate))
        redirects.update(merged_into=keep, version=entities_version(keep.category_id))
        Notice.objects.filter(entity=duplicate).update(entity=keep)
        target = f"{duplicate} ({duplicate.external_id}) into {keep} ({keep.external_id})"
        log_action(by=by, action="Merged an entity", target=InCategory(target, keep.category_id))
    keep.save()
    return list(dict.fromkeys(taken))


def hand_over_reviews(duplicate: Entity, *, to: Entity) -> None:
    """The caller has begun the category's change."""
    _count_each_person_once(to, duplicate)
    moving = Review.objects.filter(entity=duplicate)
    moving.filter(key__in=to.reviews.values("key")).update(key=_NEW_KEY)
    for batch in step_by_step(in_batches(moving), "Moving reviews"):
        batch.update(entity=to)
    move_tallies(duplicate.pk, to=to.pk)
    Screening.objects.filter(entity=duplicate).update(entity=to)
    duplicate.drives.update(entity=to)


def _could_unmask(entity_ids: Collection[int]) -> bool:
    """This ignores who wrote what, or the refusal would show that two reviews have one author."""
    written_here = Review.objects.filter(entity__in=entity_ids, user__isnull=False)
    claims = Claim.objects.open().filter(entity__in=entity_ids)
    involved = written_here.values("entity").union(claims.values("entity"))
    return written_here.filter(anonymous=True).exists() and involved.count() > 1


def _take_details(keep: Entity, duplicate: Entity) -> list[str]:
    """Give `keep` what only the duplicate has, and name those fields."""
    blank = [name for name in _DETAILS if not getattr(keep, name)]
    places = [(getattr(keep, name), getattr(duplicate, name)) for name in _PLACE]
    if any(kept and other and fold(kept) != fold(other) for kept, other in places):
        blank = [name for name in blank if name not in _PLACE]  # Do not mix two places.
    values = {name: getattr(duplicate, name) for name in blank}
    # It is ranked for as long as either was.
    years = [keep.closed_since, duplicate.closed_since]
    values["closed_since"] = None if None in years else max(filter(None, years))
    taken = [name for name, value in values.items() if getattr(keep, name) != value]
    for name in taken:
        setattr(keep, name, values[name])
        if name in EntityEdit.Field.values:
            setattr(keep, f"{name}_is_theirs", getattr(duplicate, f"{name}_is_theirs"))
    return taken


def _count_each_person_once(keep: Entity, duplicate: Entity) -> None:
    """Of a person's two reviews, keep the one that is shown, or will be after a suspension.

    Of two alike, keep the later.
    """
    known = Review.objects.filter(
        Q(user__isnull=False) | Q(reviewer__isnull=False), entity__in=[keep, duplicate]
    )
    best_first: list[Expression] = [
        Case(
            When(status=Review.Status.VISIBLE, then=0),
            When(screening__with_account=True, screening__hold="", then=1),
            default=2,
        ),
        Coalesce("edited_at", "written_at").desc(),
        F("pk").desc(),
    ]
    place = Window(RowNumber(), partition_by=[F("user"), F("reviewer")], order_by=best_first)
    extra = known.annotate(place=place).filter(place__gt=1)
    for batch in step_by_step(in_batches(extra), "Keeping one review for each person"):
        delete_reviews(batch, telling=Notice.Kind.MERGED)
