"""How a file's ratings and answers become stars, under its options."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rankings.services.imports.run import ImportRun
from rankings.tables.errors import BadFile, BadValue
from rankings.tables.rating_columns import RatingColumn, means_unanswered
from rankings.tables.ratings import Scale, parse_answer, parse_rating
from rankings.tables.word_scales import WordScale, parse_scales
from reviewsite.hints import Hint, option

T = TypeVar("T")


def unanswered_test(run: ImportRun) -> Callable[[str], bool]:
    return means_unanswered(run.options.missing, _given_scales(run))


def stars_parser(run: ImportRun, field: str) -> Callable[[str], int]:
    """For the cells that are not unanswered, in the column of the rating or of a question."""
    scale = _parsed(option("rescale"), run.options.rescale, Scale.parse)
    is_unanswered, is_rating = unanswered_test(run), field == "rating"
    return RatingColumn(
        header=run.report.columns[field],
        cells=lambda: (cell for _, cell in run.table.cells(field) if not is_unanswered(cell)),
        parse_number=partial(parse_rating, scale=scale) if is_rating else parse_answer,
        given=_given_scales(run),
        notify=run.report.notices.append,
        is_rating=is_rating,
    ).parse


def _given_scales(run: ImportRun) -> list[WordScale]:
    return _parsed(option("scale"), run.options.scale, parse_scales) or []


def _parsed(name: Hint, text: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(text) if text else None
    except BadValue as error:
        raise BadFile("Cannot use ", name, ": ", error.message) from None
