"""Everything that the site holds about one person, for them to download."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, F, OuterRef
from django.db.models.functions import Coalesce

from rankings.models import Answer, Drive, Flag, Review, Screening, SignUpDraft, Suspension
from rankings.queries.reviews.labels import labels_by_drive
from reviewsite.accounts.models import User
from reviewsite.compiled import Rows


def personal_data(user: User) -> dict[str, Any]:
    """Without secrets, such as the password's hash, and without other people's words."""
    of_review = {"about": F("review__entity__name")}
    of_entity = {"about": F("entity__name")}
    return {
        "account": {
            "email": user.email,
            "display_name": user.display_name,
            "joined": user.date_joined,
            "last_sign_in": user.last_login,
            "roles": [group.name for group in user.groups.all()],
            "permissions": [permission.name for permission in user.user_permissions.all()],
            "two_factor_sign_in": user.has_second_factor(),
        },
        "email_addresses": list(user.emailaddress_set.values("email", "verified")),
        "identities": list(
            user.socialaccount_set.values("provider", subject=F("uid"), joined=F("date_joined"))
        ),
        "reviews": _reviews(user),
        "unposted_reviews": list(
            SignUpDraft.objects.filter(user=user).values("typed", "created_at", **of_entity)
        ),
        "moderation": list(
            Screening.objects.filter(user=user).values("hold", "reason", about=F("entity__name"))
        ),
        "suspensions": list(user.suspensions.values("about", "reason", "created_at")),
        "helpful_votes": list(user.votes.values("review", **of_review)),
        "reports": list(
            user.reports.order_by("pk").values(
                *("review", "reason", "note", "outcome", "created_at"),
                reply_to=F("reply__review"),
                about=Coalesce("review__entity__name", "reply__review__entity__name"),
            )
        ),
        "replies": list(
            user.replies.order_by("pk").values(
                "review", "text", "status", "reason", "written_at", "edited_at", **of_review
            )
        ),
        "suggestions": list(
            user.suggestions.values("name", "city", "region", "website", "created_at")
        ),
        "invitations_used": list(user.drives_used.values("kind", about=F("entity__name"))),
        "invitations_asked_for": list(
            user.drives.values(
                *("kind", "purpose", "state", "reason", "most_uses", "expires_at", "created_at"),
                about=F("entity__name"),
            )
        ),
        "claims": list(
            user.claims.order_by("pk").values(
                *("statement", "status", "reason", "wants_daily_mail", "created_at", "decided_at"),
                **of_entity,
            )
        ),
        "page_edits": list(
            user.entity_edits.order_by("pk").values("field", "after", "created_at", **of_entity)
        ),
        "corrections": list(
            user.corrections.order_by("pk").values(
                *("field", "fact__label", "year", "value", "note", "created_at"), **of_entity
            )
        ),
        "notices": [
            {"text": notice.text, "created_at": notice.created_at}
            for notice in user.notices.order_by("pk")
        ],
        "api_tokens": list(
            user.api_tokens.values("name", "created_at", "expires_at", "last_used_on")
        ),
    }


def _reviews(user: User) -> list[dict[str, Any]]:
    answers = defaultdict(list)
    for answer in Answer.objects.filter(review__user=user).select_related("question"):
        answers[answer.review_id].append(
            {"question": str(answer.question), "rating": answer.rating}
        )
    reviews: Rows = user.reviews.order_by("pk").values(
        *("pk", *Review.CONTENT, "status", "helpful_votes", "written_at", "edited_at", "drive"),
        about=F("entity__name"),
        category=F("entity__category__name"),
        flagged=Exists(Flag.objects.filter(review=OuterRef("pk"), approved_rating=None)),
        approved_rating=F("flag__approved_rating"),
        referred_to_superusers=Exists(Suspension.objects.filter(referred=OuterRef("pk"))),
    )
    labels = labels_by_drive(Drive.objects.filter(pk__in=user.reviews.values("drive")))
    for review in reviews:
        review["answers"] = answers[review.pop("pk")]
        review["label"] = labels.get(review.pop("drive"))
    return list(reviews)
