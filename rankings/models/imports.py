import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rankings.models.category import Category
from rankings.models.entity import Entity
from rankings.models.job import Job
from rankings.models.question import Question
from rankings.models.review import Review


class ImportQuerySet(models.QuerySet["Import"]):
    def in_effect(self) -> Self:
        """Loaded and not undone, in the order of loading."""
        states = [Import.State.LOADED, Import.State.UNDOING]
        return self.filter(state__in=states).order_by("loaded_at", "pk")


class Import(models.Model):
    """One file, on its way into a category or loaded into it."""

    class Kind(models.TextChoices):
        REVIEWS = "reviews"
        ENTITIES = "entities"
        FACTS = "facts"

    class State(models.TextChoices):
        DRAFT = "draft", "Not loaded"
        CHECKING = "checking"
        CHECKED = "checked", "Previewed"
        LOADING = "loading"
        LOADED = "loaded"
        UNDOING = "undoing"
        UNDONE = "undone"

    category = models.ForeignKey(Category, related_name="imports", on_delete=models.CASCADE)
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    file_name = models.CharField(max_length=255)
    # Of the file's bytes and the sheet that was read: how the same file is known again.
    digest = models.CharField(max_length=64, blank=True)
    options = models.JSONField(default=dict)
    # The columns with sample values, kept only until the file is loaded.
    layout = models.JSONField(default=dict)
    report = models.JSONField(default=dict)
    changed_anything = models.BooleanField(default=False)
    error = models.JSONField(default=str, blank=True)  # A `hints.Message`.
    job = models.ForeignKey(Job, null=True, related_name="+", on_delete=models.SET_NULL)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, related_name="+", on_delete=models.SET_NULL
    )
    created_at = models.DateTimeField(default=timezone.now)
    loaded_at = models.DateTimeField(null=True)

    objects = ImportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.file_name} in {self.category}"

    def get_absolute_url(self) -> str:
        return reverse("staff-import", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.CHECKING, self.State.LOADING, self.State.UNDOING)


class ImportChunk(models.Model):
    """A compressed piece of an import's file. It is in the database so that any machine has it."""

    class Part(models.TextChoices):
        UPLOAD = "upload"
        BAD_ROWS = "bad_rows"
        FACTS = "facts"  # What it did to each, for an undo.

    source = models.ForeignKey(Import, related_name="chunks", on_delete=models.CASCADE)
    part = models.CharField(max_length=10, choices=Part)
    data = models.BinaryField()


class EntityChange(models.Model):
    """What an import did to an entity, for an undo."""

    source = models.ForeignKey(Import, related_name="entity_changes", on_delete=models.CASCADE)
    entity = models.ForeignKey(Entity, related_name="+", on_delete=models.CASCADE)
    previous = models.JSONField(null=True)  # The values that it replaced; none if it added it.
    # The values that it left, without the empty ones. What differs from them was edited since.
    left = models.JSONField(default=dict)


class ReviewChange(models.Model):
    """A review as it was before an import updated it, for an undo. It goes with the review."""

    source = models.ForeignKey(Import, related_name="review_changes", on_delete=models.CASCADE)
    review = models.ForeignKey(Review, related_name="+", on_delete=models.CASCADE)
    rating = models.PositiveSmallIntegerField()
    written_at = models.DateTimeField()
    year = models.PositiveSmallIntegerField()
    reviewer = models.BigIntegerField(null=True)
    author = models.TextField()
    title = models.TextField()
    text = models.TextField()
    relation = models.TextField(db_default="")


class AnswerChange(models.Model):
    """The same of a review's answer to one question."""

    pk = models.CompositePrimaryKey("source", "review", "question")
    source = models.ForeignKey(
        Import, related_name="answer_changes", on_delete=models.CASCADE, db_index=False
    )
    review = models.ForeignKey(Review, related_name="+", on_delete=models.CASCADE)
    question = models.ForeignKey(
        Question, related_name="+", on_delete=models.CASCADE, db_index=False
    )
    rating = models.PositiveSmallIntegerField()  # 0 if there was none.

    class Meta:
        default_permissions = ()


class DeletedReview(models.Model):
    """Enough of a deleted review to keep an import from bringing it back, and no more."""

    category = models.ForeignKey(Category, related_name="+", on_delete=models.CASCADE)
    entity_external_id = models.CharField(max_length=200)
    key = models.BigIntegerField()
    reviewer = models.BigIntegerField(null=True)
    fingerprint = models.BigIntegerField(default=0)
    written_at = models.DateTimeField(default=timezone.now)
    rating = models.PositiveSmallIntegerField(default=0)  # 0 if unknown.
    known = models.PositiveSmallIntegerField(default=0)  # See `services.reviews.known_fields`.
    # An imported review that went only because its entity did. Staff may bring both back.
    restorable = models.BooleanField(default=False)


class DeletedEntity(models.Model):
    """The same of a deleted entity."""

    category = models.ForeignKey(Category, related_name="+", on_delete=models.CASCADE)
    external_id = models.CharField(max_length=200)
    name = models.CharField(max_length=300)
    city = models.CharField(max_length=200)
    region = models.CharField(max_length=200)


def new_export_secret() -> str:
    return secrets.token_hex(24)


class ExportSecret(models.Model):
    """The one row that exported ids are enciphered with, and opt-outs hashed.

    It is apart from the site's secret key, so that both are still known after that changes.
    """

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    value = models.CharField(max_length=48, default=new_export_secret)

    class Meta:
        default_permissions = ()
