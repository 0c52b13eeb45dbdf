"""Decides which column feeds which field."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from rankings.tables.errors import BadFile, quoted
from rankings.tables.products import product_headers
from reviewsite.hints import Message, option

LISTED_COLUMNS = 100
LONGEST_SLUG = 50
OUTER = "outer."  # Starts the header of a column that JSON gives to the objects in an inner list.

_SLUG = re.compile(rf"[-a-z0-9_]{{1,{LONGEST_SLUG}}}")
_SURVEY_HEADER = re.compile("email|completiontime|localguide")  # The last is Google Maps'.
_EMAIL_ADDRESS = re.compile(r"[^\s@]+@[^\s@.]+\.[^\s@]+")


@dataclass(frozen=True)
class Named:
    """Further fields, of which there may be any number. Each is called "WORD:SLUG"."""

    word: str
    known: Mapping[str, str]  # The label of each slug that exists already.

    def field(self, text: str) -> str | None:
        """The field, known or new, that `text` spells out in any case."""
        word, _, slug = text.strip().partition(":")
        if word.lower() != self.word or not _SLUG.fullmatch(slug.lower()):
            return None
        if slug not in self.known:
            slug = next((s for s in self.known if s.lower() == slug.lower()), slug.lower())
        return f"{self.word}:{slug}"

    def synonyms(self) -> list[tuple[str, Sequence[str]]]:
        """Each known field with the headers that mean it: all slugs first, and then the labels."""
        names = [*((slug, slug) for slug in self.known), *self.known.items()]
        return [
            (f"{self.word}:{slug}", [key, self.word + key])
            for slug, name in names
            if (key := header_key(name))
        ]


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
    named: Named | None = None
    # A field's own word on this site. That may be another field's name, as "city" for a region.
    called: Mapping[str, str] = field(default_factory=dict)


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


def fixed_fields(feeds: Mapping[str, str]) -> dict[str, str]:
    """The columns of all but the `Named` fields."""
    return {name: column for name, column in feeds.items() if ":" not in name}


def in_prose(name: str) -> str:
    return name.replace(":", " ")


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
    header: Sequence[str],
    schema: Schema,
    chosen: Mapping[str, str],
    first_row: Sequence[str] = (),
    *,
    aliases: Sequence[Sequence[str]] = (),
    reserved: Collection[int] = (),
) -> Match:
    """Match by synonyms, but for the fields in `chosen`; there "" means no column.

    A column also goes by its `aliases`. Those at the `reserved` positions are not guessed.
    """
    chosen = {_field(name, schema): column for name, column in chosen.items()}
    labels, keys = label_columns(header), [header_key(cell) for cell in header]
    names = [
        *enumerate(keys),
        *((i, header_key(a)) for i, each in enumerate(aliases) for a in each),
    ]
    fits = {name: _named(column, labels, names) for name, column in chosen.items() if column}
    taken = {position for positions in fits.values() for position in positions} | {*reserved}
    for name, found in _spelled_out(header, schema, taken).items():
        if name not in chosen:
            fits[name] = found
        taken.update(found)
    for name, column in _of_product(keys, schema, chosen).items():
        found = _named(column, labels, names) or _named(OUTER + column, labels, names)
        if not column:
            chosen[name] = ""
        elif found and taken.isdisjoint(found):
            fits[name] = found
            taken.update(found)
    people = [i for i, key in names if key in schema.personal and i not in taken]
    if not (people and _is_survey(keys, first_row)):
        people = []
    taken.update(people)
    for name, wanted in _guesses(schema):
        if name in fits or name in chosen:
            continue
        if found := sorted({i for i, key in names if key in wanted and i not in taken}):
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
            doubt = f"{columns} could each be the {in_prose(name)}. "
            match.problems.append([doubt, _choose([name])])
        else:
            missing = f"There is no column {quoted(chosen[name])} for "
            mapped: Message = [option("mapping"), f" {name}."]
            match.problems.append([missing, f"the {in_prose(name)}." if ":" in name else mapped])
    for group in schema.required:
        match.complete &= any(fits.get(name) for name in group)
        if not any(name in fits for name in group):
            match.problems.append(
                [f"No column was found for {' or '.join(group)}. ", _choose(group)]
            )
    if people and not match.complete:
        match.problems.append(
            f"{quoted(labels[people[0]])} is taken for the person who answered, since the file "
            "has email addresses, a survey's times or other details of people."
        )
    return match


def _field(name: str, schema: Schema) -> str:
    if name in schema.synonyms:
        return name
    if schema.named and name.startswith(f"{schema.named.word}:"):
        if named := schema.named.field(name):
            return named
        raise BadFile(
            f"{quoted(name.partition(':')[2])} cannot be the slug of a {schema.named.word}. "
            f"Use 1 to {LONGEST_SLUG} of a to z, digits, hyphens and underscores."
        )
    raise BadFile(
        option("mapping"),
        f" names the field {quoted(name)}, which does not exist. "
        f"The fields are {', '.join(schema.synonyms)}.",
    )


def _spelled_out(header: Sequence[str], schema: Schema, taken: set[int]) -> dict[str, list[int]]:
    """The free columns that are headed "WORD:SLUG"."""
    found: dict[str, list[int]] = {}
    for position, cell in enumerate(header):
        if schema.named and position not in taken and (name := schema.named.field(cell)):
            found.setdefault(name, []).append(position)
    return found


def _of_product(keys: Sequence[str], schema: Schema, chosen: Mapping[str, str]) -> dict[str, str]:
    """A known product's headers, unless staff have themselves chosen all the needed columns.

    Its qualifier goes with its column of names, whoever chose that.
    """
    headers, fields = product_headers(keys), schema.synonyms.keys() - chosen.keys()
    fields -= {name for name in schema.called if not schema.synonyms.get(name)}
    if all(any(map(chosen.get, group)) for group in schema.required):
        fields &= {"qualifier"}
    names = headers.get("entity", "")
    if "entity" not in schema.synonyms or header_key(chosen.get("entity", names)) != header_key(
        names
    ):
        fields -= {"qualifier"}
    return {name: header for name, header in headers.items() if name in fields}


def _guesses(schema: Schema) -> list[tuple[str, Sequence[str]]]:
    """Each field with headers that may mean it, the surest first.

    Where "Feedback" is a known question, that column is no text. But it takes no needed column.
    """
    required = {name for group in schema.required for name in group}
    synonyms = [(name, group) for name, groups in schema.synonyms.items() for group in groups]
    names = [(name, [header_key(name)]) for name in schema.synonyms]
    renamed = {word for name, word in schema.called.items() if word != name}
    return [
        *(pair for pair in names if pair[0] not in renamed),
        *((name, [word]) for name, word in schema.called.items()),
        *(pair for pair in names if pair[0] in renamed),
        *(pair for pair in synonyms if pair[0] in required),
        *(schema.named.synonyms() if schema.named else ()),
        *(pair for pair in synonyms if pair[0] not in required),
    ]


def _choose(names: Sequence[str]) -> Message:
    first, *others = (option("mapping", field=name) for name in names)
    return ["Choose one with ", first, [[" or ", other] for other in others], "."]


def _is_survey(keys: Sequence[str], first_row: Sequence[str]) -> bool:
    return (
        keys[0] == "timestamp"  # As Google Forms starts.
        or any(map(_SURVEY_HEADER.search, keys))
        or any(_EMAIL_ADDRESS.fullmatch(cell.strip()) for cell in first_row)
    )


def _named(column: str, labels: list[str], names: list[tuple[int, str]]) -> list[int]:
    if column in labels:
        return [labels.index(column)]
    key = header_key(column)
    found = [i for i, label in enumerate(labels) if key and header_key(label) == key]
    return found or sorted({i for i, name in names if key and name == key})
