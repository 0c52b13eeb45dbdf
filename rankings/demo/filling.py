"""Filling an empty database with the demo."""

from random import Random

from django.db import transaction
from django.utils import timezone

from rankings.demo.activity import add_activity
from rankings.demo.facts import add_facts
from rankings.demo.lists import add_lists
from rankings.demo.places import invent_places
from rankings.demo.questions import add_questions
from rankings.demo.representative import add_representative
from rankings.demo.reviews import add_reviewers, add_reviews
from rankings.demo.sign_ins import SignIn, working_sign_ins
from rankings.demo.wording import load_words
from rankings.models import Category, Entity, Review, SiteProfile, StaffAction
from rankings.models.relation import relations_called
from rankings.queries.publishing.years import PastYears
from rankings.services.bulk import update_statistics
from rankings.services.catalogue.categories import save_category
from rankings.services.publishing.editions import publish_years
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.tallies import count_reviews
from rankings.services.site.profile import save_profile
from rankings.services.site.staff_log import log_action
from rankings.services.write_lock import begin_change
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_SLUGS = ("colleges", "schools", "neighborhoods")
_FILLED = "Filled the demo"  # The log is only added to, so this line marks a demo for good.


def open_demo() -> list[SignIn]:
    """Fill the database unless it holds the demo already, and say how to sign in."""
    if not StaffAction.objects.filter(action=_FILLED).exists():
        fill_demo()
    return working_sign_ins()


@transaction.atomic
def fill_demo(*, seed: int = 1) -> None:
    if Category.objects.exists() or User.objects.exists():
        raise Refusal("This database holds a real site. The demo only fills an empty one.")
    random, now = Random(seed), timezone.now()
    categories = [_add_category(slug) for slug in _SLUGS]
    begin_change(*(category.pk for category in categories), entities=True)
    places_of = {each: invent_places(each, seed=seed, now=now) for each in categories}
    places = [place for each in categories for place in places_of[each]]
    for place in places:
        place.entity.derive_fields()
    Entity.objects.bulk_create(place.entity for place in places)
    reviewers = add_reviewers(places, random)
    add_reviews(places, reviewers, random)
    for category in categories:
        add_questions(category, places_of[category], seed=seed)
        add_facts(category, places_of[category], seed=seed)
    update_statistics()
    count_reviews(Review.objects.all())
    update_statistics()
    log_action(by=None, action=_FILLED, target="Fictional places, reviewers and reviews")
    for category in categories:
        publish_years(category=category, years=PastYears(category).ended)
        add_lists(category)
    update_statistics()
    add_activity(reviewers, random)
    update_statistics()
    add_representative(places, reviewers, random)
    save_profile(SiteProfile(contact="office@demo.example"))
    for category in categories:
        refresh_live(category)


def _add_category(slug: str) -> Category:
    words = load_words(slug)
    fields = {name: words[name] for name in ("name", "singular", "plural", "description")}
    relations = relations_called(*words["voices"])
    return save_category(Category(slug=slug, stored_relations=relations, **fields))
