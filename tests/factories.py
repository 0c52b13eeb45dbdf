"""Test data, made through the services so that the tallies are right."""

from datetime import UTC, datetime
from itertools import count

from django.contrib.auth.models import Permission
from django.db import transaction
from django.utils.text import slugify

from rankings.models import Answer, Claim, Entity, Fact, Job, Question, Review
from rankings.services.catalogue.entities import save_entity
from rankings.services.catalogue.fact_values import set_values
from rankings.services.catalogue.facts import save_fact
from rankings.services.reviews.questions import save_question
from rankings.services.reviews.tallies import count_reviews, recounting
from rankings.services.write_lock import begin_change
from rankings.tasks import run
from reviewsite.accounts.models import User

PASSWORD = "correct horse battery"
_numbers = count(1)


def make_user(name=None, *, permissions=(), **fields):
    name = name or f"Visitor {next(_numbers)}"
    email = f"{name.lower().replace(' ', '.')}@example.com"
    fields.setdefault("date_joined", datetime(2015, 1, 1, tzinfo=UTC))  # Too old for a burst.
    user = User.objects.create_user(email, PASSWORD, display_name=name, **fields)
    if permissions:
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return user


def make_entity(category, name=None, *, ratings=(), year=2020, **fields):
    name = name or f"Place {next(_numbers)}"
    entity = save_entity(Entity(category=category, name=name, **fields))
    add_reviews(entity, ratings, year=year)
    return entity


def make_representative(entity, user=None, **fields):
    """Returns the account."""
    fields = {"statement": "I am its head.", "status": Claim.Status.APPROVED} | fields
    return Claim.objects.create(entity=entity, user=user or make_user(), **fields).user


@transaction.atomic
def add_reviews(entity, ratings, *, year=2020, **fields):
    """Reviews without an account, as an import leaves them."""
    fields.setdefault("written_at", datetime(year, 1, 1, 12, tzinfo=UTC))
    begin_change(entity.category_id)
    reviews = Review.objects.bulk_create(
        Review(entity=entity, rating=rating, year=year, **fields) for rating in ratings
    )
    count_reviews(Review.objects.filter(pk__in=[review.pk for review in reviews]))
    return reviews


def make_question(category, label=None, **fields):
    label = label or f"Question {next(_numbers)}"
    return save_question(Question(category=category, slug=slugify(label), label=label, **fields))


@transaction.atomic
def add_answers(review, ratings):
    """`ratings` has the stars for each question."""
    begin_change(review.entity.category_id)
    with recounting(Review.objects.filter(pk=review.pk)):
        Answer.objects.bulk_create(
            Answer(review=review, question=question, rating=rating)
            for question, rating in ratings.items()
        )


def make_fact(category, label, values=None, **fields):
    """`values` has each entity's undated value, or its values by year. Text makes it a choice."""
    values = {e: v if isinstance(v, dict) else {0: v} for e, v in (values or {}).items()}
    if any(isinstance(value, str) for years in values.values() for value in years.values()):
        fields["kind"] = Fact.Kind.CHOICE
    fact = save_fact(Fact(category=category, slug=slugify(label), label=label, **fields))
    for entity, years in values.items():
        set_values(entity, {(fact, year): value for year, value in years.items()}, by=None)
    fact.refresh_from_db()
    return fact


def run_jobs():
    """Do what a worker would: run every job whose time has come, and those that they queue."""
    last = 0
    while job := Job.objects.unfinished().filter(pk__gt=last).order_by("pk").first():
        run(job.pk)
        last = job.pk
