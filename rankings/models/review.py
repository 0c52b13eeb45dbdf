import secrets
from typing import TYPE_CHECKING, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Case, F, Func, Q, Value, When
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rankings.models.drive import Drive, Label
from rankings.models.entity import Entity
from rankings.models.relation import LONGEST_RELATION

if TYPE_CHECKING:
    from rankings.models.question import Answer
    from rankings.models.reply import Reply

# The name that goes with a review on pages, in searches and in files. Empty if it has none.
SHOWN_AUTHOR = Case(
    When(anonymous=True, then=Value("")),
    When(user__isnull=False, then=F("user__display_name")),
    default=F("author"),
)

# Not a parameter, or SQLite would read each row again to check what its index has promised.
_EMPTY = Func(template="''", output_field=models.TextField())
# An entity's page only counts the rest: imported ratings without a word.
_IS_LISTED = Q(user__isnull=False) | Q(text__gt=_EMPTY) | Q(title__gt=_EMPTY)


def new_review_key() -> int:
    return secrets.randbits(63)


class ReviewQuerySet(models.QuerySet["Review"]):
    def visible(self) -> Self:
        """The only reviews that are shown or counted."""
        return self.filter(status=Review.Status.VISIBLE)

    def listed(self) -> Self:
        """Those with words, and members' bare ratings, which can be answered and reported."""
        return self.filter(_IS_LISTED)

    def with_authors(self) -> Self:
        """For a list that shows bylines, which would otherwise take a query each."""
        return self.annotate(shown_author=SHOWN_AUTHOR)


class Review(models.Model):
    """One person's rating of one entity. Write it only through a service, which keeps its tally."""

    # What its author sets. The form, the API, decisions and the person's download follow this.
    CONTENT = ("rating", "title", "text", "relation", "anonymous")

    class Status(models.TextChoices):
        VISIBLE = "visible", _("Visible")
        HELD = "held", _("Held for staff")
        HIDDEN = "hidden", _("Hidden")

    entity = models.ForeignKey(
        Entity, related_name="reviews", on_delete=models.CASCADE, db_index=False
    )
    # Protected, because a cascade would take the review and leave its stars in the tally.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        blank=True,
        related_name="reviews",
        on_delete=models.PROTECT,
        db_index=False,
    )
    rating = models.PositiveSmallIntegerField(
        _("rating"), validators=[MinValueValidator(1), MaxValueValidator(5)]
    )
    title = models.CharField(_("title"), max_length=300, blank=True)
    text = models.TextField(_("text"), max_length=20_000, blank=True)
    relation = models.CharField(max_length=LONGEST_RELATION, blank=True)  # Its key.
    anonymous = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.VISIBLE)
    helpful_votes = models.PositiveIntegerField(default=0)
    written_at = models.DateTimeField()
    # Stored, so that a later change of time zone cannot move it away from its tally.
    year = models.PositiveSmallIntegerField()
    edited_at = models.DateTimeField(null=True, blank=True)
    # Never the personal link, which would tie an invited address to a review. Show only `label`.
    drive = models.ForeignKey(
        Drive,
        null=True,
        blank=True,
        editable=False,
        related_name="reviews",
        on_delete=models.SET_NULL,
        db_index=False,
    )

    # What files know it by: see `services.reviews.identity`.
    key = models.BigIntegerField(default=new_review_key, editable=False)
    # Of an imported review: a hash of who wrote it, the name to show, and the import that added it.
    reviewer = models.BigIntegerField(null=True, blank=True, editable=False)
    author = models.CharField(max_length=300, blank=True)
    imported_by = models.ForeignKey(
        "rankings.Import",
        null=True,
        blank=True,
        related_name="reviews",
        on_delete=models.DO_NOTHING,
        db_index=False,
        db_constraint=False,  # An import is deleted only with its category, and so its reviews.
    )

    objects = ReviewQuerySet.as_manager()

    class Meta:
        permissions = [("moderate_review", "Can hide and restore reviews")]
        indexes = [
            # With all that a list is filtered by, so a deep page skips rows in the index alone.
            models.Index(
                fields=["entity", "written_at", "id", "status", "rating", "helpful_votes"],
                name="review_by_date",
            ),
            # The same for a page, which so never steps over what it does not list.
            models.Index(
                fields=["entity", "written_at", "id", "status", "rating", "helpful_votes"],
                condition=_IS_LISTED,
                name="review_listed",
            ),
            # To count those by kind without sorting them.
            models.Index(
                fields=["entity", "drive", "relation", "rating", "status"],
                condition=_IS_LISTED,
                name="review_listed_by_kind",
            ),
            # For the home page.
            models.Index(fields=["written_at"], condition=Q(text__gt=""), name="review_with_text"),
            models.Index(
                fields=["entity", "helpful_votes"],
                condition=Q(helpful_votes__gt=0),
                name="review_found_helpful",
            ),
            models.Index(
                fields=["drive", "status", "rating"],
                condition=Q(drive__isnull=False),
                name="review_by_drive",
            ),
            # For the search for campaigns, which reads the last week's and no imported one.
            models.Index(
                Coalesce("edited_at", "written_at"),
                condition=Q(user__isnull=False),
                name="review_by_last_change",
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(rating__range=(1, 5)), name="rating_is_1_to_5"),
            models.UniqueConstraint(fields=["entity", "key"], name="review_key_is_unique"),
            models.UniqueConstraint(
                fields=["user", "entity"], condition=Q(user__isnull=False), name="one_review_a_user"
            ),
            models.UniqueConstraint(
                fields=["entity", "reviewer"],
                condition=Q(reviewer__isnull=False),
                name="one_review_a_reviewer",
            ),
        ]

    def __str__(self) -> str:
        # Logs keep this, so it holds neither the writer's name nor their words.
        return f"Review {self.pk}"

    def get_relation_display(self) -> str:
        return self.entity.category.relation_label(self.relation) if self.relation else ""

    @property
    def is_imported(self) -> bool:
        return self.user_id is None

    @property
    def is_listed(self) -> bool:
        return not self.is_imported or bool(self.text or self.title)

    @cached_property
    def shown_author(self) -> str:
        return Review.objects.filter(pk=self.pk).values_list(SHOWN_AUTHOR, flat=True).first() or ""

    @cached_property
    def given_answers(self) -> list["Answer"]:
        """For a list of reviews, prefetch `queries.reviews.answers.ANSWERS`."""
        return list(self.answers.in_order())

    @cached_property
    def revealed_drive(self) -> Drive | None:
        """For a list of reviews, prefetch `queries.reviews.labels.LABELS`."""
        return Drive.objects.revealed().filter(pk=self.drive_id).first() if self.drive_id else None

    @property
    def label(self) -> Label | None:
        return self.revealed_drive.label if self.revealed_drive else None

    @property
    def posted_reply(self) -> "Reply | None":
        """Even a held or hidden one. For a list of reviews, use `select_related("reply")`."""
        return self.reply if hasattr(self, "reply") and self.reply.text else None

    @property
    def shown_reply(self) -> "Reply | None":
        return self.reply if self.posted_reply and self.reply.is_shown else None

    @property
    def byline(self) -> str:
        """The only name that the public may see with it."""
        return self.shown_author or gettext("Anonymous")
