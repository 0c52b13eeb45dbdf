"""Drives as their askers and moderators see them. Numbers come only from `revealed`."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Sum

from rankings.models import Drive, Entity, Review
from rankings.models.drive import DriveQuerySet
from rankings.queries.representatives.representatives import barred_for, open_claim, represents
from reviewsite.accounts.models import User


@dataclass(frozen=True)
class Turnout:
    """A drive's visible reviews, beside the other visible reviews of its entity."""

    count: int
    mean: float
    other_count: int
    other_mean: float | None


def may_share(user: User, entity: Entity) -> bool:
    """Whether they may ask for its shared links, see them and end them."""
    return (user.is_staff and user.has_perm("rankings.add_drive")) or represents(user, entity)


def may_end(user: User, drive: Drive) -> bool:
    """Of one that they may see. A claimant ends only shared links that a claimant asked for."""
    asker = drive.asked_by if drive.kind == Drive.Kind.SHARED else None
    is_theirs = asker and open_claim(asker, drive.entity) and open_claim(user, drive.entity)
    return bool(is_theirs) or not barred_for(user).filter(pk=drive.entity_id).exists()


def shared_links() -> DriveQuerySet:
    return Drive.objects.filter(kind=Drive.Kind.SHARED).select_related("entity")


def personal_drives() -> DriveQuerySet:
    drives = Drive.objects.filter(kind=Drive.Kind.PERSONAL).order_by("-pk")
    return drives.select_related("mailing", "entity", "asked_by")


def waiting_links(viewer: User) -> DriveQuerySet:
    links = shared_links().waiting().exclude(entity__in=barred_for(viewer))
    return links.select_related("asked_by").order_by("pk")


def begun_drives(viewer: User) -> DriveQuerySet:
    """Of both kinds, the newest first."""
    begun = Drive.objects.filter(state__in=[Drive.State.OPEN, Drive.State.ENDED])
    return begun.exclude(entity__in=barred_for(viewer)).select_related("entity").order_by("-pk")


def with_turnouts(drives: Iterable[Drive]) -> list[tuple[Drive, Turnout | None]]:
    drives = list(drives)
    revealed = list(Drive.objects.filter(pk__in=[drive.pk for drive in drives]).revealed())
    reviews = Review.objects.visible().filter(entity__in={drive.entity_id for drive in revealed})
    sums = reviews.values_list("entity").annotate(count=Count("pk"), total=Sum("rating"))
    of_entity = {entity: (count, total) for entity, count, total in sums}
    turnouts = {}
    for drive in revealed:
        count, total = of_entity.get(drive.entity_id, (0, 0))
        others = max(count - drive.count, 0)  # Some may have been hidden between the two queries.
        other_mean = (total - drive.count * drive.mean) / others if others else None
        turnouts[drive.pk] = Turnout(drive.count, drive.mean, others, other_mean)
    return [(drive, turnouts.get(drive.pk)) for drive in drives]
