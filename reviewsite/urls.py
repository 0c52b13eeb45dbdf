"""The site's addresses, one include an area."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("accounts/", include("reviewsite.accounts.urls")),
    path("admin/", admin.site.urls),
]
