"""Writing, editing and deleting one's own review, and voting for others'."""

import logging
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import UpdateError
from django.core.paginator import Paginator
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.csrf import csrf_failure
from django.views.decorators.http import require_http_methods, require_safe

from rankings.forms.reviews import ReviewForm, sent_answers
from rankings.models import Entity, Review
from rankings.queries.moderation.as_shown import version_of
from rankings.queries.representatives.representatives import open_claim
from rankings.queries.reviews.listing import own_review, own_reviews
from rankings.services.representatives.conflicts import cannot_review
from rankings.services.reviews.votes import set_vote
from rankings.services.reviews.writing import delete_own_review, save_review
from rankings.views.community.access import MemberRequest, kind_if_gone, render_refusal, way_back
from rankings.views.community.drafts import (
    adds_nothing,
    drop_draft,
    find_draft,
    is_from_this_site,
    keep_draft,
    laid_over,
)
from rankings.views.community.drive_links import forget_links, opened_link
from rankings.views.parameters import number_of
from rankings.views.public.entities import find_entity
from reviewsite.accounts.models import User
from reviewsite.accounts.rules import can_sign_up
from reviewsite.refusals import NotAllowed, Refusal
from reviewsite.waiting.writes import has_saved, was_refused

logger = logging.getLogger(__name__)

PAGE_SIZE = 20
_read_or_post = require_http_methods(["GET", "HEAD", "POST"])


@_read_or_post
def write_review(request: HttpRequest, pk: int) -> HttpResponse:
    """Anyone may begin. Posting takes an account, and what was written waits for one."""
    if request.method != "POST":
        return _show_form(request, find_entity(pk))
    try:
        return _take_form(request, find_entity(pk))
    except (InterfaceError, OperationalError, UpdateError) as error:
        if not was_refused():  # Getting no turn is no fault.
            logger.error("A review could not be saved: %r", error)
        # Rendered without the request, whose context processors would ask the database.
        context = {"form": ReviewForm(request.POST), "csrf_input": csrf_input(request)}
        sent = {name: request.POST.get(name, "") for name in ("shown", "invitation")}
        context |= sent | {"answers": sent_answers(request.POST), "has_saved": has_saved()}
        page = render_to_string("reviews/unsaved.html", context)
        return HttpResponse(page, status=503, headers={"Retry-After": "10"})


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in in another tab expires every open form. A review comes back, to be sent again."""
    match = request.resolver_match
    if not (match and match.func is write_review and is_from_this_site(request)):
        return csrf_failure(request, reason)
    entity = find_entity(match.kwargs["pk"])
    own = own_review(request.user, entity)
    form = review_form(entity, own, data=request.POST)
    if _would_replace_unseen(request, own, form):
        form = review_form(entity, own, initial=laid_over(own, request.POST.dict()))
    refusal = NotAllowed(_("This page had expired, so your review is not saved. Send it again."))
    return render_refusal(
        request, "reviews/write.html", _context(request, entity, own, form), refusal
    )


def review_form(entity: Entity, own: Review | None = None, **values: Any) -> ReviewForm:
    return ReviewForm(category=entity.category, own=own, **values)


def _context(
    request: HttpRequest, entity: Entity, own: Review | None, form: ReviewForm
) -> dict[str, object]:
    return {
        "entity": entity,
        "own": own,
        "form": form,
        "shown": version_of(own) if own else "",
        # Read as the page is drawn, so that after a refusal the form is sent without it.
        "find_invitation": partial(opened_link, request, entity),
    }


def _show_form(request: HttpRequest, entity: Entity) -> HttpResponse:
    if open_claim(request.user, entity):
        drop_draft(request, entity)
        messages.info(request, str(cannot_review(entity)))
        return redirect(entity)
    own = own_review(request.user, entity)
    # On a locked entity a draft is an edit, and would be refused along with "Post anonymously".
    draft = {} if own and entity.locked else find_draft(request, entity)
    initial = laid_over(own, draft)
    if own and draft and adds_nothing(own, draft):  # It was posted from another browser.
        drop_draft(request, entity)
        draft = {}
    if rating := number_of(request, "rating"):
        initial["rating"] = rating
    context = _context(request, entity, own, review_form(entity, own, initial=initial)) | {
        "draft": draft
    }
    return render(request, "reviews/write.html", context)


def _take_form(request: HttpRequest, entity: Entity) -> HttpResponse:
    if request.POST.get("then") == "discard":
        drop_draft(request, entity)
        return redirect(entity)

    user = request.user
    own = own_review(user, entity)
    form = review_form(entity, own, data=request.POST)
    context = _context(request, entity, own, form)
    if not user.is_authenticated:
        # The masthead's buttons send the form too, and may do so before any star is chosen.
        if not set(form.errors) - ({"rating"} if "then" in request.POST else set()):
            keep_draft(request, entity, form.cleaned_data)
            signing_up = request.POST.get("then") != "sign-in" and can_sign_up()
            if not signing_up and "then" not in request.POST:
                messages.info(request, _("Sign in to post it. Your review is kept."))
            return redirect_to_login(request.path, "account_signup" if signing_up else None)
    elif _would_replace_unseen(request, own, form):
        keep_draft(request, entity, form.cleaned_data)
        return redirect(request.path)
    elif form.is_valid():
        try:
            return _save(request, user, entity, form)
        except Refusal as refusal:
            keep_draft(request, entity, form.cleaned_data)
            return render_refusal(request, "reviews/write.html", context, refusal)
    return render(request, "reviews/write.html", context)


def post_draft(request: HttpRequest, entity: Entity, form: ReviewForm) -> HttpResponse | None:
    """From a page that showed it. None if its writer must go to the form instead."""
    user = request.user
    if not (user.is_authenticated and form.is_valid()) or own_review(user, entity):
        return None
    try:
        return _save(request, user, entity, form)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return None


def _would_replace_unseen(request: HttpRequest, own: Review | None, form: ReviewForm) -> bool:
    """Whether the form was opened without its writer's review, or with an earlier version."""
    if own is None or request.POST.get("shown") in (None, version_of(own)):
        return False
    if not form.is_valid():
        return True
    saved = laid_over(own, {})  # A double click sends just this.
    return any(value != saved.get(name) for name, value in form.cleaned_data.items())


