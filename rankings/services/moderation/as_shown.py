"""A decision about a review or a reply applies only to the version that was shown."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db import transaction
from django.db.models import Model
from django.utils.text import capfirst

from rankings.models import Review
from rankings.models.reply import ReplyQuerySet
from rankings.models.review import ReviewQuerySet
from rankings.queries.moderation.as_shown import current_versions
from rankings.services.write_lock import take_turns
from reviewsite.refusals import Refusal

Rows = TypeVar("Rows", ReviewQuerySet, ReplyQuerySet)

_MOST_NAMED = 10


@transaction.atomic
def decide_as_shown(rows: Rows, shown: Iterable[str], decide: Callable[[Rows], str]) -> str:
    """Decide those that are unchanged. Says what was done, and names the ones that were left.

    The others go ahead, or one author who kept editing could put off a whole burst's decision.
    """
    category = "entity__category" if rows.model is Review else "review__entity__category"
    ids = take_turns(rows.order_by().values_list(category, flat=True).distinct())
    rows = rows.filter(**{f"{category}__in": ids})
    current, seen = current_versions(rows), set(shown)
    edited = [pk for pk, version in current.items() if version not in seen]
    if not edited:
        return decide(rows)
    if len(edited) == len(current):
        raise Refusal(_left_alone(rows.model, edited))
    return f"{decide(rows.exclude(pk__in=edited))} {_left_alone(rows.model, edited)}"


def _left_alone(model: type[Model], edited: list[int]) -> str:
    one, many = capfirst(model._meta.verbose_name), capfirst(model._meta.verbose_name_plural)
    named = ", ".join(map(str, edited[:_MOST_NAMED]))
    if len(edited) == 1:
        return f"{one} {named} was edited after you saw it, so it is undecided. Read it again."
    more = f" and {len(edited) - _MOST_NAMED:,} more" if edited[_MOST_NAMED:] else ""
    return (
        f"{many} {named}{more} were edited after you saw them, so they are undecided."
        " Read them again."
    )
