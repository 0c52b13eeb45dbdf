"""What the tests of reviews and moderation look at."""

from rankings.models import Notice
from rankings.models.tally import STAR_FIELDS
from rankings.services.reviews import save_review


def write(user, entity, rating=5, **content):
    return save_review(user=user, entity=entity, rating=rating, **content)[0]


def counted(entity):
    """The ratings that count towards its score."""
    rows = entity.tallies.values_list(*STAR_FIELDS)
    return sorted(rating for row in rows for rating, n in enumerate(row, 1) for _ in range(n))


def notices(user):
    return list(Notice.objects.filter(user=user).order_by("pk").values_list("kind", flat=True))
