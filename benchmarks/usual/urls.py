from django.urls import include, path

from benchmarks.usual import api, views
from benchmarks.usual.site import cached_for_strangers


def _page(route, view, name):
    return path(route, cached_for_strangers(view.as_view()), name=name)


_ADDRESSES = [
    _page("", views.Home, "home"),
    _page("rankings/<slug>/", views.Ranking, "ranking"),
    _page("rankings/<slug>/<year>/", views.Ranking, "ranking"),
    _page("reviews/<int:pk>/<name>/", views.EntityDetail, "entity"),
    _page("search/", views.Search, "search"),
    _page("compare/", views.Compare, "compare"),
    path("rankings/<slug>/<year>/download.csv", views.download, name="download"),
    path("api/v1/rankings/<slug>/<year>/", api.StandingViewSet.as_view({"get": "list"})),
]
urlpatterns = [path("usual/", include(_ADDRESSES))]
