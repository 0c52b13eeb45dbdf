"""Decides which column feeds which field."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rankings.tables.errors import BadFile, quoted
from reviewsite.hints import Message, option

LISTED_COLUMNS = 100

_SURVEY_HEADER = re.compile("email|completiontime")
_EMAIL_ADDRESS = re.compile(r"[^\s@]+@[^\s@.]+\.[^\s@]+")


@dataclass(frozen=True)
class Schema:
    """The fields of one kind of file.

    Each field has groups of synonyms, best first. At least one field of each `required` group
    must have a column.
    """

    synonyms: Mapping[str, Sequence[Sequence[str]]]
    required: Sequence[Sequence[str]]
    # Synonyms that are also ordinary values, as "College" is in a column of types.
    everyday: Collection[str] = ()
    # Synonyms that mean the person who answered, beside an email address or a completion time.
    personal: Collection[str] = ()


@dataclass
class Match:
    positions: dict[str, int] = field(default_factory=dict)
    problems: list[Message] = field(default_factory=list)
    complete: bool = True
    recognised: int = 0
    by_chance: bool = False  # A row of data might match as well as this.


def header_key(header: str) -> str:
    """A header without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", header).casefold()))


def label_columns(header: Sequence[str]) -> list[str]:
    """A different name for each column, also where the header is empty or repeats itself."""
    seen: Counter[str] = Counter()
    labels = []
    for position, cell in enumerate(header, 1):
        label = " ".join(cell.replace("\0", " ").split()) or f"column {position}"
        seen[label] += 1
        labels.append(label if seen[label] == 1 else f"{label} ({seen[label]})")
    return labels


def list_columns(header: Sequence[str]) -> str:
    named = [label for label, cell in zip(label_columns(header), header, strict=True) if cell]
    more = ", …" if len(named) > LISTED_COLUMNS else ""
    return f"The file's columns are {', '.join(map(quoted, named[:LISTED_COLUMNS]))}{more}."


def match_columns(
    header: Sequence[str], schema: Schema, chosen: Mapping[str, str], first_row: Sequence[str] = ()
) -> Match:
    """Match by synonyms, but for the fields in `chosen`; there "" means no column."""
    if unknown := chosen.keys() - schema.synonyms.keys():
        raise BadFile(
            option("mapping"),
            f" names the field {quoted(min(unknown))}, which does not exist. "
            f"The fields are {', '.join(schema.synonyms)}.",
        )
    labels, keys = label_columns(header), [header_key(cell) for cell in header]
    fits = {name: _named(column, labels) for name, column in chosen.items() if column}
    taken = {position for positions in fits.values() for position in positions}
    people = [i for i, key in enumerate(keys) if key in schema.personal and i not in taken]
    if not (people and _is_survey(keys, first_row)):
        people = []
    taken.update(people)
    own_names = [(name, [header_key(name)]) for name in schema.synonyms]
    synonyms = [(name, group) for name, groups in schema.synonyms.items() for group in groups]
    for name, wanted in [*own_names, *synonyms]:
        if name in fits or name in chosen:
            continue
        if found := [i for i, key in enumerate(keys) if key in wanted and i not in taken]:
            fits[name] = found
            taken.update(found)

    match = Match(recognised=len(taken))
    match.by_chance = not 1 < len(taken) == sum(map(bool, keys)) and all(
        name not in chosen and keys[i] in schema.everyday
        for group in schema.required
        for name in group
        for i in fits.get(name, ())
    )
    for name, found in fits.items():
        if len(found) == 1:
            match.positions[name] = found[0]
        elif found:
            columns = " and ".join(quoted(labels[i]) for i in found)
            match.problems.append([f"{columns} could each be the {name}. ", _choose([name])])
        else:
            missing = f"There is no column {quoted(chosen[name])} for "
            match.problems.append([missing, option("mapping"), f" {name}."])
    for group in schema.required:
        match.complete &= any(fits.get(name) for name in group)
        if not any(name in fits for name in group):
            match.problems.append(
                [f"No column was found for {' or '.join(group)}. ", _choose(group)]
            )
    if people and not match.complete:
        match.problems.append(
            f"{quoted(labels[people[0]])} is taken for the person who answered, since the file "
            "has email addresses or completion times."
        )
    return match


def _choose(names: Sequence[str]) -> Message:
    first, *others = (option("mapping", field=name) for name in names)
    return ["Choose one with ", first, [[" or ", other] for other in others], "."]


def _is_survey(keys: Sequence[str], first_row: Sequence[str]) -> bool:
    return any(map(_SURVEY_HEADER.search, keys)) or any(
        _EMAIL_ADDRESS.fullmatch(cell.strip()) for cell in first_row
    )


def _named(column: str, labels: list[str]) -> list[int]:
    if column in labels:
        return [labels.index(column)]
    key = header_key(column)
    return [i for i, label in enumerate(labels) if key and header_key(label) == key]
