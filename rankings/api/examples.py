"""The schema's examples, all about one fictional college."""

from typing import Any

from rankings.api.serializers import (
    categories,
    comparison,
    entities,
    facts,
    lists,
    rankings,
    replies,
    reviews,
    site,
)
from rankings.scoring.methods import Method

_SITE = "https://reviews.example.org"
_API = f"{_SITE}/api/v1"

IN_PATHS: dict[str, Any] = {
    "slug": "colleges",
    "year": 2025,
    "revision": 1,
    "id": 1,
    "external_id": "00123",
    "fact": "price",
    "list_slug": "value",
}

_CATEGORY = {
    "slug": "colleges",
    "name": "Colleges",
    "singular": "college",
    "plural": "colleges",
    "year_starts": 1,
    "description": "",
    "url": f"{_API}/categories/colleges/",
    "ranking": f"{_API}/rankings/colleges/",
    "live_ranking": f"{_API}/rankings/colleges/live/",
    "editions": f"{_API}/categories/colleges/editions/",
    "methodologies": f"{_API}/categories/colleges/methodologies/",
    "facts": f"{_API}/categories/colleges/facts/",
    "lists": f"{_API}/categories/colleges/lists/",
    "page": f"{_SITE}/rankings/colleges/",
}
_SET = {"id": 2, "from_year": 2025, "set_at": "2024-11-04T09:30:00Z", "set_late": False}
_STATUS = {"status": "in_force", "to_year": None, "cancelled_at": None, "cancellation": ""}
_METHODOLOGY = {
    **_SET,
    "prior_weight": 10.0,
    "prior_mean": 3.5,
    "half_life": None,
    "reason": "A fixed m keeps scores comparable from year to year.",
}
_VERSION = {**_METHODOLOGY, **_STATUS}
_MOVES: dict[str, Any] = {
    "moves_from": {
        "year": 2024,
        "year_label": "2024",
        "revision": 1,
        "status": "published",
        "withdrawal": "",
        "url": f"{_API}/rankings/colleges/2024/1/",
    },
    "no_moves": None,
}
_EDITION: dict[str, Any] = {
    "category": "colleges",
    "year": 2025,
    "year_label": "2025",
    "revision": 1,
    "status": "published",
    "published_at": "2026-01-01T00:00:12Z",
    "cutoff": "2026-01-01T00:00:00Z",
    "ranked": 140,
    "reviews": 9120,
    "prior_weight": 10.0,
    "prior_mean": 3.5,
    "methodology": _METHODOLOGY,
    "methodology_set_late": False,
    "backfilled": False,
    "correction": "",
    "earlier_revisions": [],
    "methodology_differs": False,
    **_MOVES,
    "withdrawal": "",
    "url": f"{_API}/rankings/colleges/2025/1/",
    "page": f"{_SITE}/rankings/colleges/2025/",
}
_SCORE = {"score": 3.9286, "low": 3.4186, "high": 4.4385, "mean": 5.0, "reviews": 4}
_STANDING = {"rank": 12, **_SCORE, "previous_rank": 15}
_YEAR = {
    "year": 2025,
    "year_label": "2025",
    "revision": 1,
    **_MOVES,
    "provisional": False,
    "ranked": 140,
    **_STANDING,
}
_PLACE = {"name": "Elm College", "city": "Alder Falls", "region": "North"}
_NAME = {"id": 1, "external_id": "00123", **_PLACE, "page": f"{_SITE}/reviews/1/"}
_VALUES = {
    **_PLACE,
    "aliases": ["Elm Tech"],
    "website": "https://elm.example.org",
    "description": "",
    "closed_since": None,
}
_ENTITY = {
    **_NAME,
    "category": "colleges",
    **_VALUES,
    "from_representative": [],
    "locked": False,
    "url": f"{_API}/entities/1/",
}
_CONTENT = {
    "rating": 5,
    "answers": {"teaching": 4},
    "title": "Small classes",
    "text": "Tutors know you.",
    "relation": "student",
}
_REPLY = {
    "text": "Thank you. The library now opens on Sundays too.",
    "written_on": "2025-10-16",
    "edited": False,
    "review_edited_since": False,
}
_REVIEW = {
    "id": 7,
    "entity": 1,
    **_CONTENT,
    "author": "Anonymous",
    "written_on": "2025-10-14",
    "edited": False,
    "imported": False,
    "label": None,
    "helpful_votes": 3,
    "reply": _REPLY,
}
_QUESTION = {"slug": "teaching", "label": "Teaching", "retired": False}
_ANSWERED = {"score": 3.6154, "low": 3.1338, "high": 4.0969, "mean": 4.0, "answers": 3}
_FACT = {
    "label": "Net price",
    "kind": "number",
    "format": "money",
    "currency": "$",
    "source": "The colleges' own reports",
    "position": 1,
}
_PRICES = [{"year": 2025, "value": 9100.0}, {"year": 2024, "value": 8750.0}]
_FACTS = {"facts": [{"slug": "price", "latest": _PRICES[0], "values": _PRICES}]}
_LIST = {
    "category": "colleges",
    "slug": "value",
    "name": "Best value",
    "description": "",
    "url": f"{_API}/categories/colleges/lists/value/",
    "ranking": f"{_API}/rankings/colleges/by/value/",
    "live_ranking": f"{_API}/rankings/colleges/by/value/live/",
    "editions": f"{_API}/categories/colleges/lists/value/editions/",
    "recipes": f"{_API}/categories/colleges/lists/value/recipes/",
    "page": f"{_SITE}/rankings/colleges/by/value/",
}
_RECIPE = {
    **_SET,
    "reason": "Price matters most to applicants.",
    "factors": [
        {"source": "fact:price", "label": "Net price", "percent": 60.0, "low_is_better": True},
        {"source": "reviews", "label": "Review score", "percent": 40.0, "low_is_better": False},
    ],
    "conditions": [{"fact": "price", "min": None, "max": 30000.0, "choices": []}],
    "years_averaged": 3,
}
_LIST_EDITION = {
    **{name: value for name, value in _EDITION.items() if not name.startswith("prior_")},
    "list": "value",
    "recipe": _RECIPE,
    "priors": [
        {
            "source": "reviews",
            "prior_weight": 10.0,
            "prior_mean": 3.5,
            "variance": 1.0,
            "supported_weight": 4.0,
        },
    ],
    "moves_from": {**_MOVES["moves_from"], "url": f"{_LIST['ranking']}2024/1/"},
    "url": f"{_LIST['ranking']}2025/1/",
    "page": f"{_LIST['page']}2025/",
}
_LIST_ROW = {
    "rank": 9,
    "score": 59.4288,
    "grade": "A",
    "best_rank": 7,
    "worst_rank": 12,
    "factors": [
        {"source": "fact:price", "value": 8925.0, "points": 6.0, "count": 2, "year": 2025},
        {"source": "reviews", "value": 3.9286, "points": 3.4288, "count": 4, "year": None},
    ],
    "previous_rank": 11,
    "entity": _NAME,
}
_GRADE = {
    "list": "value",
    "name": "Best value",
    "year": 2025,
    "year_label": "2025",
    "revision": 1,
    "provisional": False,
    "grade": "A",
    "rank": 9,
    "ranked": 140,
    "score": 59.4288,
}
_OUTCOME = {"ranked": 140, "in_top": 14, "top_newcomers": 2, "top_newcomers_from_unranked": 0}

