"""Columns that feed something which the category names itself: a question or a fact.

Such a column's field is the key of what it feeds, as in "question:teaching". What is missing is
created with the import. The report tells what was created or relabelled, which an undo relies on.
"""

from dataclasses import dataclass

from django.db.models import QuerySet

from rankings.models import Fact, Import, Question
from rankings.services.imports.run import ImportRun
from rankings.tables.cells import parse_names
from rankings.tables.columns import Named
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import option

LONGEST_LABEL = 200

_MODELS: dict[str, type[Question | Fact]] = {
    Import.Kind.REVIEWS: Question,
    Import.Kind.FACTS: Fact,
}


@dataclass(frozen=True)
class NamedColumn:
    key: str  # Its field in the table and in batches.
    slug: str
    label: str  # As it is to be after the import.
    pk: int | None  # Of the question or fact, unless that is new.


def named_word(kind: str) -> str:
    """What this kind of file names: "question", "fact", or nothing."""
    return _MODELS[kind].__name__.lower() if kind in _MODELS else ""


def named_in(category_id: int | None, kind: str) -> Named | None:
    if kind not in _MODELS:
        return None
    return Named(named_word(kind), dict(_stored(category_id, kind).values_list("slug", "label")))


def plan_named(run: ImportRun, kind: str) -> list[NamedColumn]:
    """The file's named columns from left to right. The report gets what is new about them."""
    stored = {each.key: each for each in _stored(run.category_id, kind)}
    word, report, columns = named_word(kind), run.report, []
    labels = {slug.lower(): label for slug, label in run.options.labels.items()}
    for key, header in report.columns.items():
        if ":" not in key:
            continue
        slug, known = key.partition(":")[2], stored.get(key)
        given = _checked(labels.pop(slug.lower(), ""))
        label = given or (known.label if known else label_from(header, key))
        if known is None:
            report.created[key] = label
        elif label != known.label:
            report.relabelled[key] = [known.label, label]
        columns.append(NamedColumn(key, slug, label, known.pk if known else None))
    if labels:
        slug = min(labels)
        raise BadFile(
            f"There is a label for the {word} {quoted(slug)}, but no column feeds it. ",
            ["Choose one with ", option("mapping", field=f"{word}:{slug}"), "."],
        )
    return columns


def label_from(header: str, key: str | None) -> str:
    """The column's header, or "Class size" for one that is only the key "fact:class-size"."""
    if key is None or header.lower() != key.lower():
        return header[:LONGEST_LABEL]
    return key.partition(":")[2].replace("-", " ").replace("_", " ").strip().capitalize() or key


def _stored(category_id: int | None, kind: str) -> QuerySet[Question] | QuerySet[Fact]:
    return _MODELS[kind].objects.filter(category=category_id or 0)


def _checked(label: str) -> str:
    try:
        return parse_names([label], limit=LONGEST_LABEL)[0]
    except BadValue as error:
        raise BadFile("Cannot use that label: ", error.message) from None
