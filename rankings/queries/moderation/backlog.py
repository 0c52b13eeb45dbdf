"""How much waits for moderators."""

from rankings.models import Category, Report, Suggestion
from rankings.queries.moderation.queue import flagged_reviews, held_reviews


def count_backlog() -> dict[str, int]:
    """Each kind of work that there is any of, in words, with its count."""
    counts = {
        "Reported reviews": Report.objects.open().values("review").distinct().count(),
        "Held reviews": held_reviews().count(),
        "Flagged reviews": flagged_reviews().count(),
        "Suggestions": Suggestion.objects.count(),
    }
    return {kind: count for kind, count in counts.items() if count}


def count_undecided(category: Category, year: int) -> int:
    """The held and flagged reviews on which that year's edition depends."""
    undecided = (held_reviews() | flagged_reviews()).filter(year__lte=year)
    rows = undecided.exclude(entity__closed_since__lte=year).values_list("entity__category")
    # Given the category, SQLite would read all of its reviews and not only these few.
    return list(rows).count((category.pk,))
