"""The small site that each fault strikes, and what to wait for afterwards."""

from datetime import timedelta

from django.db import transaction

from rankings.models import CategoryState, Job, Review, Tally
from rankings.services.catalogue.categories import create_category
from rankings.services.publishing.live import refresh_live
from tests.clock import current_year, end_of
from tests.factories import make_entity
from tests.processes.running import wait_for


def make_elm(slug="colleges"):
    """Elm has three five-star reviews from last year, and Oak a two and a three."""
    category = create_category(slug)
    elm = make_entity(category, "Elm", ratings=[5, 5, 5], year=current_year() - 1)
    make_entity(category, "Oak", ratings=[2, 3], year=current_year() - 1)
    refresh_live(category)
    Job.objects.all().delete()
    return elm


@transaction.atomic
def end_the_year():
    """Leave the database as New Year does: last year's reviews came in time, and it is not out."""
    Tally.objects.update(counted_since=end_of(current_year() - 1) - timedelta(days=1))
    CategoryState.objects.update(settled_year=current_year() - 2)


def wait_for_live_ranking(category):
    """Wait until it holds every visible review, and no job is left."""

    def is_current():
        live = category.editions.live().get()
        state = CategoryState.objects.get(pk=category.pk)
        return live.category_version == state.version and not Job.objects.unfinished().exists()

    wait_for(is_current, "the live ranking to catch up")
    reviews = Review.objects.visible().filter(entity__category=category)
    assert category.editions.live().get().reviews == reviews.count()
