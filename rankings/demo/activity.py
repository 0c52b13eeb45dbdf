"""What a site has besides reviews: helpful votes, and work waiting for a moderator."""

from random import Random

from django.db.models import Count, OuterRef, Subquery

from rankings.demo.places import NEWCOMER
from rankings.demo.sign_ins import demo_account
from rankings.demo.wording import load_words
from rankings.models import Entity, Review, Suggestion, Vote
from rankings.models.moderation import Reason
from rankings.services.bulk import insert_rows
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.reviews.writing import save_review
from reviewsite.accounts.models import User

_VISITORS_REVIEWS = 5
_MOST_VOTES = 60


def add_activity(reviewers: list[User], random: Random) -> None:
    visitor, staff = demo_account("Visitor"), demo_account("Staff")
    _hand_reviews_to(visitor, joined_like=reviewers[0], random=random)
    _add_votes(reviewers, random)
    troubles = load_words("troubles")
    # Little-known places, so that whoever tries the demo is unlikely to be caught up in the burst.
    quiet = Entity.objects.annotate(count=Count("reviews")).filter(count__range=(8, 20))
    for number, trouble in enumerate(troubles["reported"]):
        entity = random.choice(quiet.filter(category__slug=trouble["category"]).order_by("pk"))
        author = _account(f"reported{number}", trouble["by"])
        content = {name: trouble[name] for name in ("rating", "title", "text")}
        review, _ = save_review(user=author, entity=entity, **content)
        for reporter, note in zip(random.sample(reviewers, 3), trouble["notes"], strict=False):
            report_review(user=reporter, review=review, reason=trouble["reason"], note=note)
        if trouble.get("hidden"):
            report_review(user=visitor, review=review, reason=trouble["reason"])
            hide_reviews(reviews=author.reviews.all(), reason=Reason(trouble["reason"]), by=staff)
    college = random.choice(quiet.filter(category__slug="colleges").order_by("pk"))
    for number, text in enumerate(troubles["burst"], 1):
        fan = _account(f"burst{number}", f"campusfan{number}")
        save_review(user=fan, entity=college, rating=5, text=text)
    Suggestion.objects.create(
        category=college.category, user=random.choice(reviewers), **troubles["suggestion"]
    )
    school = random.choice(quiet.filter(category__slug="schools").order_by("pk"))
    for number, text in enumerate(troubles["campaign"], 1):
        rival = _account(f"campaign{number}", f"honestparent{number}")
        save_review(user=rival, entity=school, rating=1, text=text)


def _account(mailbox: str, name: str) -> User:
    return User.objects.create_user(f"{mailbox}@demo.example", display_name=name)


def _hand_reviews_to(visitor: User, *, joined_like: User, random: Random) -> None:
    written = Review.objects.exclude(text="").exclude(entity__name=NEWCOMER).order_by("pk")
    latest = dict(written.values_list("entity", "pk"))
    chosen = random.sample(list(latest.values()), _VISITORS_REVIEWS)
    Review.objects.filter(pk__in=chosen).update(user=visitor)
    User.objects.filter(pk=visitor.pk).update(date_joined=joined_like.date_joined)


def _add_votes(reviewers: list[User], random: Random) -> None:
    """Most reviews get none, and a few get many."""
    written = Review.objects.exclude(text="").order_by("pk").values_list("pk", "user")
    votes = [
        (review, voter.pk)
        for review, author in written
        for voter in random.sample(reviewers, min(int(random.paretovariate(1.8)) - 1, _MOST_VOTES))
        if voter.pk != author
    ]
    insert_rows(Vote._meta.db_table, ["review_id", "user_id"], votes)
    counts = Vote.objects.filter(review=OuterRef("pk")).values("review").annotate(n=Count("pk"))
    voted = Review.objects.filter(pk__in=Vote.objects.values("review"))
    voted.update(helpful_votes=Subquery(counts.values("n")))
