from django.urls import path

from rankings.views.staff.analysis import (
    choose,
    compare,
    lists,
    manipulation,
    overview,
    recipe,
    simulator,
    stability,
)

urlpatterns = [
    path("", overview.overview, name="staff-overview"),
    path("compare/<slug:slug>/", compare.compare_methods, name="staff-compare"),
    path("compare/<slug:slug>/<int:pk>/", compare.entity_history, name="staff-entity"),
    path("stability/<slug:slug>/", stability.stability, name="staff-stability"),
    path("choose/<slug:slug>/", choose.choose, name="staff-choose"),
    path("choose/<slug:slug>/keep/", choose.keep, name="staff-keep"),
    path("choose/<slug:slug>/preview/", choose.preview, name="staff-preview"),
    path("choose/<slug:slug>/adopt/", choose.adopt, name="staff-adopt"),
    path("choose/<slug:slug>/cancel/<int:pk>/", choose.cancel, name="staff-cancel"),
    path("manipulation/<slug:slug>/", manipulation.manipulation, name="staff-manipulation"),
    path("lists/<slug:slug>/", lists.lists, name="staff-lists"),
    path("lists/<slug:slug>/new/", recipe.new_list, name="staff-list-new"),
    path("lists/<slug:slug>/by/<slug:list_slug>/", recipe.change_list, name="staff-list"),
    path(
        "lists/<slug:slug>/by/<slug:list_slug>/compare/",
        lists.compare_methods,
        name="staff-list-compare",
    ),
    path("simulator/", simulator.simulator, name="staff-simulator"),
    path("simulator/like/<slug:slug>/", simulator.like_category, name="staff-simulator-like"),
    path("simulator/<slug:name>/", simulator.simulator, name="staff-experiment"),
]
