"""One's own account: its name, notices and data, and deleting it."""

from allauth.account.internal.flows.reauthentication import raise_if_reauthentication_required
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from rankings.downloads import json_download
from rankings.forms.community import DeleteAccountForm
from rankings.queries.people.personal_data import personal_data
from rankings.services.moderation.notices import mark_notices_read
from rankings.services.people.accounts import delete_account
from rankings.services.people.identities import confirms_at_provider
from rankings.views.accounts.forms import DisplayNameForm
from rankings.views.community.access import MemberRequest, render_refusal
from reviewsite.ratelimits import Limit, spend
from reviewsite.refusals import Refusal
from reviewsite.waiting.writes import unless_busy

_NOTICES_A_PAGE = 50


@login_required
def home(request: MemberRequest) -> HttpResponse:
    form = DisplayNameForm(
        request.POST or None, initial={"display_name": request.user.display_name}
    )
    if form.is_valid():
        request.user.display_name = form.cleaned_data["display_name"]
        request.user.save(update_fields=["display_name"])
        messages.success(request, _("Your display name is saved."))
        return redirect("account-home")
    context = {"form": form, "has_second_factor": request.user.has_second_factor()}
    return render(request, "community/account.html", context)


@login_required
def notices(request: MemberRequest) -> HttpResponse:
    newest_first = request.user.notices.select_related("entity").order_by("-pk")
    page = Paginator(newest_first, _NOTICES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)  # Read now, while the new ones still say so.
    if request.user.has_unread_notices:
        with unless_busy():
            mark_notices_read(request.user)
    return render(request, "community/notices.html", {"page": page, "notices": shown})


@login_required
def download(request: MemberRequest) -> HttpResponse:
    spend(Limit.DOWNLOAD, request.user.pk)
    return json_download("account-data.json", personal_data(request.user))


@login_required
def delete(request: MemberRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    at_provider = confirms_at_provider(request.user)
    form = Form(sent) if at_provider else DeleteAccountForm(sent, user=request.user)
    context = {"form": form, "reviews": request.user.reviews.count()}
    if not form.is_valid():
        return render(request, "community/delete.html", context)
    if at_provider:
        raise_if_reauthentication_required(request, app="allauth.account")
    try:
        delete_account(user=request.user)
    except Refusal as refusal:
        return render_refusal(request, "community/delete.html", context, refusal)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted, with your reviews and replies."))
    return redirect("home")
