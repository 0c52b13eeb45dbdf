"""The public addresses."""

from django.contrib.sitemaps import views as sitemap_views
from django.urls import URLPattern, URLResolver, include, path

from rankings.views.public import (
    compare,
    downloads,
    entities,
    home,
    methodology,
    profile,
    rankings,
    search,
    sitemaps,
    weights,
    working,
)
from rankings.views.public.sharing import badges, embeds, snippets

# A star ranking and a list have these alike, under the same names.
_OF_A_SERIES = [
    path("", rankings.ranking, name="ranking"),
    path("live/", rankings.ranking, {"live": True}, name="ranking-live"),
    path("live/download.csv", downloads.download, {"live": True}, name="ranking-live-csv"),
    path("<id:year>/", rankings.ranking, name="ranking-year"),
    path("<id:year>/download.csv", downloads.download, name="ranking-year-csv"),
    path("<id:year>/<id:revision>/", rankings.ranking, name="ranking-revision"),
    path("<id:year>/<id:revision>/download.csv", downloads.download, name="ranking-revision-csv"),
    path("live/why/<id:pk>/", working.working, {"live": True}),
    path("<id:year>/why/<id:pk>/", working.working),
    path("<id:year>/<id:revision>/why/<id:pk>/", working.working),
    path("methodology/", methodology.methodology, name="methodology"),
    path("embed/", embeds.embed),
    path("live/embed/", embeds.embed, {"live": True}),
    path("<id:year>/embed/", embeds.embed),
    path("<id:year>/<id:revision>/embed/", embeds.embed),
    path("snippet/", snippets.table_snippet, name="ranking-snippet"),
    path("live/snippet/", snippets.table_snippet, {"live": True}),
    path("<id:year>/snippet/", snippets.table_snippet),
    path("<id:year>/<id:revision>/snippet/", snippets.table_snippet),
]
_OF_A_LIST = [
    *_OF_A_SERIES,
    path("weights/", weights.own_weights),
    path("live/weights/", weights.own_weights, {"live": True}, name="ranking-live-weights"),
    path("<id:year>/weights/", weights.own_weights),
    path("<id:year>/<id:revision>/weights/", weights.own_weights),
]
_OF_A_CATEGORY: list[URLPattern | URLResolver] = [
    *_OF_A_SERIES,
    path("unreviewed/", rankings.unreviewed, name="unreviewed"),
    path("by/<slug:list_slug>/", include(_OF_A_LIST)),
]
_SITEMAPS = {"sitemaps": sitemaps.SITEMAPS}

urlpatterns = [
    path("", home.home, name="home"),
    path("rankings/<slug:slug>/", include(_OF_A_CATEGORY)),
    path("reviews/<id:pk>/<slug:name>/", entities.entity_page, name="entity"),
    path("reviews/<id:pk>/", entities.entity_page, name="entity-short"),
    path("reviews/<id:pk>/badge.svg", badges.badge, name="badge"),
    path("badges/<id:pk>/", snippets.entity_badges, name="entity-badges"),
    path("search/", search.search, name="search"),
    path("search/suggestions/", search.suggestions, name="suggestions"),
    path("compare/", compare.compare, name="compare"),
    path("compare/suggestions/", compare.suggestions, name="compare-suggestions"),
    path("about/", profile.text_page, {"name": "about"}, name="about"),
    path("guidelines/", profile.text_page, {"name": "guidelines"}, name="guidelines"),
    path("privacy/", profile.text_page, {"name": "privacy"}, name="privacy"),
    path("pages/<slug:slug>/", profile.footer_page, name="footer-page"),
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
