"""Fictional reviewers and their reviews, stored in bulk."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connection

from rankings.demo.places import FIRST_YEAR, NEWCOMER, Place
from rankings.demo.wording import invent_nicknames, load_words, write_review
from rankings.models import Review
from rankings.models.review import new_review_key
from rankings.services.bulk import insert_rows
from rankings.years import JANUARY
from reviewsite.accounts.models import User

_FEWEST_REVIEWERS = 4000
_SHARE_WITHOUT_WORDS = 0.08
_SHARE_ANONYMOUS = 0.06
_DRAWN = ("written_at", "year", "entity_id", "user_id", "rating", "anonymous", "key")
_WRITTEN = ("title", "text", "relation")


def add_reviewers(places: list[Place], random: Random) -> list[User]:
    """Accounts that nobody can sign in to, at a domain that takes no mail."""
    count = max(_FEWEST_REVIEWERS, *(len(place.ratings) for place in places))
    no_password, opening = make_password(None), JANUARY.start_of(FIRST_YEAR)
    return User.objects.bulk_create(
        User(
            email=f"reviewer{number}@demo.example",
            display_name=nickname,
            password=no_password,
            date_joined=opening - timedelta(days=random.uniform(0, 90)),
        )
        for number, nickname in enumerate(invent_nicknames(random, count), 1)
    )


def add_reviews(places: list[Place], reviewers: list[User], random: Random) -> None:
    """Store them, oldest first as on a real site. The caller counts them."""
    rows = sorted(row for place in places for row in _rows(place, reviewers, random))
    defaults = {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in Review._meta.fields
        if not field.primary_key and field.attname not in _DRAWN + _WRITTEN
    }
    adapt = connection.ops.adapt_datetimefield_value
    insert_rows(
        Review._meta.db_table,
        [*_DRAWN, *_WRITTEN, *defaults],
        ((adapt(moment), *rest, *defaults.values()) for moment, *rest in rows),
    )


def _rows(place: Place, reviewers: list[User], random: Random) -> Iterator[tuple[Any, ...]]:
    entity, words = place.entity, load_words(place.entity.category.slug)
    authors = random.sample(reviewers, len(place.ratings))
    for (moment, rating), author in zip(place.ratings, authors, strict=True):
        written = ("", "", "")
        if random.random() > _SHARE_WITHOUT_WORDS or entity.name == NEWCOMER:
            written = write_review(
                random,
                words,
                topics=place.topics,
                rating=rating,
                name=entity.name,
                town=entity.city,
            )
        anonymous, key = random.random() < _SHARE_ANONYMOUS, new_review_key()
        yield (
            moment,
            JANUARY.year_of(moment),
            entity.pk,
            author.pk,
            rating,
            anonymous,
            key,
            *written,
        )
