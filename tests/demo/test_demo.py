import re
from collections import Counter
from datetime import UTC, datetime
from random import Random
from statistics import median

import pytest
from django.contrib.auth import get_user
from django.db import transaction
from django.db.models import Avg, Count, F, Max, Min
from django.test import Client
from django.utils import timezone

from rankings.demo import filling, open_demo
from rankings.demo.places import invent_places
from rankings.demo.sign_ins import working_sign_ins
from rankings.demo.wording import load_words, spell, write_review
from rankings.models import Category, Entity, Fact, RankedList, Report, Review, Standing, Suggestion
from rankings.queries.moderation.queue import flagged_reviews
from rankings.services.publishing.verification import find_differences
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal
from tests.clock import current_year

SLUGS = ["colleges", "neighborhoods", "schools"]


@pytest.fixture(scope="class")
def sign_ins(django_db_setup, django_db_blocker):
    """The demo, filled once for a class of tests and then rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield open_demo()
        transaction.set_rollback(True)


@pytest.mark.django_db
@pytest.mark.usefixtures("sign_ins")
class TestTheFilledDemo:
    def test_hundreds_of_places_share_tens_of_thousands_of_reviews_unevenly(self):
        counts = list(Entity.objects.annotate(n=Count("reviews")).values_list("n", flat=True))
        assert sorted(Category.objects.values_list("slug", flat=True)) == SLUGS
        assert 300 <= len(counts) < 1000
        assert 20_000 <= sum(counts) < 100_000
        assert max(counts) > 1000
        assert median(counts) < sum(counts) / len(counts) / 2
        assert 0 in counts

    def test_reviews_run_from_2018_to_now_and_seldom_repeat(self):
        dates = Review.objects.aggregate(first=Min("written_at"), last=Max("written_at"))
        assert dates["first"].year == 2018
        assert dates["last"] <= timezone.now()
        texts = list(Review.objects.exclude(text="").values_list("text", flat=True))
        assert len(set(texts)) > 0.9 * len(texts)

    def test_every_past_year_is_published_and_verifies(self):
        for category in Category.objects.all():
            years = category.editions.published().order_by("year").values_list("year", flat=True)
            assert list(years) == list(range(2018, current_year()))
            assert category.editions.live().get().category_version == category.state.version
            assert list(find_differences(category)) == []

    def test_three_lists_grade_most_of_their_places_in_every_year_since_2023(self):
        assert RankedList.objects.count() == 3
        for each in RankedList.objects.all():
            editions = each.editions.published().order_by("year")
            assert [edition.year for edition in editions] == list(range(2023, current_year()))
            assert {"A+", "B", "C"} <= set(editions.last().rows.values_list("grade", flat=True))
            assert editions.last().ranked > each.category.entities.count() / 2

    def test_facts_have_several_years_and_say_that_they_are_fictional(self):
        assert all(fact.source.startswith("Fictional") for fact in Fact.objects.all())
        rates = Fact.objects.get(slug="graduation").values
        assert set(rates.values_list("year", flat=True)) == set(range(2021, current_year()))
        assert not rates.exclude(number__range=(0.2, 1)).exists()

    def test_answers_follow_their_reviews_ratings(self):
        given = Review.objects.values_list("rating").annotate(mean=Avg("answers__rating"))
        assert all(abs(mean - rating) < 0.5 for rating, mean in given)

    def test_one_neighborhood_leaps_from_unranked_to_first_by_threshold_alone(self):
        standings = Standing.objects.filter(edition__category__slug="neighborhoods")
        first = standings.get(edition__year=2021, threshold_rank=1)
        given = Counter(first.entity.reviews.values_list("year", "rating"))
        assert given == {(2020, 5): 4, (2021, 5): 2}
        assert standings.get(edition__year=2020, entity=first.entity).threshold_rank is None
        assert first.rank > first.edition.ranked / 10

    def test_a_moderator_finds_work_and_the_visitor_has_a_past(self, sign_ins):
        assert Report.objects.open().values("review").distinct().count() == 4
        assert Review.objects.filter(status="held").count() == 12
        assert Review.objects.filter(status="hidden").count() == 1
        assert flagged_reviews().count() == 4
        assert Suggestion.objects.count() == 1
        assert User.objects.get(email=sign_ins[1].email).reviews.count() == 5

    def test_a_college_has_a_representative_who_invites_and_replies(self, sign_ins, client):
        college = User.objects.get(email=sign_ins[2].email).claims.in_force().get().entity
        assert college.drives.running().revealed().get().count == 7
        page = client.get(college.get_absolute_url()).text
        assert "Invited" in page
        assert "Thank you for being frank." in page

    def test_helpful_counts_are_those_of_the_votes(self):
        reviews = Review.objects.annotate(cast=Count("votes"))
        assert reviews.filter(helpful_votes__gte=10).exists()
        assert not reviews.exclude(helpful_votes=F("cast")).exists()
        assert not Review.objects.filter(votes__user=F("user")).exists()

    def test_only_the_three_printed_accounts_can_sign_in(self, sign_ins):
        users = []
        for sign_in in sign_ins:
            client = Client()
            client.post("/accounts/login/", {"login": sign_in.email, "password": sign_in.password})
            users.append(get_user(client))
        assert [user.is_staff for user in users] == [True, False, False]
        assert [user.is_superuser for user in users] == [True, False, False]
        assert set(User.objects.exclude(password__startswith="!")) == set(users)

    def test_opening_it_again_changes_nothing(self, sign_ins):
        before = Review.objects.count(), set(User.objects.values_list("password"))
        assert open_demo() == sign_ins
        assert (Review.objects.count(), set(User.objects.values_list("password"))) == before


def test_passwords_are_made_for_each_site_and_kept_private(db, settings, tmp_path_factory):
    passwords = set()
    for _ in range(2):
        settings.DATA_DIR = tmp_path_factory.mktemp("site")
        passwords |= {sign_in.password for sign_in in working_sign_ins()}
    assert len(passwords) == 6
    assert (settings.DATA_DIR / "demo-sign-ins.json").stat().st_mode & 0o777 == 0o600


def test_a_real_site_is_never_filled(colleges):
    with pytest.raises(Refusal, match="holds a real site"):
        open_demo()
    assert not User.objects.exists()


def test_a_failure_halfway_leaves_nothing(db, monkeypatch):
    def fail(*args):
        assert Entity.objects.exists()
        raise OSError("The disk is full.")

    monkeypatch.setattr(filling, "add_reviewers", fail)
    with pytest.raises(OSError, match="disk"):
        open_demo()
    assert not Category.objects.exists()
    assert not Entity.objects.exists()


def test_the_past_is_the_same_whenever_the_demo_is_made():
    def through_2024(year):
        now = datetime(year, 6, 1, tzinfo=UTC)
        places = invent_places(Category(slug="schools", singular="school"), seed=1, now=now)
        return {p.entity.name: [r for r in p.ratings if r[0].year <= 2024] for p in places}

    assert through_2024(2025) == through_2024(2031)


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize(("rating", "fitting", "jarring"), [(1, "bad", "good"), (5, "good", "bad")])
def test_a_review_is_whole_sentences_that_fit_its_stars(slug, rating, fitting, jarring):
    words, random = load_words(slug), Random(0)
    readings = {
        tone: {
            spell(phrase, random, name="Elm", town="Oak")
            for topic in words["topics"]
            for phrase in topic[tone] * 100
        }
        for tone in (fitting, jarring)
    }
    for _ in range(50):
        title, text, relation = write_review(
            random, words, topics=words["topics"], rating=rating, name="Elm", town="Oak"
        )
        assert not re.search(r"[][{}|]", title + text)
        assert relation in ("student", "parent", "resident")
        assert sum(sentence in text for sentence in readings[fitting]) >= 2
        assert not any(sentence in text for sentence in readings[jarring])
