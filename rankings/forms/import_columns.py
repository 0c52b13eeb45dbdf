"""The forms that say what each of a file's columns feeds, and how it is read."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from django import forms
from django.utils.text import slugify

from rankings.folding import fold
from rankings.models import Category, Fact, Import
from rankings.services.file_fields import ENTITY_FIELDS, FACT_FIELDS, REVIEW_FIELDS
from rankings.services.imports.facts.columns import LONGEST_SOURCE
from rankings.services.imports.named import LONGEST_LABEL, label_from
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.schemas import schema_in
from rankings.services.imports.spreads import given_fields
from rankings.tables.columns import LONGEST_SLUG, Named
from rankings.tables.errors import BadValue
from rankings.tables.numbers import Mark
from rankings.tables.ratings import Scale
from rankings.tables.word_scales import parse_scales
from rankings.tables.years import parse_year

FIELD_LABELS = {
    name: field.label for name, field in (FACT_FIELDS | ENTITY_FIELDS | REVIEW_FIELDS).items()
}


def field_label(name: str, category: Category | None = None) -> str:
    if category and (level := category.levels.get(name)):
        return level.label
    word, _, slug = name.partition(":")
    return f"{word.capitalize()} {slug}" if slug else FIELD_LABELS.get(name, "")


class ColumnsForm(forms.Form):
    """A field for each of the file's columns. Its choice "question:" or "fact:" is a new one."""

    missing = forms.CharField(
        label="No value",
        required=False,
        max_length=500,
        help_text="What the file writes where there is none, such as 0 or -999. "
        "Put a semicolon between several.",
    )

    def __init__(self, record: Import, data: Any = None) -> None:
        self.stored = ImportOptions(**record.options)
        super().__init__(data, initial=record.options | {"missing": "; ".join(self.stored.missing)})
        self.record, self.schema = record, schema_in(record.category, record.kind)
        if not self.stored.mapping:
            self.initial["grid"] = record.layout.get("grid", "")
        self.named = named = self.schema.named
        self.offered = {name: field_label(name, record.category) for name in self.schema.synonyms}
        choices: list[tuple[str, Any]] = [("", "Not used"), *self.offered.items()]
        if named:
            known = {f"{named.word}:{slug}": label for slug, label in named.known.items()}
            new = f"{named.word}:", f"A new {named.word}"
            choices.append((f"{named.word.capitalize()}s", [*known.items(), new]))
            self.offered |= known
        chosen = {column: name for name, column in self.stored.mapping.items()}
        self.columns = []
        for number, column in enumerate(record.layout["columns"]):
            name = chosen.get(column["label"], "") if chosen else column["field"]
            word, colon, slug = name.partition(":")
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=column["label"],
                choices=choices,
                required=False,
                initial=name if name in self.offered else word + colon,
            )
            if_new = []
            for detail, field in self.details(column["label"], slug).items():
                self.fields[f"{detail}_{number}"] = field
                if_new.append(self[f"{detail}_{number}"])
            self.columns.append((self[f"column_{number}"], column["samples"], if_new))

    def details(self, header: str, slug: str) -> dict[str, forms.Field]:
        """What is asked about a column that feeds something new. `slug` is from an earlier try."""
        if not self.named:
            return {}
        label = forms.CharField(
            label="Shown as",
            required=False,
            max_length=LONGEST_LABEL,
            initial=self.stored.labels.get(slug),
            widget=forms.TextInput({"placeholder": label_from(header, self.named.field(header))}),
        )
        return {"label": label}

    @property
    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self.declared_fields]

    def clean_missing(self) -> list[str]:
        return [mark.strip() for mark in self.cleaned_data["missing"].split(";") if mark.strip()]

    def clean(self) -> None:
        counts = Counter(name for name, _ in self._choices())
        for name, times in counts.items():
            if times > 1:
                label = self.offered.get(name) or field_label(name)
                self.add_error(None, f"{times} columns are set to “{label}”. Keep one.")
        for group in self.schema.required:
            self.require(group, {name: column for name, column in self._choices() if name in group})

    def require(self, group: Sequence[str], columns: dict[str, str]) -> None:
        """One of these fields must be fed. `columns` has those that are."""
        if not columns:
            labels = " or ".join(f"“{FIELD_LABELS[name]}”" for name in group)
            self.add_error(None, f"Set one column to {labels}.{self.instead_of(group)}")

    def instead_of(self, group: Sequence[str]) -> str:
        return ""

    def options(self) -> ImportOptions:
        proposed = {(column["field"], column["label"]) for column in self.record.layout["columns"]}
        return ImportOptions(
            mapping=dict.fromkeys([*self.offered, *self._spelled_out().values()], "")
            | dict(self._choices()),
            labels=self.of_new("label"),
            guessed=[name for name, label in self._choices() if (name, label) in proposed],
            sheet=self.record.layout["sheet"],
            encoding=self.stored.encoding,
            header_row=self.record.layout.get("header_line", 0),
            **{name: self.cleaned_data[name] for name in self.declared_fields},
        )

    def of_new(self, detail: str) -> dict[str, Any]:
        """One of the `details`, by the slug of each new question or fact that it was given for."""
        return {
            name.partition(":")[2]: value
            for number, name in self._fields().items()
            if name not in self.offered and (value := self.cleaned_data.get(f"{detail}_{number}"))
        }

    def _choices(self) -> list[tuple[str, str]]:
        columns = self.record.layout["columns"]
        return [(name, columns[number]["label"]) for number, name in self._fields().items()]

    def _fields(self) -> dict[int, str]:
        """The field of each column that is used, by its number."""
        fields: dict[int, str] = {}
        spelled_out = self._spelled_out()
        for number, column in enumerate(self.record.layout["columns"]):
            name = self.cleaned_data.get(f"column_{number}")
            if self.named and name and name not in self.offered:
                label = self.cleaned_data.get(f"label_{number}") or column["label"]
                taken = {*spelled_out.values(), *fields.values()}
                name = spelled_out.get(number) or _field_for(label, self.named, taken)
            if name:
                fields[number] = name
        return fields

    def _spelled_out(self) -> dict[int, str]:
        """The field of each column that is headed as in an export, by its number."""
        headers = enumerate(column["label"] for column in self.record.layout["columns"])
        return {n: name for n, text in headers if self.named and (name := self.named.field(text))}


