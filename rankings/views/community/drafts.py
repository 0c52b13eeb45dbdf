"""A review that waits in the session while its writer signs in, or verifies their address."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from rankings.forms.reviews import RATING_WORDS, ReviewForm, answer_field, sent_answers
from rankings.models import Entity, Review
from rankings.models.relation import relation_key

_MOST_KEPT = 5


def keep_draft(request: HttpRequest, entity: Entity, typed: Mapping[str, object]) -> None:
    """`typed` has the fields that passed the form's checks. Blanks alone are not kept."""
    if any(typed.values()):
        drafts = [*_others(request, entity), (entity.pk, dict(typed))]
        request.session["drafts"] = drafts[-_MOST_KEPT:]
        request.session.save()  # While the view can still give the text back, if this fails.


def keep_sent_draft(request: HttpRequest, entity_id: int) -> bool:
    """For someone who may not know whether the entity exists. False if nothing was kept."""
    if not is_from_this_site(request) or request.POST.get("then") == "discard":
        return False
    form = ReviewForm(request.POST)
    form.full_clean()
    stars = {str(each): each for each in RATING_WORDS}
    answers = {name: stars.get(sent) for name, sent in sent_answers(request.POST).items()}
    typed = form.cleaned_data | answers | {"relation": relation_key(form["relation"].data or "")}
    keep_draft(request, Entity(pk=entity_id), typed)
    return any(typed.values())


def is_from_this_site(request: HttpRequest) -> bool:
    """Even with an expired token. A form on another site sends no cookie."""
    return settings.CSRF_COOKIE_NAME in request.COOKIES


def laid_over(own: Review | None, draft: Mapping[str, object]) -> dict[str, object]:
    """The saved review with what was typed. A draft's blanks wipe no text and sign nothing."""
    saved = _as_typed(own) if own else {}
    return {**draft, **saved} | {name: value for name, value in draft.items() if value}


def adds_nothing(own: Review, draft: Mapping[str, object]) -> bool:
    saved = _as_typed(own)
    return all(saved.get(name) == value for name, value in draft.items() if value)


def find_draft(request: HttpRequest, entity: Entity) -> dict[str, object]:
    ids = _ids_of(request, entity)
    return next((typed for pk, typed in reversed(_drafts(request)) if pk in ids), {})


def draft_leading_to(
    request: HttpRequest, address: str | None
) -> tuple[int | None, dict[str, Any]]:
    """The entity's id and what was typed, for the form at that address, or else for the latest."""
    drafts = _drafts(request)
    wanted = [draft for draft in drafts if _address(draft[0]) == address] or drafts
    return wanted[-1] if wanted else (None, {})


def latest_draft_address(request: HttpRequest) -> str | None:
    drafts = _drafts(request)
    return _address(drafts[-1][0]) if drafts else None


def drop_draft(request: HttpRequest, entity: Entity) -> None:
    if find_draft(request, entity):
        request.session["drafts"] = _others(request, entity)


def _as_typed(review: Review) -> dict[str, object]:
    answers = {answer_field(each.question_id): each.rating for each in review.given_answers}
    return {name: getattr(review, name) for name in Review.CONTENT} | answers


def _address(entity_id: int) -> str:
    return reverse("write-review", args=[entity_id])


def _drafts(request: HttpRequest) -> list[tuple[int, dict[str, Any]]]:
    """The latest last."""
    return [(pk, typed) for pk, typed in request.session.get("drafts", [])]


def _ids_of(request: HttpRequest, entity: Entity) -> set[int]:
    """Its own, and those of drafts whose entities have since been merged into it."""
    others = {pk for pk, _typed in _drafts(request)} - {entity.pk}
    if others:
        others = set(
            Entity.objects.filter(pk__in=others, merged_into=entity).values_list("pk", flat=True)
        )
    return {entity.pk, *others}


def _others(request: HttpRequest, entity: Entity) -> list[tuple[int, dict[str, Any]]]:
    ids = _ids_of(request, entity)
    return [draft for draft in _drafts(request) if draft[0] not in ids]