BY_SERIALIZER: dict[type, Any] = {
    categories.CategorySerializer: _CATEGORY,
    categories.CategoryDetailSerializer: {
        **_CATEGORY,
        "methodology": _VERSION,
        "are_people": False,
        "places": {
            "city": {"singular": "city", "plural": "cities"},
            "region": {"singular": "state", "plural": "states"},
        },
        "relations": [{"key": "student", "label": "Student", "offered": True}],
        "questions": [_QUESTION],
    },
    categories.MethodologyStatusSerializer: _VERSION,
    rankings.EditionSerializer: _EDITION,
    rankings.RankingSerializer: {
        "edition": _EDITION,
        "next": f"{_API}/rankings/colleges/2025/?cursor=x3Jq0Zt7bVw",
        "results": [{**_STANDING, "entity": _NAME}],
    },
    lists.RankedListSerializer: _LIST,
    lists.RankedListDetailSerializer: {**_LIST, "recipe": {**_RECIPE, **_STATUS}},
    lists.RecipeStatusSerializer: {**_RECIPE, **_STATUS},
    lists.ListEditionSerializer: _LIST_EDITION,
    lists.ListRankingSerializer: {"edition": _LIST_EDITION, "next": None, "results": [_LIST_ROW]},
    entities.EntitySerializer: _ENTITY,
    entities.EntityValuesSerializer: _VALUES,
    entities.ListedEntitySerializer: {**_ENTITY, "live": _STANDING},
    entities.EntityDetailSerializer: {
        **_ENTITY,
        "live": _STANDING,
        **_SCORE,
        "histogram": {"1": 0, "2": 0, "3": 0, "4": 0, "5": 4},
        "history": [{**_YEAR, "rank_after_own_reviews": 11, "rank_after_all_reviews": 12}],
        "grades": [_GRADE],
        "questions": [{**_QUESTION, **_ANSWERED}],
        **_FACTS,
    },
    facts.FactSerializer: {"slug": "price", **_FACT},
    facts.FactDetailsSerializer: _FACT,
    facts.YearValuesSerializer: {"year": 2025, "values": {"price": 9100}},
    facts.EntityFactsSerializer: _FACTS,
    reviews.ReviewSerializer: _REVIEW,
    reviews.ReviewContentSerializer: {**_CONTENT, "anonymous": True},
    reviews.OwnReviewSerializer: {
        **_REVIEW,
        "anonymous": True,
        "status": "visible",
        "explanation": "",
    },
    replies.ReplyContentSerializer: {"text": _REPLY["text"]},
    replies.OwnReplySerializer: {**_REPLY, "version": 1, "status": "visible", "explanation": ""},
    reviews.VoteSerializer: {"helpful": True, "helpful_votes": 4},
    reviews.ReportSerializer: {"reason": "spam", "note": "It advertises a tutoring service."},
    comparison.ComparisonSerializer: {
        "year": 2025,
        "prior_weight": 10.0,
        "prior_mean": 3.5,
        "threshold": 5,
        "half_life": None,
        "top": 14,
        "reviewed": 140,
        "top_overlap": 9,
        "rank_correlation": 0.96,
        "methods": {method.value: _OUTCOME for method in Method},
    },
    site.IndexSerializer: {name: f"{_API}/{name}/" for name in site.IndexSerializer().fields},
    site.MeSerializer: {
        "display_name": "Example reviewer",
        "token": {"name": "My script", "expires_at": "2026-03-01T12:00:00Z", "for_staff": False},
    },
}
