"""The fields of each kind of file. Headers, parsers, labels and exports all follow these tables.

To add a field that is stored as text, add its line here. An entity's needs a column of that name on
`Entity`. A review's needs one on `Review` and on `ReviewChange`, `is_words`, and a flag of its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import Expression, Model

from rankings.aliases import LONGEST_ALIASES, as_lines
from rankings.models import Entity, Import, Review
from rankings.models.review import SHOWN_AUTHOR
from rankings.tables.cells import (
    Parser,
    blanking,
    cell_by_cell,
    is_missing,
    parse_ids,
    parse_names,
    parse_texts,
)
from rankings.tables.errors import BadValue
from rankings.tables.name_lists import parse_name_list
from rankings.tables.websites import parse_website


@dataclass(frozen=True)
class FileField:
    label: str
    parse: Parser
    # Its other headers in groups, the best first. `schema_in` explains those with a plus.
    headers: Sequence[str] = ()
    flag: int = 0  # Its bit in `known_fields`. These are stored, and the next free one is 256.
    is_words: bool = False  # Text that a review stores in the column of the same name.
    shown_as: Expression | None = None  # What is public of it, if not that column.


def _limited(parse: Callable[..., list[str]], model: type[Model], column: str) -> Parser:
    """`parse`, held to the length that the model's column allows."""
    return partial(parse, limit=getattr(model._meta.get_field(column), "max_length", None))


def _parse_websites(cells: list[str], *, limit: int) -> list[str]:
    return parse_texts(list(map(parse_website, cells)), limit=limit)


def _parse_aliases(cell: str) -> str:
    # The cell may be longer than what is stored, by its quotes and spaces.
    names = as_lines(parse_name_list(cell, limit=4 * LONGEST_ALIASES))
    if len(names) > LONGEST_ALIASES:
        raise BadValue(f"They have {len(names):,} characters. The limit is {LONGEST_ALIASES:,}.")
    return names


_IDS = _limited(parse_ids, Entity, "external_id")
# Taken for an id, "NA" would make one reviewer, or one review, of all who lack one.
_OPTIONAL_IDS = blanking(is_missing, _IDS)
_NAMES, _CITIES, _REGIONS = (_limited(parse_names, Entity, c) for c in ("name", "city", "region"))

ENTITY_FIELDS = {
    "id": FileField("Id", _IDS, ["own+id", "thing+id", "externalid identifier unitid"]),
    "name": FileField("Name", _NAMES, ["own+ own+name", "thing+ thing+name", "title instnm"]),
    "city": FileField("City", _CITIES, ["town locality municipality"]),
    "region": FileField("Region", _REGIONS, ["state province stabbr", "county"]),
    "website": FileField(
        "Website",
        _limited(_parse_websites, Entity, "website"),
        ["url web webaddress webaddr websiteurl homepage"],
    ),
    "description": FileField(
        "Description", _limited(parse_texts, Entity, "description"), ["about summary"]
    ),
    # Left as text here, because the category's calendar says which year a date is in.
    "closed_since": FileField("Closed since (a year or date)", list),
    "aliases": FileField("Other names", cell_by_cell(_parse_aliases), ["alias ialias othernames"]),
}
ENTITY_COLUMNS = [name for name in ENTITY_FIELDS if name != "id"]


def is_usual_word(level: str, word: str) -> bool:
    """Whether a category's word for a level of place is one that postal addresses use for it."""
    return word.lower() in " ".join([level, *ENTITY_FIELDS[level].headers]).split()


# Ratings, dates and relations stay text here: the options or the category say how to read them.
REVIEW_FIELDS = {
    "rating": FileField(
        "Rating",
        list,
        [
            "stars star starrating overallrating ratings reviewrating reviewstars",
            "score overall overallscore reviewscore",
        ],
    ),
    "entity_id": FileField("Id of what is reviewed", _IDS, ["own+id", "thing+id outerplaceid"]),
    "entity": FileField(
        "Name of what is reviewed",
        _NAMES,
        ["entityname", "own+ own+name", "thing+ thing+name name outername outertitle"],
    ),
    "qualifier": FileField("Added to that name, such as a year", blanking(is_missing, _NAMES)),
    "date": FileField(
        "Date",
        list,
        [
            "reviewdate datetime timestamp created createdat datecreated",
            "submitted submittedat submissiondate datesubmitted recordeddate",
            "posted postedat dateposted published publishedat writtenat",
            "publishedatdate reviewcreatedutc",
            "time reviewtime unixreviewtime completiontime reviewedat",
        ],
        flag=8,
    ),
    "review_id": FileField(
        "Id of the review", _OPTIONAL_IDS, ["responseid ratingid submissionid", "id"], flag=16
    ),
    "reviewer_id": FileField(
        "Id of the reviewer (never shown)", _OPTIONAL_IDS, ["userid", "person+id"], flag=32
    ),
    "author": FileField(
        "Author’s name (public)",
        _limited(parse_names, Review, "author"),
        ["authorname displayname reviewer reviewername", "user username reviewusername"],
        flag=1,
        is_words=True,
        shown_as=SHOWN_AUTHOR,
    ),
    "title": FileField(
        "Title",
        _limited(parse_texts, Review, "title"),
        ["reviewtitle headline", "summary"],
        flag=2,
        is_words=True,
    ),
    "text": FileField(
        "Text",
        _limited(parse_texts, Review, "text"),
        ["review reviewtext body reviewbody content reviewcontent", "comment comments feedback"],
        flag=4,
        is_words=True,
    ),
    "relation": FileField("Reviewer’s relation (public)", list, flag=128, is_words=True),
    "city": FileField("City", blanking(is_missing, _CITIES), ["town"]),
    "region": FileField("Region", blanking(is_missing, _REGIONS), ["state", "province"]),
}
WORDS = {name: field for name, field in REVIEW_FIELDS.items() if field.is_words}
SHOWN_WORDS = [field.shown_as or name for name, field in WORDS.items()]

# The year is left as text here, because the import's options fill in a missing one.
FACT_FIELDS = {
    "entity_id": FileField("Id", _IDS, [*REVIEW_FIELDS["entity_id"].headers, "id", "unitid"]),
    "entity": FileField("Name", _NAMES, [*REVIEW_FIELDS["entity"].headers, "instnm"]),
    "year": FileField("Year", list, ["academicyear schoolyear fiscalyear datayear"]),
    "city": REVIEW_FIELDS["city"],
    "region": REVIEW_FIELDS["region"],
}

FIELDS: dict[str, dict[str, FileField]] = {
    Import.Kind.ENTITIES: ENTITY_FIELDS,
    Import.Kind.REVIEWS: REVIEW_FIELDS,
    Import.Kind.FACTS: FACT_FIELDS,
}

EXPORTED_FACTS = ["entity_id", "entity", "year"]
EXPORTED_ENTITIES = list(ENTITY_FIELDS)
FIRST_EXPORTED_ENTITIES = [name for name in EXPORTED_ENTITIES if name != "aliases"]
EXPORTED_REVIEWS = ["review_id", "entity_id", "entity", "rating", "date", "author", "title", "text"]
