"""A member suggests corrections of an entity, and staff make or decline each."""

from collections.abc import Sequence
from copy import copy

from django.db import transaction
from django.utils.translation import gettext as _

from rankings.models import Correction, Entity, Notice
from rankings.queries.catalogue.corrections import current_value
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.fact_values import Value, checked_value, set_values
from rankings.services.catalogue.rereading import reread
from rankings.services.locks import lock_category
from rankings.services.moderation.notices import tell_person
from rankings.services.people.holding import begin_posting
from rankings.services.people.who_may_post import check_may_post
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import log_action
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import wait_for_writers
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal


def suggest_corrections(*, user: User, entity: Entity, corrections: Sequence[Correction]) -> None:
    """Each is unsaved, and replaces the person's earlier one of the same detail."""
    check_may_post(user)
    spend(Limit.CORRECTION, user.pk)
    with transaction.atomic():
        begin_posting(user)
        wait_for_writers(entity.category)  # No merge strands them, and a double click is single.
        entity = reread(entity)
        for correction in corrections:
            correction.user, correction.entity = user, entity
            correction.seen = current_value(correction)
            _check(correction)
        differing = [each for each in corrections if each.value != each.seen]
        if not differing:
            raise Refusal(_("Nothing differs from what the page says. Change what is wrong."))
        for each in differing:
            same = {"field": each.field, "fact": each.fact, "year": each.year}
            user.corrections.filter(entity=entity, **same).delete()
            each.save()


@transaction.atomic
def make_correction(*, correction: Correction, shown: Value, reason: str = "", by: User) -> None:
    """`shown` is the value that the moderator saw it replace."""
    correction = _take(correction, by)
    entity, now = correction.entity, current_value(correction)
    if now not in (shown, correction.value):
        raise Refusal("The value has changed since you saw it, so nothing was saved. Check again.")
    if correction.fact:
        set_values(entity, {(correction.fact, correction.year): correction.value}, by=by)
    elif now != correction.value:
        save_entity(_corrected(correction), changed=[correction.field])
    _tell(correction, Notice.Kind.CORRECTED, reason)
    change = "" if correction.fact else f" is “{correction.value}”, was “{now}”"
    log_action(
        by=by, action="Made a correction", target=entity, reason=f"{correction.label}{change}."
    )


@transaction.atomic
def decline_correction(*, correction: Correction, reason: str = "", by: User) -> None:
    correction = _take(correction, by)
    _tell(correction, Notice.Kind.NOT_CORRECTED, reason)
    why = f"{correction.label}. {reason}".strip()
    log_action(by=by, action="Declined a correction", target=correction.entity, reason=why)


def _check(correction: Correction) -> None:
    """Refuse now what could not be saved later."""
    if correction.fact:
        correction.value = checked_value(correction.fact, correction.year, correction.value)
    refuse_invalid(correction)
    if not correction.fact:
        refuse_invalid(_corrected(correction))


def _corrected(correction: Correction) -> Entity:
    entity = copy(correction.entity)
    setattr(entity, correction.field, correction.value)
    return entity


def _take(correction: Correction, by: User) -> Correction:
    """Take it off the queue. Of two moderators who act at once, one gets it."""
    lock_category(correction.entity.category)
    wait_for_writers(correction.entity.category)
    waiting = Correction.objects.filter(pk=correction.pk)
    current = waiting.select_related("entity", "fact").first()
    if current is None:
        raise Refusal("This correction has been decided or replaced meanwhile.")
    check_impartial(by, [current.entity_id])
    if current.user_id == by.pk and not by.is_superuser:  # Or a moderator could set any fact.
        raise NotAllowed("This is your own correction, so a colleague must decide it.")
    waiting.delete()
    return current


def _tell(correction: Correction, kind: Notice.Kind, reason: str) -> None:
    name = _("“%(label)s” for %(name)s") % {"label": correction.label, "name": correction.entity}
    tell_person(correction.user_id, kind, correction.entity, note=reason, name=name)
