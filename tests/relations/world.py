"""A row for every relation, each in a scene of its own, so that no row decides another's fate."""

from dataclasses import dataclass

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission

from rankings.models import (
    Assessment,
    Drive,
    Entity,
    EntityChange,
    Flag,
    Import,
    Notice,
    Reply,
    Review,
    ReviewChange,
    Screening,
    SignUpDraft,
    StaffAction,
    Suggestion,
    Suspension,
)
from rankings.services.catalogue.merging import merge_entities
from rankings.services.moderation.decisions import hide_reviews
from rankings.services.moderation.reports import report_review
from rankings.services.people.tokens import create_token
from rankings.services.publishing.editions import publish_year
from rankings.services.publishing.methodologies import set_methodology
from rankings.services.reviews.votes import set_vote
from reviewsite.accounts.models import User
from tests.drives import make_drive
from tests.factories import add_answers, make_entity, make_fact, make_question, make_user
from tests.lists import make_list
from tests.services.moderating import write


@dataclass
class Scene:
    """An entity that an import added, a review of it, and an account."""

    entity: Entity
    review: Review
    person: User


def build(relations, category, command, folder):
    """A scene for each relation, without its row yet. Every review in them is imported."""
    file = folder / "reviews.csv"
    rows = [f"Place {number},4,2020-06-01" for number, _ in enumerate(relations)]
    file.write_text("\n".join(["entity,rating,date", *rows]))
    command("import_reviews", file, "--category", category.slug, "--create-entities")
    reviews = Review.objects.select_related("entity__category").order_by("pk")
    return {
        relation: Scene(review.entity, review, make_user())
        for relation, review in zip(relations, reviews, strict=True)
    }


def redirect(scene):
    duplicate = make_entity(scene.entity.category)
    merge_entities(keep=scene.entity, duplicates=[duplicate], by=None)
    return duplicate


def notice(scene):
    return Notice.objects.create(user=scene.person, entity=scene.entity, kind=Notice.Kind.ADDED)


def review(scene):
    return write(scene.person, scene.entity)


def screening_of_a_deleted_review(scene):
    return Screening.objects.create(user=scene.person, entity=scene.entity, reason="spam")


def screening(scene):
    hide_reviews(reviews=Review.objects.filter(pk=scene.review.pk), reason="spam", by=None)
    return Screening.objects.get(review=scene.review)


def standing(scene):
    edition = publish_year(category=scene.entity.category, year=2020)
    return edition.standings.get(entity=scene.entity)


def fact_value(scene):
    """As a query, because the row's own key changes when it moves."""
    return make_fact(scene.entity.category, "Price", {scene.entity: 9100}).values.all()


def recipe(scene):
    return make_list(scene.entity.category, {"reviews": 100}, by=scene.person).recipes.get()


def list_standing(scene):
    category = scene.entity.category
    edition = publish_year(category=category, ranked_list=recipe(scene).ranked_list, year=2020)
    return edition.rows.get(entity=scene.entity)


def answer(scene):
    add_answers(scene.review, {make_question(scene.entity.category): 3})
    return scene.review.answers.get()


def answer_tally(scene):
    return answer(scene).question.tallies.get()


def report(scene, by):
    return report_review(user=by, review=scene.review, reason="spam")[0]


def reply(scene, by):
    return Reply.objects.create(review=scene.review, user=by, text="Thank you.")


def vote(scene, by):
    set_vote(user=by, review=scene.review, helpful=True)
    return by.votes.get()


def review_change(scene):
    fields = ("rating", "written_at", "year", "author", "title", "text")
    before = {name: getattr(scene.review, name) for name in fields}
    return ReviewChange.objects.create(source=Import.objects.first(), review=scene.review, **before)


def answer_change(scene):
    changes, question = Import.objects.first().answer_changes, make_question(scene.entity.category)
    return changes.create(review=scene.review, question=question, rating=0)


def suspension(user, **fields):
    return Suspension.objects.create(user=user, is_named=False, locks_account=False, **fields)


def referral(scene):
    rows = Suspension.referred.through.objects
    return rows.create(suspension=suspension(make_user()), review=scene.review)


def claim(scene):
    return scene.person.claims.create(entity=scene.entity, statement="I am its head.")


def correction(scene):
    return scene.person.corrections.create(entity=scene.entity, field="city", value="Lyme")


def entity_edit(scene):
    Entity.objects.filter(pk=scene.entity.pk).update(description="Ours.")
    return scene.person.entity_edits.create(entity=scene.entity, field="description", after="Ours.")


