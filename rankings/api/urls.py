from django.urls import include, path, re_path

from rankings.api.views import (
    categories,
    entities,
    facts,
    lists,
    me,
    rankings,
    replies,
    reviews,
    site,
    staff,
)
from rankings.api.views.schema import Schema

_CATEGORY = "categories/<slug:slug>/"
_RANKING = "rankings/<slug:slug>/"
_LIST = f"{_CATEGORY}lists/<slug:list_slug>/"
_LIST_RANKING = f"{_RANKING}by/<slug:list_slug>/"
_REVISION = "<int:year>/<int:revision>/"
_ENTITY = "entities/<int:id>/"
_REVIEW = "reviews/<int:id>/"

# In the order of the docs.
_ENDPOINTS = [
    ("api-index", "", site.Index),
    ("api-categories", "categories/", categories.Categories),
    ("api-category", _CATEGORY, categories.OneCategory),
    ("api-methodologies", f"{_CATEGORY}methodologies/", categories.Methodologies),
    ("api-editions", f"{_CATEGORY}editions/", categories.Editions),
    ("api-facts", f"{_CATEGORY}facts/", facts.Facts),
    ("api-ranking", _RANKING, rankings.Ranking),
    ("api-ranking-live", f"{_RANKING}live/", rankings.LiveRanking),
    ("api-ranking-year", f"{_RANKING}<int:year>/", rankings.YearRanking),
    ("api-ranking-revision", f"{_RANKING}{_REVISION}", rankings.RevisionRanking),
    ("api-lists", f"{_CATEGORY}lists/", lists.Lists),
    ("api-list", _LIST, lists.OneList),
    ("api-recipes", f"{_LIST}recipes/", lists.Recipes),
    ("api-list-editions", f"{_LIST}editions/", lists.ListEditions),
    ("api-ranking", _LIST_RANKING, lists.ListRanking),
    ("api-ranking-live", f"{_LIST_RANKING}live/", lists.LiveListRanking),
    ("api-ranking-year", f"{_LIST_RANKING}<int:year>/", lists.YearListRanking),
    ("api-ranking-revision", f"{_LIST_RANKING}{_REVISION}", lists.RevisionListRanking),
    ("api-entities", "entities/", entities.Entities),
    ("api-entity", _ENTITY, entities.OneEntity),
    ("api-reviews", f"{_ENTITY}reviews/", reviews.Reviews),
    ("api-review", _REVIEW, reviews.OneReview),
    ("api-me", "me/", me.Me),
    ("api-my-reviews", "me/reviews/", me.MyReviews),
    ("api-my-review", f"{_ENTITY}my-review/", me.MyReview),
    ("api-vote", f"{_REVIEW}vote/", reviews.HelpfulVote),
    ("api-report", f"{_REVIEW}report/", reviews.ReviewReport),
    ("api-reply", f"{_REVIEW}reply/", replies.ReviewReply),
    ("api-reply-report", f"{_REVIEW}reply/report/", replies.ReplyReport),
    ("api-entity-sync", f"{_CATEGORY}entities/<path:external_id>/", staff.EntityByOwnId),
    ("api-fact-sync", f"{_CATEGORY}facts/<slug:fact>/", facts.FactBySlug),
    ("api-fact-values", f"{_CATEGORY}fact-values/<path:external_id>/", facts.FactValuesByOwnId),
    ("api-comparison", f"{_CATEGORY}comparison/", staff.MethodComparison),
    ("api-schema", "schema/", Schema),
]

urlpatterns = [
    path(
        "api/v1/", include([path(to, view.as_view(), name=name) for name, to, view in _ENDPOINTS])
    ),
    path("api/v1/docs/", site.docs, name="api-docs"),
    re_path(r"^api/", site.Unknown.as_view(), name="api-unknown"),
]
