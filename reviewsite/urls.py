"""The site's addresses, one include an area."""

from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # What a database can hold.


register_converter(IdConverter, "id")

urlpatterns = [
    path("", include("rankings.views.public.urls")),
    path("", include("rankings.api.urls")),
    path("", include("rankings.views.community.urls")),
    path("", include("rankings.views.setup")),
    path("accounts/", include("rankings.views.accounts.urls")),
    path("admin/", admin.site.urls),
    path("staff/", include("rankings.views.staff.analysis.urls")),
    path("staff/", include("rankings.views.staff.imports.urls")),
    path("staff/mailings/", include("rankings.views.staff.mailings")),
    path("staff/moderation/", include("rankings.views.staff.moderation.urls")),
]

handler429 = "reviewsite.accounts.limits.answer_allauths_limit"
handler500 = "rankings.views.errors.server_error"
