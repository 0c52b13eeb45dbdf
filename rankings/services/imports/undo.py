"""Undoing a category's latest import."""

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet

from rankings.models import Claim, Drive, Edition, Entity, FactValue, Import, Review, Screening
from rankings.queries.publishing.drift import among_drifted
from rankings.services.batches import in_batches, step_by_step
from rankings.services.bulk import bulk_writing
from rankings.services.cascade import delete_rows
from rankings.services.catalogue.relations import drop_unused_relations
from rankings.services.imports.entities.writing import edited_since, update_entities
from rankings.services.imports.facts.undo import revert_facts
from rankings.services.imports.reviews.answers import revert_answers
from rankings.services.imports.reviews.questions import revert_questions
from rankings.services.imports.reviews.writing import revert_updates
from rankings.services.locks import hold_lock, import_lock_name
from rankings.services.moderation.notices import long_transaction
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.deletion import ready_to_delete
from rankings.services.reviews.tallies import count_out
from rankings.services.reviews.tombstones import remember_deleted_reviews
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_change
from rankings.tables.errors import quoted
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal


def later_imports(record: Import) -> QuerySet[Import]:
    """Those that may build on this one, and so must be undone first. The latest comes first."""
    later = Q(loaded_at__gt=record.loaded_at) | Q(loaded_at=record.loaded_at, pk__gt=record.pk)
    return record.category.imports.in_effect().filter(later, changed_anything=True).reverse()


def check_undoable(record: Import) -> None:
    if not Import.objects.in_effect().filter(pk=record.pk, changed_anything=True).exists():
        raise Refusal("This import has changed nothing that could be undone.")
    if latest := later_imports(record).first():
        raise Refusal(
            "Only the latest import that changed a category can be undone. "
            f"Undo {quoted(latest.file_name)} first."
        )


def editions_to_correct(*records: Import) -> list[Edition]:
    """Those that were published with these undone imports, and differ from what is left."""
    pks = [pk for record in records for pk in record.report.get("editions", ())]
    return among_drifted(Edition.objects.filter(pk__in=pks)) if pks else []


def undo_import(record: Import, *, by: User | None) -> None:
    """Remove what it added and restore what it changed.

    Published editions stay as they are. So does what staff have edited since, which the import's
    report then lists.
    """
    category = record.category
    with (
        hold_lock(import_lock_name(category.slug)),
        bulk_writing(record.report["added"] + record.report["updated"]),
        long_transaction(),
    ):
        check_undoable(record)
        begin_change(category.pk, entities=True)
        revert_updates(record)
        revert_answers(record)
        _remove_reviews(record)
        drop_unused_relations(category)
        record.report["kept_edits"] = [
            *revert_questions(record),
            *revert_facts(record),
            *_revert_entities(record),
        ]
        record.report["editions"] = list(_published_with(record).values_list("pk", flat=True))
        record.save(update_fields=["report"])
        # Later imports changed nothing because of this one, so they must not count as loaded.
        since = category.imports.in_effect().filter(loaded_at__gte=record.loaded_at)
        since.filter(Q(pk=record.pk) | Q(changed_anything=False)).update(state=Import.State.UNDONE)
        log_action(by=by, action="Undid an import", target=record)
    refresh_live(category)


def _published_with(record: Import) -> QuerySet[Edition]:
    since = record.category.all_editions.published().filter(published_at__gte=record.loaded_at)
    if record.kind == Import.Kind.FACTS:
        return since.exclude(ranked_list=None)
    return since.from_ratings() if record.kind == Import.Kind.REVIEWS else since


def _remove_reviews(record: Import) -> None:
    reviews = Review.objects.filter(imported_by=record)
    # No index finds them. Without these bounds, each statement would read every review of the site.
    ids = reviews.aggregate(first=Min("pk", default=0), last=Max("pk", default=0))
    reviews = reviews.filter(pk__range=(ids["first"], ids["last"]))
    count_out(reviews)
    for batch in ready_to_delete(in_batches(reviews)):
        Screening.objects.filter(review__in=batch).delete()
        # Only those that staff hid get a tombstone. The others may come again, in a mended file.
        remember_deleted_reviews(batch.exclude(status=Review.Status.VISIBLE))
        delete_rows(batch)


def _revert_entities(record: Import) -> list[str]:
    """Returns the later edits that were kept, in words."""
    changes, restored, kept = record.entity_changes, {}, {}
    for change in changes.select_related("entity").iterator():
        edited = edited_since(change)
        if change.previous is not None:
            edited = [name for name in edited if name in change.previous]
            left_alone = [*edited, *record.category.unused_levels]
            restored[change.entity_id] = {
                name: old for name, old in change.previous.items() if name not in left_alone
            }
        if edited:
            labels = (str(getattr(Entity, name).field.verbose_name) for name in edited)
            kept[change.pk] = f"{quoted(change.entity.name)} ({', '.join(labels)})"
    update_entities(restored)

    unedited = changes.filter(previous__isnull=True).exclude(pk__in=kept)
    unused = Entity.objects.filter(pk__in=unedited.values("entity")).exclude(
        Exists(Review.objects.filter(entity=OuterRef("pk")))
        | Exists(Drive.objects.filter(entity=OuterRef("pk")))
        | Exists(Claim.objects.open().filter(entity=OuterRef("pk")))
        | Exists(FactValue.objects.filter(entity=OuterRef("pk")))
        | Exists(Entity.objects.filter(merged_into=OuterRef("pk")))
        | Q(merged_into__isnull=False)
    )
    for batch in step_by_step(in_batches(unused), "Deleting entities"):
        delete_rows(batch)
    changes.all().delete()
    return sorted(kept.values())
