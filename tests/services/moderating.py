"""What the tests of reviews and moderation look at."""

from django.utils import timezone

from rankings.models import Notice
from rankings.models.tally import STAR_FIELDS
from rankings.services.reviews.writing import save_review
from tests.factories import make_user


def write(user, entity, rating=5, **content):
    return save_review(user=user, entity=entity, rating=rating, **content)[0]


def newcomers_write(entity, count, rating=5):
    return [write(make_user(date_joined=timezone.now()), entity, rating) for _ in range(count)]


def counted(entity):
    """The ratings that count towards its score."""
    rows = entity.tallies.values_list(*STAR_FIELDS)
    return sorted(rating for row in rows for rating, n in enumerate(row, 1) for _ in range(n))


def notices(user):
    return list(Notice.objects.filter(user=user).order_by("pk").values_list("kind", flat=True))
