"""How a reviewer knows what they review. A category keeps its own as a short list."""

from typing import NamedTuple

from django.utils.text import slugify

MOST_RELATIONS = 30  # In one category, with those that it no longer offers.
LONGEST_RELATION = 60


class Relation(NamedTuple):
    key: str  # In reviews, addresses, files and the API. It outlasts a change of the label.
    label: str
    is_offered: bool = True  # If not, only the reviews that have it keep it.


def relation_key(label: str) -> str:
    """The key that a new relation gets: "Exchange student" gives "exchange-student"."""
    return slugify(label.replace("/", " "), allow_unicode=True)[:LONGEST_RELATION]


def relations_called(*labels: str) -> list[Relation]:
    return [Relation(relation_key(label), label) for label in labels]


def default_relations() -> list[Relation]:
    return relations_called("Student", "Parent", "Resident")
