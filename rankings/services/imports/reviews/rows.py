"""Reads a file of reviews into one compact array. Their words wait in a temporary file."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from rankings.services.file_fields import REVIEW_FIELDS, WORDS
from rankings.services.imports.known_entities import KnownEntities
from rankings.services.imports.reviews.answers import Answers
from rankings.services.imports.reviews.exported_ids import ReviewIds
from rankings.services.imports.reviews.questions import FileQuestions
from rankings.services.imports.reviews.rated_rows import RatedRows
from rankings.services.imports.reviews.relations import FileRelations
from rankings.services.imports.reviews.stars import stars_parser
from rankings.services.imports.reviews.times import years_of
from rankings.services.imports.reviews.words import Words
from rankings.services.imports.reviews.zones import header_zone
from rankings.services.imports.run import Batch, ImportRun
from rankings.services.reviews.identity import digest, key_of_line, without_email
from rankings.tables import dates
from rankings.tables.cells import Parser, cell_by_cell, is_missing
from rankings.tables.errors import BadFile, BadValue, quoted
from reviewsite.hints import Message, option, use

MAX_ROWS = 2_000_000

# Where a row's date came from.
TODAY, DEFAULT_DATE, OWN_DATE = range(3)

# The columns of `Review` that are held as numbers, for rows and for stored reviews alike. A time is
# microseconds since 1970, and an unknown reviewer is 0.
NUMBERS = {"key": "i8", "rating": "i1", "written_at": "i8", "year": "i2", "reviewer": "i8"}

Rows = NDArray[np.void]
ROW = np.dtype(
    [
        *NUMBERS.items(),
        ("entity", "i4"),  # Its number in `KnownEntities`.
        ("line", "i8"),  # Its number in the table.
        ("has_id", "?"),
        ("date_origin", "i1"),
        ("words_start", "i8"),  # In `Words`.
        ("words_size", "i4"),
    ]
)


def read_rows(
    run: ImportRun,
    entities: KnownEntities,
    questions: FileQuestions,
    relations: FileRelations,
    words: Words,
) -> tuple[Rows, Answers]:
    """All the good rows, and their answers."""
    answers, keys = bytearray(), [column.key for column in questions.columns]
    packed, emails, ids, rated = bytearray(), 0, ReviewIds(), RatedRows(run)
    parsers = _parsers(run) | questions.parsers() | {"relation": cell_by_cell(relations.parse)}
    for batch in run.batches(parsers, limit=MAX_ROWS, keep=rated.keep):
        batch = entities.find_all(batch)
        if "@" in "".join(authors := batch["author"]):
            batch["author"] = list(map(without_email, authors))
            emails += batch["author"].count("") - authors.count("")
        if batch["line"]:
            packed += _pack(batch, run, ids, words).data
            answers += np.array([batch[key] for key in keys], dtype=np.int8).T.tobytes()
    run.report.is_export = ids.met_exported
    run.report.note(emails, "Shown without an author, because that is an email address")
    rows = np.frombuffer(packed, dtype=ROW)
    rows["year"] = years_of(rows["written_at"], run.calendar)
    rated.finish(good=len(rows))
    questions.check_scale()
    return rows, np.frombuffer(answers, dtype=np.int8).reshape(len(rows), len(keys))


def _pack(batch: Batch, run: ImportRun, ids: ReviewIds, words: Words) -> Rows:
    rows = np.zeros(len(batch["line"]), dtype=ROW)
    rows["line"], rows["entity"] = batch["line"], batch["entity_number"]
    rows["rating"], rows["reviewer"] = batch["rating"], batch["reviewer_id"]
    rows["written_at"], rows["date_origin"] = zip(*batch["date"], strict=True)
    rows["has_id"] = list(map(bool, batch["review_id"]))
    lines = map(run.table.line_of, batch["line"])
    is_named = not run.options.entity  # Otherwise the digest holds it, however it was spelled.
    rows["key"] = [
        ids.key_of(review_id)
        if review_id
        else key_of_line(run.digest, line, (entity_id or name) * is_named)
        for review_id, line, entity_id, name in zip(
            batch["review_id"], lines, batch["entity_id"], batch["entity"], strict=True
        )
    ]
    rows["words_start"], rows["words_size"] = words.add(*(batch[field] for field in WORDS))
    return rows


def _parsers(run: ImportRun) -> dict[str, Parser]:
    reviewers = cell_by_cell(lambda reviewer: digest(reviewer) if reviewer else 0)
    parsers = {name: field.parse for name, field in REVIEW_FIELDS.items()}

    def plain_ids(field: str, cells: list[str]) -> list[str]:
        ids = parsers[field](cells)
        if ".0" in "".join(ids) and run.has_whole_numbers(field):
            return [number.removesuffix(".0") for number in ids]
        return ids

    return parsers | {
        "rating": cell_by_cell(stars_parser(run, "rating")),
        "date": cell_by_cell(_date_parser(run)),
        "review_id": partial(plain_ids, "review_id"),
        "reviewer_id": lambda cells: reviewers(plain_ids("reviewer_id", cells)),
    }


def _date_parser(run: ImportRun) -> Callable[[str], tuple[int, int]]:
    """From a cell to its moment, and where the date came from."""
    options = run.options
    zone = timezone.get_default_timezone()
    now = timezone.now().astimezone(zone)
    if named_zone := header_zone(run):
        run.report.zone = str(named_zone)
        run.report.notices.append(f"Times are read as in {named_zone}, which their header names.")
    parse = dates.DateColumn(
        header=run.report.columns.get("date", ""),
        cells=partial(run.table.cells, "date"),
        zone=zone,
        now=now,
        notify=run.report.notices.append,
        order=options.date_order,
        header_zone=named_zone,
    ).parse
    fallback = None
    if options.default_date:
        try:
            if not re.fullmatch(r"\d{4}-\d\d-\d\d", options.default_date):
                raise BadValue(f"{quoted(options.default_date)} is not written as YYYY-MM-DD.")
            default = parse(options.default_date)
        except BadValue as error:
            raise BadFile("Cannot use ", option("default_date"), ": ", error.message) from None
        fallback = default, DEFAULT_DATE
    if not run.has("date"):
        if fallback is None:
            notice: Message = [
                f"The file has no date column, so new reviews are dated today, {now:%Y-%m-%d}. ",
                ["For another day, ", use("default_date"), ". "],
                ["To take dates from a column, ", use("mapping", field="date"), "."],
            ]
            run.report.notices.append(notice)
        return lambda cell: fallback or (dates.microseconds(now), TODAY)

    def parse_date(cell: str) -> tuple[int, int]:
        if not is_missing(cell):
            return parse(cell), OWN_DATE
        if fallback is None:
            raise BadValue(
                f"{quoted(cell)} is no date. To date such rows, ",
                use("default_date", "YYYY-MM-DD"),
                ".",
            )
        return fallback

    return parse_date
