"""A visitor suggests a missing entity, and staff add or decline it."""

from django.db import transaction
from django.db.models import QuerySet

from rankings.models import Category, Entity, Notice, Suggestion
from rankings.services.catalogue.entities import save_entity
from rankings.services.moderation.notices import send_notices
from rankings.services.people.who_may_post import check_may_post
from rankings.services.site.staff_log import log_action, log_actions
from rankings.services.validation import refuse_invalid
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.ratelimits import Limit, spend


def suggest_entity(
    *,
    user: User,
    category: Category,
    name: str,
    city: str = "",
    region: str = "",
    website: str = "",
) -> None:
    check_may_post(user)
    spend(Limit.SUGGESTION, user.pk)
    same = {"user": user, "category": category, "name": name, "city": city, "region": region}
    suggestion = Suggestion(website=website, **same)
    refuse_invalid(suggestion)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # A double click takes turns.
        if not Suggestion.objects.filter(**same).exists():
            suggestion.save()


@transaction.atomic
def accept_suggestions(*, suggestions: QuerySet[Suggestion], by: User) -> int:
    """Add each as an entity, unless one of that name and place is there by now."""
    begin_change(*suggestions.values_list("category", flat=True), entities=True)
    accepted = _take(suggestions)
    for suggestion in accepted:
        entity = _find_or_add(suggestion)
        added = Notice(
            user_id=suggestion.user_id, kind=Notice.Kind.ADDED, entity=entity, name=entity.name
        )
        send_notices([added])
        log_action(by=by, action="Accepted a suggestion", target=entity)
    return len(accepted)


@transaction.atomic
def decline_suggestions(*, suggestions: QuerySet[Suggestion], by: User) -> int:
    declined = _take(suggestions)
    send_notices(
        Notice(user_id=suggestion.user_id, kind=Notice.Kind.DECLINED, name=suggestion.name)
        for suggestion in declined
    )
    log_actions(by=by, action="Declined a suggestion", targets=declined)
    return len(declined)


def _take(suggestions: QuerySet[Suggestion]) -> list[Suggestion]:
    """Take them off the queue. Of two moderators who act at once, one gets each."""
    taken = list(suggestions.select_for_update().order_by("pk"))
    Suggestion.objects.filter(pk__in=[suggestion.pk for suggestion in taken]).delete()
    return taken


def _find_or_add(suggestion: Suggestion) -> Entity:
    entity = Entity(
        category_id=suggestion.category_id,
        name=suggestion.name,
        city=suggestion.city,
        region=suggestion.region,
        website=suggestion.website,
    )
    entity.derive_fields()
    same = Entity.objects.listed().filter(
        category=entity.category_id, search_text=entity.search_text
    )
    return same.first() or save_entity(entity)
