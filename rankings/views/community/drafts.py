"""A review that waits in the session while its writer signs in, or verifies their address."""

from collections.abc import Mapping

from django.http import HttpRequest
from django.urls import reverse

from rankings.forms.reviews import ReviewForm, answer_field
from rankings.models import Entity, Review

_MOST_KEPT = 5


def keep_draft(request: HttpRequest, entity: Entity, form: ReviewForm) -> None:
    """Keep the fields that passed the form's checks, unless nothing was typed."""
    if any(form.cleaned_data.values()):
        drafts = [*_others(request, entity), [entity.pk, form.cleaned_data]]
        request.session["drafts"] = drafts[-_MOST_KEPT:]
        request.session.save()  # While the view can still give the text back, if this fails.


def laid_over(own: Review | None, draft: Mapping[str, object]) -> dict[str, object]:
    """The saved review with what was typed. A draft's blanks wipe no text and sign nothing."""
    saved = _as_typed(own) if own else {}
    return {**draft, **saved} | {name: value for name, value in draft.items() if value}


def find_draft(request: HttpRequest, entity: Entity) -> dict[str, object]:
    drafts: dict[int, dict[str, object]] = dict(request.session.get("drafts", []))
    return drafts.get(entity.pk, {})


def latest_draft_address(request: HttpRequest) -> str | None:
    drafts = request.session.get("drafts")
    return reverse("write-review", args=[drafts[-1][0]]) if drafts else None


def drop_draft(request: HttpRequest, entity: Entity) -> None:
    if find_draft(request, entity):
        request.session["drafts"] = _others(request, entity)


def _as_typed(review: Review) -> dict[str, object]:
    answers = {answer_field(each.question_id): each.rating for each in review.given_answers}
    return {name: getattr(review, name) for name in Review.CONTENT} | answers


def _others(request: HttpRequest, entity: Entity) -> list[list[object]]:
    return [draft for draft in request.session.get("drafts", []) if draft[0] != entity.pk]
