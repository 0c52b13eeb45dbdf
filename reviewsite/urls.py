"""The site's addresses, one include an area."""

from pathlib import Path

from django.contrib import admin
from django.urls import include, path

_AREAS = [
    ("", "rankings.api.urls"),
    ("", "rankings.views.community.urls"),
    ("accounts/", "reviewsite.accounts.urls"),
    ("staff/moderation/", "rankings.views.staff.moderation.urls"),
    ("staff/", "rankings.views.staff.imports.urls"),
    ("staff/", "rankings.views.staff.urls"),
    ("", "rankings.views.urls"),
]

urlpatterns = [
    path("admin/", admin.site.urls),
    *(
        path(prefix, include(module))
        for prefix, module in _AREAS
        if (Path(__file__).parent.parent / f"{module.replace('.', '/')}.py").exists()
    ),
]
