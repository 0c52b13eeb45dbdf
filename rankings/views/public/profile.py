"""What the site's owner has made their own: its pages, its colour and its logo."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from rankings.colours import readable_shade
from rankings.models import Category, FooterPage, SiteProfile
from rankings.queries.site.profile import site_profile
from rankings.views.pages import Content, show
from rankings.wording.markdown import page_html

_PAGES = {
    "about": (_("About"), _("What this site is, and how its rankings are made.")),
    "guidelines": (_("Review guidelines"), _("What a review may say, and when one is hidden.")),
    "privacy": (_("Privacy"), _("What we keep about you, who sees it, and how to remove it.")),
}
_YEAR = 365 * 24 * 3600


@require_safe
def text_page(request: HttpRequest, name: str) -> HttpResponse:
    profile = site_profile()
    title, description = map(str, _PAGES[name])
    context: dict[str, object] = {
        "heading": title,
        "written": page_html(getattr(profile, name)),
        "profile": profile,
    }
    context["reviews_people"] = Category.objects.filter(are_people=True)  # Read only if asked.
    html = render_to_string(f"about/{name}.html", context)
    return show(request, Content(html, title, description, request.path))


@require_safe
def footer_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = get_object_or_404(FooterPage, slug=slug)
    html = render_to_string(
        "about/base.html",
        {"heading": page.title, "written": page_html(page.text), "profile": site_profile()},
    )
    return show(request, Content(html, page.title, page.title, request.path))


@require_safe
def theme(request: HttpRequest) -> HttpResponse:
    profile = site_profile()
    # Text needs 4.5. The rest is for the tinted backgrounds that it also stands on.
    light = readable_shade(profile.accent, on="#ffffff", at_least=5.5)
    dark = readable_shade(profile.accent, on="#161c29", at_least=7)
    css = f":root {{ --accent-light: {light}; --accent-dark: {dark}; }}\n"
    return _kept_by_version(request, profile, HttpResponse(css, content_type="text/css"))


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    profile = site_profile()
    if not profile.logo:
        raise Http404
    image = HttpResponse(bytes(profile.logo), content_type="image/png")
    return _kept_by_version(request, profile, image)


def _kept_by_version(
    request: HttpRequest, profile: SiteProfile, file: HttpResponse
) -> HttpResponse:
    is_current = request.GET.get("v") == str(profile.version)
    patch_cache_control(file, public=True, max_age=_YEAR if is_current else 0)
    return file