def _save(request: HttpRequest, user: User, entity: Entity, form: ReviewForm) -> HttpResponse:
    invitation = request.POST.get("invitation", "")
    review, is_new = save_review(user=user, entity=entity, invitation=invitation, **form.content)
    drop_draft(request, entity)
    if review.status != Review.Status.VISIBLE:
        messages.info(request, _("Your review is saved, but it is not shown."))
    elif is_new:
        messages.success(request, _("Thank you. Your review is posted, and the score counts it."))
    else:
        messages.success(request, _("Your review is saved."))
    response = redirect(entity)
    forget_links(request, entity, response)
    return response


@login_required
@_read_or_post
def delete_review(request: MemberRequest, pk: int) -> HttpResponse:
    entity = find_entity(pk)
    if request.method == "POST":
        if delete_own_review(user=request.user, entity=entity):
            messages.success(request, _("Your review is deleted."))
    elif own := own_review(request.user, entity):
        return render(request, "reviews/delete.html", {"entity": entity, "review": own})
    return redirect(entity)


@login_required
@require_safe
def my_reviews(request: MemberRequest) -> HttpResponse:
    reviews = own_reviews(request.user).select_related("entity__category")
    page = Paginator(reviews, PAGE_SIZE).get_page(number_of(request, "page"))
    return render(request, "reviews/mine.html", {"page": page})


@login_required
@_read_or_post
@kind_if_gone
def vote(request: MemberRequest, pk: int) -> HttpResponse:
    """A GET only leads back: it is where signing in ends, if the session had run out."""
    review = get_object_or_404(Review.objects.visible().select_related("entity"), pk=pk)
    back = way_back(request.POST.get("next", ""), review)
    if request.method == "POST":
        try:
            set_vote(user=request.user, review=review, helpful=request.POST.get("helpful") != "no")
        except Refusal as refusal:
            return render_refusal(request, "reviews/refused.html", {"back": back}, refusal)
    return redirect(back)
