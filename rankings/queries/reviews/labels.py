"""The labels of invited reviews. Only a drive that is `revealed` gives one."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Prefetch

from rankings.models import Drive, Entity, Review
from rankings.models.drive import LABEL_OF_KIND, DriveQuerySet
from rankings.models.review import ReviewQuerySet
from reviewsite.compiled import Rows, compiled_once

# For `prefetch_related`: one query then finds every review's `label`.
LABELS: Any = Prefetch("drive", Drive.objects.revealed(), to_attr="revealed_drive")

_KIND_OF_LABEL: dict[str, str] = {label: kind for kind, label in LABEL_OF_KIND.items()}


def load_labels(reviews: Iterable[Review]) -> None:
    """Like `LABELS`, for the busiest lists: it takes no query where none is invited."""
    invited = [review for review in reviews if review.drive_id]
    drives = revealed_drives({review.drive_id for review in invited})
    for review in invited:
        review.revealed_drive = drives.get(review.drive_id)


def revealed_drives(ids: Collection[int | None]) -> dict[int | None, Drive]:
    return {drive.pk: drive for drive in _revealed(ids)}


@compiled_once
def _revealed(ids: Collection[int | None]) -> Rows:
    return Drive.objects.filter(pk__in=ids).revealed()


def labelled(reviews: ReviewQuerySet, entity: Entity, label: str) -> ReviewQuerySet:
    """Those of an entity's reviews that show this label."""
    drives = Drive.objects.filter(entity=entity, kind=_KIND_OF_LABEL[label]).revealed()
    return reviews.filter(drive__in=drives.values("pk"))


def labels_by_drive(drives: DriveQuerySet) -> dict[int, str]:
    return {drive.pk: drive.label.value for drive in drives.revealed()}