def _field_for(label: str, named: Named, taken: set[str]) -> str:
    """The known field with this label, or else one with a slug of its own."""
    for slug, known in named.known.items():
        if fold(known) == fold(label):
            return f"{named.word}:{slug}"
    taken = taken | {f"{named.word}:{slug.lower()}" for slug in named.known}
    stem = slugify(fold(label))[: LONGEST_SLUG - 4].strip("-") or named.word
    names = (f"{named.word}:{stem}" + f"-{number}" * (number > 1) for number in count(1))
    return next(name for name in names if name not in taken)


class _FindsEntitiesForm(ColumnsForm):
    places_apart = forms.BooleanField(
        label="Keep namesakes apart",
        required=False,
        help_text="One name in two places is two entities. Otherwise you are asked.",
    )
    create_entities = forms.BooleanField(label="Create missing entities", required=False)

    @property
    def settings(self) -> list[forms.BoundField]:
        return sorted(super().settings, key=lambda field: field.widget_type == "checkbox")


class ReviewColumnsForm(_FindsEntitiesForm):
    entity = forms.CharField(
        label="All about one entity",
        required=False,
        max_length=300,
        help_text="Its name, if every row is about the same one.",
    )
    grid = forms.CharField(
        required=False,
        max_length=1000,
        help_text="If each entity has a column of ratings, how their headers start: “Rate each” "
        "for “Rate each [Pottery]”. Leave those columns as “Not used”.",
    )
    rescale = forms.CharField(
        label="Rating scale",
        required=False,
        max_length=50,
        help_text="Leave it empty for whole stars from 1 to 5. Otherwise give the lowest and "
        "highest rating: 1:10, or 0.5:5 for half stars.",
    )
    scale = forms.CharField(
        label="Scale in words",
        required=False,
        max_length=2000,
        help_text="The usual English ones are known. Otherwise give the words from the worst to "
        "the best, with commas between: Weak, Sound, Strong.",
    )
    date_order = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Tell from the file"),
            ("dmy", "dmy: day first, 31/07/2018"),
            ("mdy", "mdy: month first, 7/31/2018"),
        ],
    )
    default_date = forms.DateField(
        required=False,
        widget=forms.DateInput(attrs={"type": "date"}),
        help_text="For rows that have no date.",
    )
    repeats = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Ask me"),
            ("skip", "skip: they are the same reviews"),
            ("add", "add: they are new reviews"),
            ("update", "update: they replace those with their ids"),
        ],
        help_text="For rows that equal a review on the site, or have its id but look like another.",
    )

    def require(self, group: Sequence[str], columns: dict[str, str]) -> None:
        entity, grid = (self.cleaned_data.get(name, "") for name in ("entity", "grid"))
        if group[0] not in given_fields(entity=entity, grid=grid):
            super().require(group, columns)
            return
        for column in columns.values():
            label = self["grid" if grid else "entity"].label
            self.add_error(None, f"Leave “{label}” empty, or set “{column}” to “Not used”.")

    def instead_of(self, group: Sequence[str]) -> str:
        grid = " If each entity has a column of its own, fill in “Grid”."
        one = " If every row is about the same one, give its name under “All about one entity”."
        return grid if "rating" in group else one

    def clean_rescale(self) -> str:
        return _readable(self.cleaned_data["rescale"], Scale.parse)

    def clean_scale(self) -> str:
        return _readable(self.cleaned_data["scale"], parse_scales)

    def clean_default_date(self) -> str:
        return str(self.cleaned_data["default_date"] or "")


