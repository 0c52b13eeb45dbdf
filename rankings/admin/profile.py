"""The site's name, look and pages: one form, since there is one site."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from rankings.admin.base import SiteAdmin
from rankings.models import SiteProfile
from rankings.services.site.profile import LARGEST_LOGO_BYTES, save_profile, shrink_logo
from reviewsite.refusals import Refusal

_LARGEST = f"{LARGEST_LOGO_BYTES // 1024**2} MB"


class ProfileForm(forms.ModelForm[SiteProfile]):
    new_logo = forms.FileField(
        required=False,
        help_text=f"PNG, JPEG, WebP or GIF, up to {_LARGEST}. It is shown on light and on dark.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )
    remove_logo = forms.BooleanField(required=False, label="Remove the logo")

    class Meta:
        widgets = {"accent": forms.ColorInput}

    def clean_new_logo(self) -> bytes | None:
        if not (file := self.cleaned_data["new_logo"]):
            return None
        if file.size > LARGEST_LOGO_BYTES:
            raise forms.ValidationError(f"The logo is larger than {_LARGEST}. Shrink it first.")
        try:
            return shrink_logo(file)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


@admin.register(SiteProfile)
class ProfileAdmin(SiteAdmin[SiteProfile]):
    never = ["add", "delete"]
    form = ProfileForm
    readonly_fields = ["current_logo"]
    fieldsets = [
        (None, {"fields": ["name", "tagline", "contact"]}),
        ("Look", {"fields": ["accent", "current_logo", "new_logo", "remove_logo"]}),
        ("Pages", {"fields": ["about", "guidelines", "privacy"]}),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            return super().changelist_view(request)  # Which refuses.
        return redirect("admin:rankings_siteprofile_change", SiteProfile().pk)

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteProfile:
        return SiteProfile.objects.get_or_create()[0]

    def get_links(self, request: HttpRequest, obj: SiteProfile) -> list[tuple[str, str]]:
        return [("See the site", reverse("home"))]

    def save_object(self, request: HttpRequest, obj: SiteProfile, form: Any) -> None:
        if form.cleaned_data["new_logo"] or form.cleaned_data["remove_logo"]:
            obj.logo = form.cleaned_data["new_logo"] or b""
        save_profile(obj)

    @admin.display(description="Logo")
    def current_logo(self, profile: SiteProfile) -> str:
        if not profile.logo:
            return "None: the site shows a star."
        return format_html('<img src="{}?v={}" alt="The logo">', reverse("logo"), profile.version)
