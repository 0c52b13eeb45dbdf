"""The forms of the import pages."""

from collections import Counter
from itertools import count
from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import slugify

from rankings.folding import fold
from rankings.models import Category, Import
from rankings.services.file_fields import ENTITY_FIELDS, REVIEW_FIELDS
from rankings.services.imports.named import LONGEST_LABEL, label_from
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.schemas import schema_in
from rankings.tables.columns import LONGEST_SLUG, Named
from rankings.tables.errors import BadFile, BadValue
from rankings.tables.ratings import Scale
from rankings.tables.reading import MAX_FILE_BYTES, check_file_size

FIELD_LABELS = {name: field.label for name, field in (ENTITY_FIELDS | REVIEW_FIELDS).items()}

ENCODINGS = {
    "UTF-8": "",
    "windows-1252": "(Western European)",
    "windows-1250": "(Central European)",
    "ISO-8859-2": "(Central European)",
    "windows-1257": "(Baltic)",
    "windows-1254": "(Turkish)",
    "windows-1251": "(Cyrillic)",
    "KOI8-U": "(Cyrillic)",
    "windows-1253": "(Greek)",
    "windows-1255": "(Hebrew)",
    "windows-1256": "(Arabic)",
    "windows-1258": "(Vietnamese)",
    "cp874": "(Thai)",
    "Shift_JIS": "(Japanese)",
    "EUC-KR": "(Korean)",
    "GBK": "(Simplified Chinese)",
    "Big5": "(Traditional Chinese)",
    "macintosh": "(Excel for Mac)",
    "cp850": "(MS-DOS)",
}


def field_label(name: str) -> str:
    word, _, slug = name.partition(":")
    return f"{word.capitalize()} {slug}" if slug else FIELD_LABELS.get(name, "")


class NewCategoryForm(forms.Form):
    name = forms.CharField(
        label="What will people review?", max_length=60, help_text="For example: Colleges"
    )
    singular = forms.CharField(
        label="What is one of them called?", max_length=60, help_text="For example: college"
    )

    def category(self) -> Category:
        name, singular = self.cleaned_data["name"], self.cleaned_data["singular"]
        # "Colleges" is "colleges" in a sentence, but "K-12 schools" keeps its capital.
        plural = name[0].lower() + name[1:] if singular[0].islower() else name
        return Category(name=name, slug=slugify(fold(name))[:50], singular=singular, plural=plural)


class UploadForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.all(), to_field_name="slug", empty_label=None
    )
    kind = forms.ChoiceField(
        label="Each row is",
        widget=forms.RadioSelect,
        initial=Import.Kind.REVIEWS,
        choices=[
            (Import.Kind.REVIEWS, "a review: a rating, and what it is about"),
            (Import.Kind.ENTITIES, "an entity to review: its name, place and website"),
        ],
    )
    file = forms.FileField(
        max_length=255,
        help_text=f"CSV, xlsx, xls or ods, of up to {MAX_FILE_BYTES // 10**6:,} MB. "
        "Nothing is loaded until you have seen a preview.",
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            check_file_size(file.size or 0)
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None
        return file


class TableForm(forms.Form):
    """Where in the file the table is, and how its letters are read."""

    sheet = forms.ChoiceField(required=False, help_text="One is imported at a time.")
    encoding = forms.ChoiceField(required=False, help_text="Change it if letters look wrong.")
    header_row = forms.IntegerField(required=False, min_value=1)

    def __init__(self, record: Import, data: Any = None) -> None:
        layout = record.layout
        encoding = layout.get("encoding", "")
        initial = {
            "sheet": layout["sheet"],
            "encoding": encoding,
            "header_row": record.options.get("header_row") or None,
        }
        super().__init__(data, initial=initial)
        if line := layout.get("header_line"):
            self.fields["header_row"].help_text = f"The header was taken from line {line}."
        encodings = ENCODINGS | {encoding: ENCODINGS.get(encoding, "")}
        self._offer("sheet", {sheet: sheet for sheet in layout["sheets"]})
        self._offer(
            "encoding",
            {name: f"{name} {hint}".strip() for name, hint in encodings.items() if encoding},
        )

    def choice(self) -> dict[str, Any]:
        choice = {"sheet": "", "encoding": ""} | self.cleaned_data
        if "sheet" in self.changed_data and "header_row" not in self.changed_data:
            choice["header_row"] = 0  # That line was the header of another sheet.
        return choice

    def clean_header_row(self) -> int:
        return self.cleaned_data["header_row"] or 0

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        if len(choices) > 1:
            cast("forms.ChoiceField", self.fields[name]).choices = choices
        else:
            del self.fields[name]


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
        self.named = named = self.schema.named
        self.offered = {name: field_label(name) for name in self.schema.synonyms}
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
            if not any(counts[name] for name in group):
                labels = " or ".join(f"“{FIELD_LABELS[name]}”" for name in group)
                self.add_error(None, f"Set one column to {labels}.")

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


class ReviewColumnsForm(ColumnsForm):
    rescale = forms.CharField(
        label="Rating scale",
        required=False,
        max_length=50,
        help_text="Leave it empty for whole stars from 1 to 5. Otherwise give the lowest and "
        "highest rating: 1:10, or 0.5:5 for half stars.",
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
    places_apart = forms.BooleanField(
        label="Keep namesakes apart",
        required=False,
        help_text="One name in two cities or regions is two entities. Otherwise you are asked.",
    )
    create_entities = forms.BooleanField(label="Create missing entities", required=False)

    def clean_rescale(self) -> str:
        text: str = self.cleaned_data["rescale"]
        try:
            if text:
                Scale.parse(text)
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None
        return text

    def clean_default_date(self) -> str:
        return str(self.cleaned_data["default_date"] or "")


def columns_form(record: Import, data: Any = None) -> ColumnsForm:
    return (ReviewColumnsForm if record.kind == Import.Kind.REVIEWS else ColumnsForm)(record, data)
