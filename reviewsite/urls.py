"""The site's addresses, one include an area."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("rankings.views.urls")),
    path("", include("rankings.api.urls")),
    path("", include("rankings.views.community.urls")),
    path("accounts/", include("reviewsite.accounts.urls")),
    path("admin/", admin.site.urls),
    path("staff/", include("rankings.views.staff.urls")),
    path("staff/", include("rankings.views.staff.imports.urls")),
    path("staff/moderation/", include("rankings.views.staff.moderation.urls")),
]

handler500 = "reviewsite.errors.server_error"
