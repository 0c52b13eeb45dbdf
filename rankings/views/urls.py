"""The public addresses."""

from django.urls import path
from django.views.generic import TemplateView

_page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", _page, name="home"),
    path("search/", _page, name="search"),
    path("search/suggestions/", _page, name="suggestions"),
    path("rankings/<slug:slug>/", _page, name="ranking"),
    path("rankings/<slug:slug>/live/", _page, name="ranking-live"),
    path("rankings/<slug:slug>/methodology/", _page, name="methodology"),
    path("rankings/<slug:slug>/<int:year>/", _page, name="ranking-year"),
    path("rankings/<slug:slug>/<int:year>/<int:revision>/", _page, name="ranking-revision"),
    path("reviews/mine/", _page, name="my-reviews"),
    path("reviews/<int:pk>/<slug:name>/", _page, name="entity"),
    path("about/", _page, name="about"),
    path("guidelines/", _page, name="guidelines"),
    path("privacy/", _page, name="privacy"),
    path("theme.css", _page, name="theme"),
    path("logo.png", _page, name="logo"),
]
