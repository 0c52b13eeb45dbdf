"""How much waits for moderators."""

from django.db.models import QuerySet

from rankings.models import Category, Flag, Report, Review, Screening, Suggestion


def count_backlog() -> dict[str, int]:
    """Each kind of work that there is any of, in words, with its count."""
    counts = {
        "Reported reviews": Report.objects.open().values("review").distinct().count(),
        "Held reviews": _held().filter(for_superusers=False).count(),
        "Flagged reviews": Flag.objects.waiting().count(),
        "Suggestions": Suggestion.objects.count(),
    }
    return {kind: count for kind, count in counts.items() if count}


def count_undecided(category: Category, year: int) -> int:
    """The held and flagged reviews on which that year's edition depends."""
    return sum(
        undecided.filter(review__entity__category=category, review__year__lte=year)
        .exclude(review__entity__closed_since__lte=year)
        .count()
        for undecided in (_held(), Flag.objects.waiting())
    )


def _held() -> QuerySet[Screening]:
    return Screening.objects.exclude(hold="").filter(review__status=Review.Status.HELD)
