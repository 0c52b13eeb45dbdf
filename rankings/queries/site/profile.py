"""The site's own name, look and pages."""

from django.db.models import Q

from rankings.models.profile import SiteProfile


def site_profile() -> SiteProfile:
    """The profile, or the defaults. Its logo and pages are read only when asked for."""
    light = SiteProfile.objects.defer("logo", "about", "guidelines", "privacy")
    return light.annotate(has_logo=~Q(logo=b"")).first() or SiteProfile()