class FactColumnsForm(_FindsEntitiesForm):
    source = forms.CharField(
        required=False,
        max_length=LONGEST_SOURCE,
        help_text="Where the figures come from. Visitors see it beside each of the file’s facts.",
    )
    year = forms.CharField(
        required=False,
        max_length=20,
        help_text="For rows that have none: 2023, or 2022-23. Otherwise their values are undated.",
    )
    decimal = forms.ChoiceField(
        label="Decimal mark",
        required=False,
        choices=[
            ("", "Tell from each column"),
            (Mark.POINT.value, "point: 1,234.5"),
            (Mark.COMMA.value, "comma: 1.234,5"),
        ],
    )

    def details(self, header: str, slug: str) -> dict[str, forms.Field]:
        formats = [
            ("", "Tell from the values"),
            *Fact.Format.choices,
            (Fact.Kind.CHOICE.value, "Choice: text or codes"),
        ]
        field = forms.ChoiceField(
            label="Format", required=False, choices=formats, initial=self.stored.formats.get(slug)
        )
        return super().details(header, slug) | {"format": field}

    def clean_year(self) -> str:
        return _readable(self.cleaned_data["year"], parse_year)

    def clean(self) -> None:
        super().clean()
        if not any(":" in name for name, _ in self._choices()):
            self.add_error(None, "Set at least one column to a fact.")

    def options(self) -> ImportOptions:
        return replace(super().options(), formats=self.of_new("format"))


def _readable(text: str, parse: Callable[[str], object]) -> str:
    try:
        if text:
            parse(text)
    except BadValue as error:
        raise forms.ValidationError(str(error)) from None
    return text


def columns_form(record: Import, data: Any = None) -> ColumnsForm:
    of_kind = {Import.Kind.REVIEWS.value: ReviewColumnsForm, Import.Kind.FACTS: FactColumnsForm}
    return of_kind.get(record.kind, ColumnsForm)(record, data)
