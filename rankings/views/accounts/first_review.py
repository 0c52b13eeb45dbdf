"""The draft that a newcomer signs up with, from the sign-up page to the page that posts it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from rankings.forms.reviews import ReviewForm
from rankings.models import Category, Entity, Review, SignUpDraft
from rankings.queries.invitations.drive_links import find_link
from rankings.services.people.sign_up_drafts import (
    drop_from_account,
    invitation_in,
    keep_with_account,
)
from rankings.views.community.drafts import draft_leading_to, drop_draft, keep_draft
from rankings.views.community.drive_links import OpenedLink, opened_link, remember_link
from rankings.views.community.reviews import post_draft, review_form
from rankings.views.members_only import is_shut_out
from reviewsite.accounts.models import User


@dataclass(frozen=True)
class FirstReview:
    entity: Entity | None  # None once it is deleted.
    typed: dict[str, Any]
    invitation: OpenedLink | None

    @cached_property
    def form(self) -> ReviewForm:
        return review_form(self.entity, data=self.typed) if self.entity else ReviewForm(self.typed)

    @property
    def can_be_posted(self) -> bool:
        return bool(self.entity and not self.entity.locked and self.form.is_valid())

    @property
    def review(self) -> Review:
        """To show, and never saved."""
        content = {name: self.typed[name] for name in Review.CONTENT if name in self.typed}
        return Review(entity=self.entity or Entity(category=Category()), **content)


def in_browser(request: HttpRequest) -> FirstReview | None:
    entity_id, typed = draft_leading_to(request, get_next_redirect_url(request))
    if not typed or is_shut_out(request) or not (entity := _standing_for(entity_id)):
        return None
    return FirstReview(entity, typed, opened_link(request, entity))


def with_account(user: User) -> FirstReview | None:
    if not (draft := SignUpDraft.objects.unexpired().filter(user=user).first()):
        return None
    link = find_link(invitation_in(draft))
    invitation = OpenedLink(link, link.obstacle(user)) if link else None
    return FirstReview(_standing_for(draft.entity_id), draft.typed, invitation)


def give_to_new_account(request: HttpRequest, user: User) -> None:
    if (first := in_browser(request)) and first.entity:
        token = first.invitation.link.token if first.invitation else ""
        keep_with_account(user=user, entity=first.entity, typed=first.typed, invitation=token)


def drop_unless_repeated(request: HttpRequest, holder: User) -> None:
    """After a second sign-up, the link's reader may not be the review's writer.

    One that brings the very same review is a double click, or asks for the mail again.
    """
    brought, kept = in_browser(request), with_account(holder)
    if not (brought and kept and (brought.entity, brought.typed) == (kept.entity, kept.typed)):
        drop_from_account(holder.email)


def take_from_account(user: User) -> FirstReview | None:
    first = with_account(user)
    return first if drop_from_account(user.email) else None


def follow_choice(
    request: HttpRequest, first: FirstReview | None, signing_in: HttpResponse
) -> HttpResponse:
    """Do what the pressed button said. Only a page that shows the review has such buttons."""
    choice = request.POST.get("review")
    if not (first and first.entity):
        if choice in ("post", "edit"):
            messages.warning(request, _("That review is no longer kept, so this did not post it."))
        return signing_in
    if choice == "discard":
        drop_draft(request, first.entity)
        return redirect(first.entity) if request.user.is_authenticated else signing_in
    keep_draft(request, first.entity, first.typed)
    if not (choice and request.user.is_authenticated):  # A second factor may be asked for first.
        return signing_in
    if choice == "post" and (posted := post_draft(request, first.entity, first.form)):
        return posted
    response = redirect("write-review", first.entity.pk)
    if first.invitation:
        remember_link(request, first.invitation.link.token, response)
    return response


def _standing_for(entity_id: int | None) -> Entity | None:
    entity = Entity.objects.filter(pk=entity_id).first() if entity_id else None
    return entity and (entity.merged_into or entity)
