"""Setting up a new site in a browser: the owner's account, the site's name and a first category.

No progress is stored. The next step follows from what the site still lacks.
"""

from pathlib import Path
from typing import Any

from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters

from rankings.forms.categories import NewCategoryForm
from rankings.forms.setup import OwnerForm, SiteNameForm
from rankings.models import Category
from rankings.queries.site.profile import site_profile
from rankings.services.site.owner import claim_site, is_owner_link
from rankings.services.site.profile import save_profile
from rankings.services.site.staff_log import log_action
from rankings.views.staff.access import StaffRequest, staff_required
from reviewsite.refusals import Conflict, Refusal

_POWERS = ("rankings.change_siteprofile", "rankings.add_category")


@sensitive_post_parameters()
def owner(request: HttpRequest, secret: str) -> HttpResponse:
    if not is_owner_link(secret):
        return _used_link(request)
    form = OwnerForm(_typed(request))
    if not form.is_valid():
        response = render(request, "setup/owner.html", {"form": form})
        response["Referrer-Policy"] = "strict-origin"  # Or a proxy could log it with each style.
        return response
    typed = {name: form.cleaned_data[name] for name in ("email", "display_name", "password")}
    try:
        user = claim_site(secret=secret, **typed)
    except Conflict:
        return _used_link(request)
    return perform_login(request, user, redirect_url=reverse("setup"))  # type: ignore[no-any-return]


def _used_link(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.user.is_superuser:
        return redirect("setup")
    return render(request, "setup/used_link.html", status=404)


@staff_required()
def next_step(request: StaffRequest) -> HttpResponse:
    if Category.objects.exists() or not request.user.has_perms(_POWERS):
        return redirect("staff-imports")
    return redirect("setup-category" if site_profile().version else "setup-name")


@staff_required(*_POWERS)
def name(request: StaffRequest) -> HttpResponse:
    profile = site_profile()
    initial = {} if profile.version else {"name": ""}
    form = SiteNameForm(_typed(request), instance=profile, initial=initial)
    if not form.is_valid():
        callback = request.build_absolute_uri(reverse("provider-callback"))
        context = {"form": form, "settings_file": Path(".env").absolute(), "callback": callback}
        return render(request, "setup/name.html", context)
    save_profile(profile)
    log_action(by=request.user, action="Named the site", target=profile)
    return redirect("setup")


@staff_required(*_POWERS)
def category(request: StaffRequest) -> HttpResponse:
    if Category.objects.exists():  # A double click, or a second tab.
        return redirect("setup")
    form = NewCategoryForm(_typed(request))
    if form.is_valid():
        try:
            made = form.save()
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            log_action(by=request.user, action="Added a category", target=made)
            messages.success(request, f"Your site is set up. {made} is ready for its first file.")
            return redirect(reverse("staff-imports", query={"category": made.slug}))
    return render(request, "setup/category.html", {"form": form})


def _typed(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


urlpatterns = [
    path("setup/<secret>/", owner, name="setup-owner"),  # The logs leave out what follows setup/.
    path("staff/setup/", next_step, name="setup"),
    path("staff/setup/name/", name, name="setup-name"),
    path("staff/setup/category/", category, name="setup-category"),
]
