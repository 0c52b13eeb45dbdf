"""A representative writes, edits and removes the reply to a review."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rankings.forms.replies import ReplyForm
from rankings.models import Reply, Review
from rankings.models.reply import fingerprint
from rankings.services.reviews.replies import check_may_reply, remove_reply, save_reply
from rankings.views.community.access import MemberRequest, kind_if_gone, render_refusal, way_back
from rankings.views.parameters import whole_number
from reviewsite.refusals import Conflict, Refusal

_read_or_post = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@_read_or_post
@kind_if_gone
def write(request: MemberRequest, pk: int) -> HttpResponse:
    review = _find_review(request, pk)
    form = ReplyForm(request.POST or None, initial=_as_stored(review))
    if not form.is_valid():
        return render(request, "replies/write.html", _context(request, review, form=form))
    try:
        reply, is_new = save_reply(user=request.user, review=review, **form.cleaned_data)
    except Conflict as refusal:  # Show both texts. Sending it again replaces the one now shown.
        review = _find_review(request, pk)
        form = ReplyForm(initial=_as_stored(review) | {"text": form.cleaned_data["text"]})
        context = _context(request, review, form=form, is_conflict=True)
        return render_refusal(request, "replies/write.html", context, refusal)
    except Refusal as refusal:
        context = _context(request, review, form=form)
        return render_refusal(request, "replies/write.html", context, refusal)
    if not reply.is_shown:
        messages.info(request, _("The reply is saved, but it is not shown."))
    else:
        messages.success(request, _("The reply is posted.") if is_new else _("The reply is saved."))
    return redirect(_back(request, review))


@login_required
@_read_or_post
@kind_if_gone
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    review = _find_review(request, pk)
    if request.method == "POST":
        version = whole_number(request.POST.get("version", ""))
        try:
            if remove_reply(user=request.user, review=review, version=version):
                messages.success(request, _("The reply is removed."))
        except Refusal as refusal:
            context = _context(request, _find_review(request, pk))
            return render_refusal(request, "replies/remove.html", context, refusal)
    elif review.posted_reply:
        return render(request, "replies/remove.html", _context(request, review))
    return redirect(_back(request, review))


def _find_review(request: MemberRequest, pk: int) -> Review:
    review = get_object_or_404(Review.objects.visible().select_related("entity", "reply"), pk=pk)
    try:
        check_may_reply(request.user, review)
    except Refusal as refusal:
        raise PermissionDenied(str(refusal)) from None
    return review


def _as_stored(review: Review) -> dict[str, object]:
    reply = review.posted_reply or Reply()
    return {"text": reply.text, "version": reply.version, "answered": fingerprint(review)}


def _context(request: MemberRequest, review: Review, **more: object) -> dict[str, object]:
    page = {"review": review, "entity": review.entity, "reply": review.posted_reply}
    return page | {"back": _back(request, review), **more}


def _back(request: MemberRequest, review: Review) -> str:
    return way_back(request.GET.get("next", ""), review)
