"""Reads a file of reviews into one compact array. Their words wait in a temporary file."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache, partial
from typing import IO, Any

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from rankings.models import Entity, Review
from rankings.services.imports.identity import (
    digest,
    fingerprint,
    key_of_id,
    key_of_line,
    without_email,
)
from rankings.services.imports.known_entities import KnownEntities, UnknownEntity
from rankings.services.imports.reading import Parser, Reading, limited
from rankings.tables import dates
from rankings.tables.cells import is_missing, parse_id, parse_name, parse_text
from rankings.tables.errors import BadFile, BadValue, quoted
from rankings.tables.ratings import Scale, parse_rating

MAX_ROWS = 5_000_000
WORDS = ("author", "title", "text")

# Where a row's date came from.
TODAY, DEFAULT_DATE, OWN_DATE = range(3)

Rows = NDArray[np.void]
ROW = np.dtype(
    [
        ("line", "i4"),
        ("entity", "i4"),  # Its number in `KnownEntities`.
        ("key", "i8"),
        ("has_id", "?"),
        ("reviewer", "i8"),  # 0 if unknown.
        ("rating", "i1"),
        ("moment", "i8"),  # Microseconds since 1970.
        ("year", "i2"),
        ("dated", "i1"),
        ("fingerprint", "i8"),
        ("has_text", "?"),
        ("words_at", "i8"),
        ("words_size", "i4"),
    ]
)

_CACHED_CELLS = 100_000


def read_rows(reading: Reading, entities: KnownEntities, words_file: IO[bytes]) -> Rows:
    rows = np.fromiter(_rows(reading, entities, words_file), dtype=ROW)
    words_file.flush()
    return rows


def read_words(words_file: IO[bytes], at: int, size: int) -> list[str]:
    """A row's author, title and text."""
    if not size:
        return ["", "", ""]
    words_file.seek(at)
    return words_file.read(size).decode().split("\0")


def microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)


def _rows(
    reading: Reading, entities: KnownEntities, words_file: IO[bytes]
) -> Iterator[tuple[Any, ...]]:
    cached = lru_cache(_CACHED_CELLS)
    find = cached(partial(entities.find, create=reading.options.create_entities))
    at = emails = 0
    for line, values in reading.values(_parsers(reading), limit=MAX_ROWS):
        rating, entity_id, name, date, review_id, reviewer, author, title, text = values
        try:
            entity = find(entity_id, name).number
        except UnknownEntity as error:
            field = error.field or ("entity_id" if reading.has("entity_id") else "entity")
            reading.refuse_row(line, field, error)
            continue
        if "@" in author and not without_email(author):
            author, emails = "", emails + 1
        size = 0
        if author or title or text:
            size = words_file.write(f"{author}\0{title}\0{text}".encode())
        key = (
            key_of_id(review_id)
            if review_id
            else key_of_line(reading.digest, line, entity_id or name)
        )
        content = fingerprint(rating, author, title, text), bool(title or text), at, size
        yield line, entity, key, bool(review_id), reviewer, rating, *date, *content
        at += size
    reading.report.note(emails, "Shown without an author, because that is an email address")


def _parsers(reading: Reading) -> dict[str, Parser]:
    options, cached = reading.options, lru_cache(_CACHED_CELLS)
    try:
        scale = Scale.parse(options.rescale) if options.rescale else None
    except BadValue as error:
        raise BadFile(f"--rescale: {error}") from None
    parse_any_id = limited(parse_id, Entity, "external_id")

    def parse_optional_id(cell: str) -> str:
        # Taken for an id, "NA" would make one reviewer, or one review, of all who lack one.
        return "" if is_missing(cell) else parse_any_id(cell)

    def parse_reviewer(cell: str) -> int:
        return digest(reviewer) if (reviewer := parse_optional_id(cell)) else 0

    return {
        "rating": cached(partial(parse_rating, scale=scale)),
        "entity_id": cached(parse_any_id),
        "entity": cached(limited(parse_name, Entity, "name")),
        "date": cached(_date_parser(reading)),
        "review_id": parse_optional_id,
        "reviewer_id": cached(parse_reviewer),
        "author": cached(limited(parse_name, Review, "author")),
        "title": limited(parse_text, Review, "title"),
        "text": limited(parse_text, Review, "text"),
    }


def _date_parser(reading: Reading) -> Parser:
    """From a cell to its moment, its year, and where the date came from."""
    options, table = reading.options, reading.table
    zone = timezone.get_default_timezone()
    now = timezone.now().astimezone(zone)
    parser_for = partial(dates.date_parser, zone=zone, now=now)
    fallback = None
    if options.default_date:
        try:
            if not re.fullmatch(r"\d{4}-\d\d-\d\d", options.default_date):
                raise BadValue(f"{quoted(options.default_date)} is not written as YYYY-MM-DD.")
            default = parser_for(dates.ISO)(options.default_date)
        except BadValue as error:
            raise BadFile(f"--default-date: {error}") from None
        fallback = microseconds(default), default.year, DEFAULT_DATE
    if not reading.has("date"):
        if fallback is None:
            reading.report.notices.append(
                f"The file has no date column, so new reviews are dated today, {now:%Y-%m-%d}. "
                "For another day, use --default-date."
            )
        return lambda cell: fallback or (microseconds(now), now.year, TODAY)

    position = table.match.positions["date"]
    cells = ((line, cells[position]) for line, cells in table.rows())
    parse = parser_for(
        dates.find_format(cells, column=reading.report.columns["date"], order=options.date_order)
    )

    def parse_date(cell: str) -> tuple[int, int, int]:
        if not is_missing(cell):
            moment = parse(cell)
            return microseconds(moment), moment.year, OWN_DATE
        if fallback is None:
            raise BadValue(
                f"{quoted(cell)} is no date. To date such rows, use --default-date YYYY-MM-DD."
            )
        return fallback

    return parse_date
