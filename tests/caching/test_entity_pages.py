"""What is kept of an entity's page outlives others' reviews, and is never stale."""

from unittest.mock import patch

import pytest
from django.test import Client

from rankings.caching.results import forget_in_this_process
from rankings.models import Factor
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.fact_values import set_values
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.lists import set_list
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.replies import save_reply
from rankings.services.reviews.votes import set_vote
from rankings.services.reviews.writing import save_review
from rankings.templating.engine import Template
from tests.clock import current_year
from tests.factories import make_entity, make_fact, make_question, make_representative, make_user

LAST = current_year() - 1


class Town:
    def __init__(self, category, writer):
        self.category, self.writer = category, writer
        self.ash, self.elm, self.oak = (
            make_entity(category, name, ratings=[stars] * 4, region="WA")
            for name, stars in [("Ash", 4), ("Elm", 3), ("Oak", 2)]
        )
        self.food = make_question(category, "Food")
        self.size = make_fact(category, "Size", {self.ash: 10, self.elm: 20, self.oak: 5})
        factors = [Factor(fact=self.size, percent=100)]
        self.best = set_list(
            category=category, slug="best", reason="New", factors=factors
        ).ranked_list
        self.publish(LAST - 1)
        self.review = self.write(rating=4, text="Warm rooms.", answers={"food": 2})
        refresh_live(category)

    def publish(self, year):
        for ranked_list in (None, self.best):
            publish_year(category=self.category, ranked_list=ranked_list, year=year)

    def write(self, **content):
        return save_review(user=self.writer, entity=self.ash, **content)[0]


@pytest.fixture
def town(colleges, visitor):
    return Town(colleges, visitor)


def rendered(subject):
    with patch.object(Template, "render", autospec=True, side_effect=Template.render) as render:
        Client().get(subject.get_absolute_url())
    return {call.args[0].template.name.removesuffix(".html") for call in render.call_args_list}


def test_a_review_renews_only_its_own_entity_and_a_refresh_only_what_is_live(town):
    around = {"entities/entity", "page"}
    live = {f"entities/{part}" for part in ("summary", "questions", "history", "report_card")}
    assert rendered(town.ash) > around | live
    rendered(town.elm)

    save_review(user=make_user(), entity=town.elm, rating=5, text="Good.")
    assert rendered(town.ash) == around
    assert rendered(town.elm) == around | live | {"entities/reviews"}

    refresh_live(town.category)
    assert rendered(town.ash) == around | live


def test_a_published_ranking_outlives_a_refresh_but_not_a_renaming(client, town):
    edition = town.category.editions.published().get()
    assert "rankings/ranking" in rendered(edition)
    save_review(user=make_user(), entity=town.elm, rating=5)
    refresh_live(town.category)
    assert rendered(edition) == set()
    town.elm.name = "Wych Elm"
    save_entity(town.elm)
    assert "Wych Elm" in client.get(edition.get_absolute_url()).text


def test_each_kind_of_change_shows_at_once(client, town, admin_user):
    def rename(row, save, **fields):
        vars(row).update(fields)
        save(row)

    def reply(text):
        save_reply(user=head, review=town.review, text=text)

    head, review = make_user(), town.review
    written = town.writer.reviews.all()
    changes = {
        "Cold rooms.": lambda: town.write(text="Cold rooms."),
        "Food</bdi> <b>5": lambda: town.write(answers={"food": 5}),
        "Plain average 3.40": lambda: town.write(rating=1),
        "Robin": lambda: rename(town.writer, type(town.writer).save, display_name="Robin"),
        "Anonymous": lambda: town.write(anonymous=True),
        "Helpful (1)": lambda: set_vote(user=make_user(), review=review, helpful=True),
        "Claimed": lambda: make_representative(town.ash, head),
        "We are sorry.": lambda: reply("We are sorry."),
        "It is mended.": lambda: reply("It is mended."),
        "Wych Elm": lambda: rename(town.elm, save_entity, name="Wych Elm"),
        "<b>777</b>": lambda: set_values(town.ash, {(town.size, 0): 777}, by=None),
        f"{LAST} edition": lambda: town.publish(LAST),
        "Nobody has written": lambda: hide_reviews(reviews=written, by=admin_user, reason="spam"),
    }
    address = town.ash.get_absolute_url()
    page = client.get(address).text
    for shown, change in changes.items():
        assert shown not in page
        change()
        page = client.get(address).text
        assert shown in page
        forget_in_this_process()
        assert client.get(address).text == page


def test_no_reader_is_shown_anothers_vote_or_review(client, town):
    voter, other, address = make_user(), make_user(), town.ash.get_absolute_url()
    set_vote(user=voter, review=town.review, helpful=True)
    marks = 'aria-pressed="true"', 'href="#yours"', 'aria-pressed="false"'
    for user, own in [*zip([voter, town.writer, other], marks, strict=True), (None, None)] * 2:
        client.force_login(user) if user else client.logout()
        page = client.get(address).text
        assert {mark for mark in marks if mark in page} == {own} - {None}


def test_a_filter_finds_an_edited_review_at_once_among_hundreds(client, colleges, visitor):
    ash = make_entity(colleges, "Ash", ratings=[4] * 300)
    for relation in ("student", "parent"):
        save_review(user=visitor, entity=ash, rating=4, text="Warm rooms.", relation=relation)
        client.get(ash.get_absolute_url())
        assert "1 review matches" in client.get(ash.get_absolute_url(), {"relation": relation}).text
