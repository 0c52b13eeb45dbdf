"""Which version of each review a page showed. Its form sends that back with the decision."""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from rankings.models import Review
from rankings.models.review import ReviewQuerySet
from rankings.queries.reviews.answers import ANSWERS

# An import can change these without setting `edited_at`, so that time is no version.
_CONTENT = (*Review.CONTENT, "author")


def version_of(review: Review) -> str:
    """Its number and a digest, which is keyed so that no author can make two texts share one."""
    answers = sorted((answer.question_id, answer.rating) for answer in review.given_answers)
    content = repr([*(getattr(review, name) for name in _CONTENT), *answers])
    digest = salted_hmac("review version", content, algorithm="sha256").hexdigest()
    return f"{review.pk}:{digest[:12]}"


def current_versions(reviews: ReviewQuerySet) -> dict[int, str]:
    rows = reviews.select_related(None).prefetch_related(None).only(*_CONTENT).order_by("pk")
    answered = rows.prefetch_related(ANSWERS).iterator(chunk_size=2000)
    return {review.pk: version_of(review) for review in answered}


def first_shown(reviews: ReviewQuerySet, earlier: Iterable[str]) -> list[str]:
    """The version of each that an earlier page showed, or else the one that it has now."""
    seen = {version.partition(":")[0]: version for version in earlier}
    return [seen.get(str(pk), version) for pk, version in current_versions(reviews).items()]
