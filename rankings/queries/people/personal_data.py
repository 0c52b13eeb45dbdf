"""Everything that the site holds about one person, for them to download."""

from typing import Any

from django.db.models import Exists, F, OuterRef

from rankings.models import Flag, Review, Screening, Suspension
from reviewsite.accounts.models import User


def personal_data(user: User) -> dict[str, Any]:
    """Without secrets, such as the password's hash, and without other people's words."""
    of_review = {"about": F("review__entity__name")}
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
        "reviews": list(
            user.reviews.order_by("pk").values(
                *Review.CONTENT,
                *("status", "helpful_votes", "written_at", "edited_at"),
                about=F("entity__name"),
                category=F("entity__category__name"),
                flagged=Exists(Flag.objects.filter(review=OuterRef("pk"), approved_rating=None)),
                approved_rating=F("flag__approved_rating"),
                referred_to_superusers=Exists(Suspension.objects.filter(referred=OuterRef("pk"))),
            )
        ),
        "moderation": list(
            Screening.objects.filter(user=user).values("hold", "reason", about=F("entity__name"))
        ),
        "suspensions": list(user.suspensions.values("about", "reason", "created_at")),
        "helpful_votes": list(user.votes.values("review", **of_review)),
        "reports": list(
            user.reports.values("review", "reason", "note", "outcome", "created_at", **of_review)
        ),
        "suggestions": list(
            user.suggestions.values("name", "city", "region", "website", "created_at")
        ),
        "notices": [
            {"text": notice.text, "created_at": notice.created_at}
            for notice in user.notices.order_by("pk")
        ],
        "api_tokens": list(
            user.api_tokens.values("name", "created_at", "expires_at", "last_used_on")
        ),
    }
