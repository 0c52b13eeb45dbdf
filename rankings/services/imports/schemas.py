"""The fields of each kind of file, and the headers that people use for them."""

from rankings.models import Category, Import
from rankings.services.imports.entities.matching import FIELDS
from rankings.tables.columns import Schema, header_key

EXPORTED_ENTITIES = ["id", *FIELDS]
EXPORTED_REVIEWS = ["review_id", "entity_id", "entity", "rating", "date", "author", "title", "text"]

_THINGS = (
    "entity item place school college university institution neighborhood neighbourhood business "
    "restaurant hotel product movie film book course lecturer"
)
_PEOPLE = "reviewer user author customer respondent member rater student person account"


def schema_in(category: Category, kind: str) -> Schema:
    """A category's files may also use its own word for an entity as a header."""
    nouns = category.singular, category.slug.removesuffix("s")
    own = list(set(map(header_key, nouns)) - {"", "review", "comment", "user"})
    things = _THINGS.split()
    own_names, thing_names = _ending(own, "", "name"), _ending(things, "", "name")
    ids = [_ending(own, "id"), _ending(things, "id")]
    if kind == Import.Kind.ENTITIES:
        return Schema(
            synonyms={
                "id": [*ids, ["externalid", "identifier", "unitid"]],
                "name": [own_names, thing_names, ["title", "instnm"]],
                "city": [["town", "locality", "municipality"]],
                "region": [["state", "province", "stabbr"], ["county"]],
                "website": [["url", "web", "webaddress", "webaddr", "websiteurl", "homepage"]],
                "description": [["about", "summary"]],
                "closed_since": [],
            },
            required=[["name"]],
            everyday={*own, *things, "title"},
        )
    places = {"city": [["town"]], "region": [["state"], ["province"]]}
    return Schema(
        synonyms={
            "rating": [
                ["stars", "star", "starrating", "overallrating", "ratings", "reviewrating"],
                ["score", "overall", "overallscore", "reviewscore"],
            ],
            "entity_id": ids,
            "entity": [["entityname"], own_names, [*thing_names, "name"]],
            "date": [
                ["reviewdate", "datetime", "timestamp", "created", "createdat", "datecreated"],
                ["submitted", "submittedat", "submissiondate", "datesubmitted", "recordeddate"],
                ["posted", "postedat", "dateposted", "published", "publishedat", "writtenat"],
                ["time", "reviewtime", "unixreviewtime", "completiontime", "reviewedat"],
            ],
            "review_id": [["responseid", "ratingid", "submissionid"], ["id"]],
            "reviewer_id": [["userid"], _ending(_PEOPLE.split(), "id")],
            "author": [
                ["authorname", "displayname", "reviewer", "reviewername"],
                ["user", "username"],
            ],
            "title": [["reviewtitle", "headline"], ["summary"]],
            "text": [
                ["review", "reviewtext", "body", "reviewbody", "content"],
                ["comment", "comments", "feedback"],
            ],
            # In a category of cities, the city is what is reviewed.
            **{field: synonyms for field, synonyms in places.items() if field not in own},
        },
        required=[["rating"], ["entity_id", "entity"]],
        personal={"name"},
    )


def _ending(words: list[str], *endings: str) -> list[str]:
    return [word + ending for word in words for ending in endings]
