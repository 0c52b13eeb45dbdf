"""How a reviewer knows what they review. A category keeps its own as a short list."""

import re
import unicodedata
from typing import NamedTuple, Self

MOST_RELATIONS = 30  # In one category, with those that it no longer offers.
LONGEST_RELATION = 60


class Relation(NamedTuple):
    key: str  # In reviews, addresses, files and the API. It outlasts a change of the label.
    label: str
    is_offered: bool = True  # If not, only the reviews that have it keep it.

    @classmethod
    def written_as(cls, text: str) -> Self:
        """A new one, from its label or from its key alone."""
        key, label = relation_key(text), " ".join(text.split())
        label = key.replace("-", " ") if label == key else label
        return cls(key, label[:1].upper() + label[1:])

    @property
    def line(self) -> str:
        return f"{self.label} [{self.key}]"

    @property
    def exported(self) -> str:
        """Its key, with its label if an empty site could not tell that from the key."""
        return self.key if self.written_as(self.key).label == self.label else self.line


def split_line(line: str) -> tuple[str, str | None]:
    """The label and what follows it in brackets, as in "Pupil [student]"."""
    keyed = re.fullmatch(r"(.*)\[([^[]*)\]", line)
    return (keyed[1].strip(), keyed[2]) if keyed else (line, None)


def relation_key(label: str) -> str:
    """Such as "exchange-student". Every script keeps its letters and their marks."""
    text = unicodedata.normalize("NFKC", label).lower()
    spaced = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return "-".join("".join(spaced).split())[:LONGEST_RELATION].rstrip("-")


def relations_called(*labels: str) -> list[Relation]:
    return list(map(Relation.written_as, labels))


def default_relations() -> list[Relation]:
    return relations_called("Student", "Parent", "Resident")
