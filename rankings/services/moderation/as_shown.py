"""A decision about a review applies only to the version that was shown."""

from collections.abc import Callable, Iterable

from django.db import transaction

from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.as_shown import current_versions
from rankings.services.write_lock import stop_writers
from reviewsite.refusals import Refusal

_MOST_NAMED = 10


@transaction.atomic
def decide_as_shown(
    reviews: ReviewQuerySet, shown: Iterable[str], decide: Callable[[ReviewQuerySet], str]
) -> str:
    """Decide those that are unchanged. Says what was done, and names the ones that were left.

    The others go ahead, or one author who kept editing could put off a whole burst's decision.
    """
    stop_writers()
    current, seen = current_versions(reviews), set(shown)
    edited = [pk for pk, version in current.items() if version not in seen]
    if not edited:
        return decide(reviews)
    if len(edited) == len(current):
        raise Refusal(_left_alone(edited))
    return f"{decide(reviews.exclude(pk__in=edited))} {_left_alone(edited)}"


def _left_alone(edited: list[int]) -> str:
    named = ", ".join(map(str, edited[:_MOST_NAMED]))
    if len(edited) == 1:
        return f"Review {named} was edited after you saw it, so it is undecided. Read it again."
    more = f" and {len(edited) - _MOST_NAMED:,} more" if edited[_MOST_NAMED:] else ""
    return (
        f"Reviews {named}{more} were edited after you saw them, so they are undecided."
        " Read them again."
    )
