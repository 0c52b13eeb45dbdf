"""What else a file's columns could be used for, judged by their headers and first values."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse

from rankings.models import Category, Import
from rankings.services.imports.schemas import PEOPLE, schema_in
from rankings.tables.cells import is_missing
from rankings.tables.columns import header_key, match_columns
from rankings.tables.emails import count_emails
from rankings.tables.errors import BadValue
from rankings.tables.grids import likely_grids
from rankings.tables.numbers import read_number
from rankings.tables.rating_columns import means_unanswered
from rankings.tables.ratings import parse_answer
from rankings.tables.table import Table
from rankings.tables.word_scales import usual_scales, word_key

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PERSONAL = re.compile(
    "e?mail(address)?|ipaddress|author|reviewer|respondent|surname"
    f"|(.*your|(recipient)?(first|last)|full|display|nick|{'|'.join(PEOPLE.split())})?name"
)
# Words for a number that tells things apart, and measures nothing.
_LABELS = {"id", "ids", "phone", "telephone", "fax", "zip", "postcode"}
_COUNTS = {"age", "year", "count", "votes", "number", "duration", "page", "pages"}
_LONGEST_CHOICE = 40


@dataclass
class SampledColumn:
    label: str
    cells: list[str]  # Those of the first rows that are not empty.

    @classmethod
    def all_of(cls, table: Table) -> list["SampledColumn"]:
        return [
            cls(label, [c for row in table.sample if i < len(row) and (c := row[i].strip())])
            for i, label in enumerate(table.columns)
        ]

    @cached_property
    def is_personal(self) -> bool:
        """Whether it holds people's names or addresses."""
        by_header = _PERSONAL.fullmatch(header_key(self.label))
        return bool(by_header) or any(map(count_emails, self.cells))

    def has_only_stars(self, missing: Iterable[str]) -> bool:
        return all(map(_is_stars, self._answers(missing)))

    @cached_property
    def fits_question(self) -> bool:
        answers = self._answers(["0"])  # Surveys write 0 for no answer.
        if not answers or self.is_personal or self._is_headed(_LABELS | _COUNTS):
            return False
        return all(map(_is_stars, answers)) or bool(usual_scales(set(map(word_key, answers))))

    @cached_property
    def fits_fact(self) -> bool:
        """Numbers, or a few short choices that come again and again."""
        values = [cell for cell in self.cells if not is_missing(cell)]
        if not values or self.is_personal or self._is_headed(_LABELS):
            return False
        if 2 * sum(read_number(cell) is not None for cell in values) > len(values):
            return True
        repeats = 3 * len(set(values)) <= 2 * len(values)
        return repeats and max(map(len, values)) <= _LONGEST_CHOICE

    def fits(self, kind: str) -> bool:
        """Whether to offer it: beside reviews as a question, and otherwise as a fact."""
        return self.fits_question if kind == Import.Kind.REVIEWS else self.fits_fact

    def _answers(self, missing: Iterable[str]) -> set[str]:
        return set(filterfalse(means_unanswered(missing, []), self.cells))

    def _is_headed(self, words: Collection[str]) -> bool:
        """A long header is a sentence, in which such a word means nothing."""
        found = _WORDS.findall(self.label)
        return len(found) <= 3 and any(word.lower() in words for word in found)


def likelier_kind(table: Table, category: Category, kind: str) -> str:
    """Another kind of file that the table looks like, if there is one."""
    columns = SampledColumn.all_of(table)
    reviews, entities, facts = (
        match_columns(table.header, schema_in(category, each), {}, aliases=table.head.aliases)
        for each in (Import.Kind.REVIEWS, Import.Kind.ENTITIES, Import.Kind.FACTS)
    )
    has_rating = "rating" in reviews.positions
    has_facts = any(":" in name for name in facts.positions)
    figures = [
        column
        for position, column in enumerate(columns)
        if column.fits_fact and position not in facts.positions.values()
    ]
    may_be_reviews = (
        not reviews.positions.keys().isdisjoint(["rating", "date"])
        or likely_grids(table.head, table.sample)
        or (kind == Import.Kind.REVIEWS and any(column.fits_question for column in columns))
    )
    if has_rating and reviews.positions.keys() & {"date", "text", "author", "reviewer_id"}:
        likely = Import.Kind.REVIEWS
    elif may_be_reviews:
        return ""
    elif facts.complete and (has_facts or ("year" in facts.positions and figures)):
        likely = Import.Kind.FACTS
    elif entities.complete and not (kind == Import.Kind.FACTS and figures):
        likely = Import.Kind.ENTITIES
    else:
        return ""
    return "" if likely == kind else likely.value


def _is_stars(cell: str) -> bool:
    try:
        return bool(parse_answer(cell))
    except BadValue:
        return False
