from django.urls import path

from benchmarks.usual import views
from reviewsite import urls

# Before the product's, so that the baselines are the quicker to find.
urlpatterns = [
    path("usual/rankings/<slug>/<int:year>/", views.RankingList.as_view()),
    path("usual/reviews/<int:pk>/<name>/", views.EntityDetail.as_view()),
    path(
        "usual/api/v1/rankings/<slug>/<int:year>/", views.StandingViewSet.as_view({"get": "list"})
    ),
    *urls.urlpatterns,
]
