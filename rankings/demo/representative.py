"""A college that has been claimed, with its own description, invited reviews and replies."""

from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from rankings.demo.places import Place
from rankings.demo.sign_ins import demo_account
from rankings.demo.wording import load_words, write_review
from rankings.models import Claim, Drive
from rankings.services.catalogue.page_edits import edit_page
from rankings.services.invitations.drives import approve_link, ask_for_link
from rankings.services.representatives.claims import claim_entity, decide_claim
from rankings.services.reviews.replies import save_reply
from rankings.services.reviews.writing import save_review
from reviewsite.accounts.models import User


def add_representative(places: list[Place], reviewers: list[User], random: Random) -> None:
    words = load_words("representative")
    place = next(each for each in places if each.entity.external_id == words["college"])
    college, user, staff = place.entity, demo_account("Representative"), demo_account("Staff")
    claim = claim_entity(user=user, entity=college, statement=words["statement"])
    decide_claim(claim=claim, status=Claim.Status.APPROVED, by=staff)
    description = words["description"].format(town=college.city)
    edit_page(user=user, entity=college, values={"description": description})
    drive = ask_for_link(
        user=user,
        entity=college,
        purpose=words["purpose"],
        most_uses=50,
        last_day=timezone.localdate() + timedelta(days=30),
    )
    approve_link(drive=drive, by=staff)
    _invite(place, drive, words["invited"], reviewers, random)
    newest = college.reviews.visible().exclude(text="").order_by("-written_at", "-pk")
    one_of_each_rating = {each.rating: each for each in reversed(newest[:30])}
    for review in one_of_each_rating.values():
        save_reply(user=user, review=review, text=words["replies"][review.rating - 1])


def _invite(
    place: Place, drive: Drive, ratings: list[int], reviewers: list[User], random: Random
) -> None:
    college = place.entity
    authors = set(college.reviews.values_list("user", flat=True))
    others = [each for each in reviewers if each.pk not in authors]
    for user, rating in zip(random.sample(others, len(ratings)), ratings, strict=True):
        title, text, relation = write_review(
            random,
            load_words("colleges"),
            topics=place.topics,
            rating=rating,
            name=college.name,
            town=college.city,
        )
        content: dict[str, Any] = {"title": title, "text": text, "relation": relation}
        save_review(user=user, entity=college, invitation=drive.code, rating=rating, **content)
