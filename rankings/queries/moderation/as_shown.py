"""Which version of a review or reply a page showed. Its form sends that back with the decision."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from rankings.models import Reply, Review
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.answers import ANSWERS

# An import can change these without setting `edited_at`, so that time is no version.
_CONTENT = (*Review.CONTENT, "author")


def version_of(row: Review | Reply) -> str:
    return f"{row.pk}:{row.version if isinstance(row, Reply) else _digest(row)}"


def _digest(review: Review) -> str:
    """It is keyed, so that no author can make two texts share one."""
    answers = sorted((answer.question_id, answer.rating) for answer in review.given_answers)
    content = repr([*(getattr(review, name) for name in _CONTENT), *answers])
    return salted_hmac("review version", content, algorithm="sha256").hexdigest()[:12]


def current_versions(rows: ReviewQuerySet | ReplyQuerySet) -> dict[int, str]:
    rows = rows.select_related(None).prefetch_related(None).order_by("pk")
    if isinstance(rows, ReviewQuerySet):
        rows = rows.only(*_CONTENT).prefetch_related(ANSWERS)
    return {row.pk: version_of(row) for row in rows.iterator(chunk_size=2000)}


def first_shown(reviews: ReviewQuerySet, earlier: Iterable[str]) -> list[str]:
    """The version of each that an earlier page showed, or else the one that it has now."""
    seen = {version.partition(":")[0]: version for version in earlier}
    return [seen.get(str(pk), version) for pk, version in current_versions(reviews).items()]
