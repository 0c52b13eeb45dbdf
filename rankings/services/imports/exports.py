"""A category's data as tables: each a header, and rows that are read as they are written out."""

from collections.abc import Generator, Mapping, Sequence

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from rankings.aliases import other_names
from rankings.models import Answer, Category, Drive, Edition, Recipe, Review, Series
from rankings.models.ranked_list import title_of
from rankings.queries.publishing.editions import editions_of
from rankings.queries.reviews.labels import labels_by_drive
from rankings.services.file_fields import (
    ENTITY_COLUMNS,
    EXPORTED_ENTITIES,
    EXPORTED_REVIEWS,
    WORDS,
)
from rankings.services.imports.list_export import ListTable
from rankings.services.imports.reviews.exported_ids import ReviewIds
from rankings.services.publishing.live import refresh_live
from rankings.services.reviews.identity import without_email
from rankings.tables.name_lists import name_list
from reviewsite.refusals import Refusal

Rows = Generator[Sequence[object], None, None]
Export = tuple[Sequence[str], Rows]

_CHUNK = 5000


def export_entities(category: Category) -> Export:
    def rows() -> Rows:
        entities = category.entities.listed().order_by("pk")
        for row in entities.values("external_id", "former_names", *ENTITY_COLUMNS).iterator(_CHUNK):
            names = other_names(row["name"], row["aliases"], row["former_names"])
            row["aliases"] = name_list(names)
            yield [row[column] for column in ("external_id", *ENTITY_COLUMNS)]

    return EXPORTED_ENTITIES, rows()


def export_reviews(category: Category) -> Export:
    """The visible reviews, with no more about their writers than the site's pages show."""
    questions = list(category.questions.order_by("retired", "position", "pk"))
    answers = Answer.objects.filter(review=OuterRef("pk")).values("rating")
    labels = labels_by_drive(Drive.objects.filter(entity__category=category))
    reviews = Review.objects.visible().filter(entity__category=category)
    words = [field.shown_as or name for name, field in WORDS.items() if name in EXPORTED_REVIEWS]
    relation = ["relation"] if reviews.exclude(relation="").exists() else []

    def rows() -> Rows:
        zone, ids = timezone.get_default_timezone(), ReviewIds()
        values = reviews.order_by("entity_id", "written_at", "pk").values_list(
            *("key", "entity__external_id", "entity__name", "rating", "written_at"),
            *words,
            *(Subquery(answers.filter(question=question)) for question in questions),
            *relation,
            "drive",
        )
        for key, entity_id, name, rating, written_at, author, *rest, drive in values.iterator(
            _CHUNK
        ):
            if labels:
                rest.append(labels.get(drive, ""))
            date = written_at.astimezone(zone).isoformat()
            yield ids.exported(key), entity_id, name, rating, date, without_email(author), *rest

    header = [*EXPORTED_REVIEWS, *(question.key for question in questions), *relation]
    return [*header, "label"] if labels else header, rows()


def edition_to_export(series: Series, year: int | None) -> Edition:
    """A published year, or without one the live ranking as of now."""
    if year is None:
        return refresh_live(series)
    editions = editions_of(series)
    if edition := editions.find(year):
        return edition
    years = ", ".join(str(edition.year) for edition in reversed(editions.published))
    raise Refusal(
        f"{title_of(series)} has no published edition for {series.calendar.label(year)}. "
        + (f"Its published years are {years}." if years else "None is published yet.")
        + " Without a year, you get the live ranking."
    )


def export_ranking(edition: Edition) -> Export:
    """For staff: it has the threshold ranks. A list's is the same as the public's."""
    if edition.recipe:
        return export_edition(edition)
    return _standings(edition, ["threshold_rank", "previous_rank"], {})


def export_edition(edition: Edition) -> Export:
    """For the public: all that it takes to work out the scores and intervals again."""
    record = {
        "year": edition.year,
        "revision": edition.revision,
        "previous_revision": edition.previous and edition.previous.revision,
    }
    if edition.recipe:
        return _list_standings(edition, edition.recipe, record)
    sums = ["total", "squares", "weighted_reviews", "weighted_total", "weighted_squares"]
    prior = ["prior_weight", "prior_mean", "variance", "supported_weight"]
    constants = {name: getattr(edition, name) for name in prior}
    constants |= {"half_life": edition.methodology.half_life, **record}
    return _standings(edition, ["previous_rank", *sums], constants)


def _list_standings(edition: Edition, recipe: Recipe, record: Mapping[str, object]) -> Export:
    table = ListTable(edition, recipe)
    constants = {**table.constants, **record}
    stored = edition.rows.order_by("position").values_list(*table.stored)
    rows = ([*table.cells(row), *constants.values()] for row in stored.iterator(_CHUNK))
    return [*table.header, *constants], rows


def _standings(edition: Edition, more: list[str], constants: dict[str, object]) -> Export:
    def rows() -> Rows:
        values = edition.standings.order_by("position").values_list(
            *("rank", "entity__external_id", "entity__name", "score", "low", "high"),
            F("total"),  # Named a second time in the public download.
            *("reviews", *more),
        )
        for rank, id_, name, score, low, high, total, reviews, *rest in values.iterator(_CHUNK):
            numbers = (f"{number:.9f}" for number in (score, low, high, total / reviews))
            yield rank, id_, name or "Removed", *numbers, reviews, *rest, *constants.values()

    header = ["rank", "entity_id", "entity", "score", "low", "high", "mean", "reviews"]
    return [*header, *more, *constants], rows()