def sign_up_draft(scene):
    return SignUpDraft.objects.create(user=scene.person, entity=scene.entity, typed={"rating": 4})


def token(scene):
    create_token(user=scene.person, name="Script", days=30)
    return scene.person.api_tokens.get()


# How to make each relation's row. It points at the scene's entity, review or person.
ROWS = {
    "rankings.AnswerTally.entity": answer_tally,
    "rankings.Drive.entity": lambda scene: make_drive(scene.entity),
    "rankings.Claim.entity": claim,
    "rankings.Correction.entity": correction,
    "rankings.Entity.merged_into": redirect,
    "rankings.EntityChange.entity": lambda scene: EntityChange.objects.get(entity=scene.entity),
    "rankings.EntityEdit.entity": entity_edit,
    "rankings.FactValue.entity": fact_value,
    "rankings.ListStanding.entity": list_standing,
    "rankings.Notice.entity": notice,
    "rankings.Review.entity": review,
    "rankings.Screening.entity": screening_of_a_deleted_review,
    "rankings.SignUpDraft.entity": sign_up_draft,
    "rankings.Standing.entity": standing,
    "rankings.Tally.entity": lambda scene: scene.entity.tallies.get(),
    "rankings.Answer.review": answer,
    "rankings.AnswerChange.review": answer_change,
    "rankings.Flag.review": lambda scene: Flag.objects.create(review=scene.review),
    "rankings.Reply.review": lambda scene: reply(scene, by=make_user()),
    "rankings.Report.review": lambda scene: report(scene, by=make_user()),
    "rankings.ReviewChange.review": review_change,
    "rankings.Screening.review": screening,
    "rankings.Suspension.review": lambda scene: suspension(scene.person, review=scene.review),
    "rankings.Suspension_referred.review": referral,
    "rankings.Vote.review": lambda scene: vote(scene, by=make_user()),
    "account.EmailAddress.user": lambda scene: scene.person.emailaddress_set.create(
        email="new@example.com"
    ),
    "accounts.User_groups.user": lambda scene: User.groups.through.objects.create(
        user=scene.person, group=Group.objects.create(name="Readers")
    ),
    "accounts.User_user_permissions.user": lambda scene: (
        User.user_permissions.through.objects.create(
            user=scene.person, permission=Permission.objects.first()
        )
    ),
    "admin.LogEntry.user": lambda scene: LogEntry.objects.create(
        user=scene.person, action_flag=ADDITION
    ),
    "socialaccount.SocialAccount.user": lambda scene: scene.person.socialaccount_set.create(
        provider="https://login.uni.example", uid=str(scene.person.pk)
    ),
    "mfa.Authenticator.user": lambda scene: (
        TOTP.activate(scene.person, generate_totp_secret()).instance
    ),
    "rankings.ApiToken.user": token,
    "rankings.Assessment.by": lambda scene: Assessment.objects.create(
        by=scene.person, category=scene.entity.category, prior_weight=5
    ),
    "rankings.Drive.asked_by": lambda scene: make_drive(scene.entity, asked_by=scene.person),
    "rankings.Drive_used_by.user": lambda scene: Drive.used_by.through.objects.create(
        user=scene.person, drive=make_drive(scene.entity)
    ),
    "rankings.Claim.user": claim,
    "rankings.Correction.user": correction,
    "rankings.Edition.published_by": lambda scene: publish_year(
        by=scene.person, category=scene.entity.category, year=2020
    ),
    "rankings.EntityEdit.user": entity_edit,
    "rankings.Import.created_by": lambda scene: Import.objects.create(
        created_by=scene.person, category=scene.entity.category
    ),
    "rankings.Methodology.set_by": lambda scene: set_methodology(
        by=scene.person, category=scene.entity.category, reason="A trial.", prior_weight=3
    ),
    "rankings.Notice.user": notice,
    "rankings.Recipe.set_by": recipe,
    "rankings.Reply.user": lambda scene: reply(scene, by=scene.person),
    "rankings.Report.reporter": lambda scene: report(scene, by=scene.person),
    "rankings.Review.user": review,
    "rankings.Screening.user": screening_of_a_deleted_review,
    "rankings.SignUpDraft.user": sign_up_draft,
    "rankings.StaffAction.actor": lambda scene: StaffAction.objects.create(actor=scene.person),
    "rankings.Suggestion.user": lambda scene: Suggestion.objects.create(
        user=scene.person, category=scene.entity.category, name="Oak"
    ),
    "rankings.Suspension.user": lambda scene: suspension(scene.person),
    "rankings.Vote.user": lambda scene: vote(scene, by=scene.person),
}
