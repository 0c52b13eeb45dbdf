"""The public addresses."""

from django.contrib.sitemaps import views as sitemap_views
from django.urls import path

from rankings.views.public import (
    compare,
    entities,
    home,
    methodology,
    profile,
    rankings,
    search,
    sitemaps,
)

_EDITIONS = [
    ("live", "rankings/<slug:slug>/live/", {"live": True}),
    ("year", "rankings/<slug:slug>/<id:year>/", {}),
    ("revision", "rankings/<slug:slug>/<id:year>/<id:revision>/", {}),
]
_SITEMAPS = {"sitemaps": sitemaps.SITEMAPS}

urlpatterns = [
    path("", home.home, name="home"),
    path("rankings/<slug:slug>/", rankings.ranking, name="ranking"),
    *(
        path(route, rankings.ranking, which, name=f"ranking-{name}")
        for name, route, which in _EDITIONS
    ),
    *(
        path(f"{route}download.csv", rankings.download, which, name=f"ranking-{name}-csv")
        for name, route, which in _EDITIONS
    ),
    path("rankings/<slug:slug>/unreviewed/", rankings.unreviewed, name="unreviewed"),
    path("rankings/<slug:slug>/methodology/", methodology.methodology, name="methodology"),
    path("reviews/<id:pk>/<slug:name>/", entities.entity_page, name="entity"),
    path("reviews/<id:pk>/", entities.entity_page, name="entity-short"),
    path("search/", search.search, name="search"),
    path("search/suggestions/", search.suggestions, name="suggestions"),
    path("compare/", compare.compare, name="compare"),
    path("compare/suggestions/", compare.suggestions, name="compare-suggestions"),
    *(
        path(f"{name}/", profile.text_page, {"name": name}, name=name)
        for name in ("about", "guidelines", "privacy")
    ),
    path("theme.css", profile.theme, name="theme"),
    path("logo.png", profile.logo, name="logo"),
    path("robots.txt", sitemaps.robots, name="robots"),
    path(
        "sitemap.xml",
        sitemap_views.index,
        _SITEMAPS | {"sitemap_url_name": "sitemap-section"},
        name="sitemap",
    ),
    path("sitemap-<slug:section>.xml", sitemap_views.sitemap, _SITEMAPS, name="sitemap-section"),
]
