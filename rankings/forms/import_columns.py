"""The form that says what each of a file's columns feeds."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from django import forms
from django.utils.text import slugify

from rankings.folding import fold
from rankings.models import Category, Import
from rankings.services.file_fields import ENTITY_FIELDS, FACT_FIELDS, REVIEW_FIELDS
from rankings.services.imports.named import LONGEST_LABEL, label_from
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.schemas import schema_in
from rankings.tables.columns import LONGEST_SLUG, Named
from reviewsite.hints import options_in

FIELD_LABELS = {
    name: field.label for name, field in (FACT_FIELDS | ENTITY_FIELDS | REVIEW_FIELDS).items()
}


def field_label(name: str, category: Category | None = None) -> str:
    if category and (level := category.levels.get(name)):
        return level.label
    word, _, slug = name.partition(":")
    return f"{word.capitalize()} {slug}" if slug else FIELD_LABELS.get(name, "")


class Column(NamedTuple):
    field: forms.BoundField
    samples: list[str]
    if_new: list[forms.BoundField]  # Asked if it feeds a new question or fact.
    is_offered: bool  # Its values would suit one.


class ColumnsForm(forms.Form):
    """A field for each of the file's columns. Its choice "question:" or "fact:" is a new one."""

    missing = forms.CharField(
        label="No value",
        required=False,
        max_length=500,
        help_text="What the file writes where there is none, such as 0 or -999. "
        "Put a semicolon between several.",
    )

    def __init__(self, record: Import, data: Any = None, *, adding: Collection[int] = ()) -> None:
        """The columns that `adding` numbers are set to a new question or fact."""
        self.stored = ImportOptions(**record.options)
        super().__init__(data, initial=record.options | {"missing": "; ".join(self.stored.missing)})
        self.record, self.schema = record, schema_in(record.category, record.kind)
        if not self.stored.mapping:
            self.initial |= {"grid": ""} | record.layout.get("settings", {})
        problems = record.report.get("problems", []) if record.state == Import.State.CHECKED else []
        self.asked_for = options_in([record.error, problems])
        self.named = named = self.schema.named
        self.offered = {name: field_label(name, record.category) for name in self.schema.synonyms}
        fixed, further = list(self.offered.items()), []
        if named:
            known = {f"{named.word}:{slug}": label for slug, label in named.known.items()}
            new = f"{named.word}:", f"A new {named.word}"
            further = [(f"{named.word.capitalize()}s", [*known.items(), new])]
            self.offered |= known
        chosen = {column: name for name, column in self.stored.mapping.items()}
        self.columns = []
        for number, column in enumerate(record.layout["columns"]):
            name = chosen.get(column["label"], "") if chosen else column["field"]
            if named and number in adding:
                name = name or f"{named.word}:"
            word, colon, slug = name.partition(":")
            unused = "In the grid" if column.get("in_grid") and self["grid"].value() else "Not used"
            is_private = column.get("is_personal") and not colon
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=column["label"],
                choices=[("", unused), *fixed, *([] if is_private else further)],
                required=False,
                initial=name if name in self.offered else word + colon,
            )
            if_new = []
            for detail, field in self.details(column["label"], slug).items():
                self.fields[f"{detail}_{number}"] = field
                if_new.append(self[f"{detail}_{number}"])
            is_offered = bool(named and not name and column.get("is_offered"))
            self.columns.append(
                Column(self[f"column_{number}"], column["samples"], if_new, is_offered)
            )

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

    @cached_property
    def fed(self) -> set[str]:
        """The fields that a column is set to."""
        return {column.field.value() for column in self.columns}

    @property
    def lacks_rating(self) -> bool:
        return "rating" in self.offered.keys() - self.fed

    def usual_settings(self) -> set[str]:
        """Those that most files of this kind need."""
        return set()

    def settings(self) -> dict[str, list[forms.BoundField]]:
        """In groups: those that an error or a bad row asks for, those in use, and the others."""
        groups: dict[str, list[forms.BoundField]] = {"asked": [], "shown": [], "more": []}
        fields, usual = (self[name] for name in self.declared_fields), self.usual_settings()
        for field in sorted(fields, key=lambda field: field.widget_type == "checkbox"):
            if field.errors or field.name in self.asked_for:
                groups["asked"].append(field)
            else:
                groups["shown" if field.value() or field.name in usual else "more"].append(field)
        return groups

    @property
    def remembered_settings(self) -> list[str]:
        proposed = self.record.layout.get("settings", {})
        return [f"“{self[name].label}”" for name in self.declared_fields if name in proposed]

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
            matches=self.stored.matches,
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
