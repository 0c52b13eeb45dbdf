"""A representative edits the description and the website, and staff put back what was there."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from rankings.models import Entity, EntityEdit, Notice
from rankings.queries.representatives.representatives import represents
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.rereading import reread
from rankings.services.locks import lock_category
from rankings.services.moderation.notices import tell_person
from rankings.services.people.who_may_post import check_may_post
from rankings.services.representatives.conflicts import check_impartial
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import wait_for_writers
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import NotAllowed, Refusal


def edit_page(*, user: User, entity: Entity, values: Mapping[str, str]) -> None:
    """`values` has the description, the website or both."""
    check_may_post(user)
    spend(Limit.PAGE_EDIT, user.pk)
    with transaction.atomic():
        lock_category(entity.category)
        wait_for_writers(entity.category)  # So does revoking a claim.
        entity = reread(entity)
        if not represents(user, entity):
            raise NotAllowed(
                _("Only a representative of %(name)s can edit this page.") % {"name": entity}
            )
        for field, text in values.items():
            _change(entity, EntityEdit.Field(field), normalize_newlines(text), theirs=True, by=user)


@transaction.atomic
def put_back(*, edit: EntityEdit, by: User) -> None:
    """Return to what was there before the edit. That is kept as an edit too, so nothing is lost."""
    lock_category(edit.entity.category)
    entity = reread(edit.entity)
    check_impartial(by, [entity.pk])
    if not _change(entity, edit.field, edit.before, theirs=edit.was_theirs, by=by):
        raise Refusal(f"That is the {edit.field} of {entity} already.")
    if edit.user_id not in (None, by.pk):
        tell_person(edit.user_id, Notice.Kind.EDIT_UNDONE, entity)
    log_action(by=by, action=f"Put back a {edit.field}", target=entity)


def _change(entity: Entity, field: str, text: str, *, theirs: bool, by: User) -> bool:
    """Says whether it differs."""
    flag, before = f"{field}_is_theirs", getattr(entity, field)
    if normalize_newlines(text) == normalize_newlines(before):
        return False
    edit = EntityEdit(entity=entity, user=by, field=field, before=before, after=text)
    edit.was_theirs = getattr(entity, flag)
    setattr(entity, field, text)
    setattr(entity, flag, theirs)
    save_entity(entity, changed=[field, flag])
    edit.save()
    return True
