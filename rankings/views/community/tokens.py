"""The account page on which a person makes and revokes API tokens."""

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rankings.forms.tokens import TokenForm
from rankings.services.people.tokens import create_token, revoke_token
from rankings.views.community.access import MemberRequest
from reviewsite.refusals import Refusal


@login_required
# A token outlives a session, so a browser that was left open must not be enough to make one.
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def tokens(request: MemberRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None, user=request.user)
    secret = None
    if form.is_valid():
        try:
            secret = create_token(user=request.user, **form.cleaned_data)
            form = TokenForm(user=request.user)
        except Refusal as refusal:
            form.add_error(refusal.field, str(refusal))
    # No redirect follows, because the secret would have to be stored to survive one.
    context = {
        "form": form,
        "secret": secret,
        "tokens": request.user.api_tokens.unexpired().order_by("-pk"),
        "site_address": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
def revoke(request: MemberRequest, pk: int) -> HttpResponse:
    revoke_token(user=request.user, pk=pk)
    messages.success(request, _("The token is revoked."))
    return redirect("account-tokens")
