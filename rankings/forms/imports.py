"""The forms that take in a file, and find the table in it."""

from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile

from rankings.models import Category, Import
from rankings.tables.errors import BadFile
from rankings.tables.reading import MAX_FILE_BYTES, check_file_size

KINDS = [
    (Import.Kind.REVIEWS, "a review: a rating, and what it is about"),
    (Import.Kind.ENTITIES, "an entity to review: a name, and details such as a website"),
    (Import.Kind.FACTS, "facts about an entity, such as its price, perhaps in one year"),
]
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


class UploadForm(forms.Form):
    category = forms.ModelChoiceField(
        Category.objects.all(), to_field_name="slug", empty_label=None
    )
    kind = forms.ChoiceField(
        label="Each row is",
        widget=forms.RadioSelect,
        initial=Import.Kind.REVIEWS,
        choices=KINDS,
    )
    file = forms.FileField(
        max_length=255,
        help_text="CSV, JSON, xlsx, xls or ods, also in a zip or gz archive, "
        f"of up to {MAX_FILE_BYTES // 10**6:,} MB. "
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
    """What kind of table the file has, where that is, and how its letters are read."""

    kind = forms.ChoiceField(
        label="Each row is", required=False, widget=forms.RadioSelect, choices=KINDS
    )
    sheet = forms.ChoiceField(required=False, help_text="One is imported at a time.")
    encoding = forms.ChoiceField(required=False, help_text="Change it if letters look wrong.")
    header_row = forms.IntegerField(required=False, min_value=1)

    def __init__(self, record: Import, data: Any = None) -> None:
        layout = record.layout
        encoding = layout.get("encoding", "")
        initial = {
            "kind": record.kind,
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
        choice["kind"] = choice["kind"] or self.initial["kind"]
        if "sheet" in self.changed_data:  # What was left as it was is of another sheet or file.
            afresh = {"header_row": 0, "encoding": ""}
            choice |= {name: afresh[name] for name in afresh.keys() - self.changed_data}
        return choice

    def clean_header_row(self) -> int:
        return self.cleaned_data["header_row"] or 0

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        if len(choices) > 1:
            cast("forms.ChoiceField", self.fields[name]).choices = choices
        else:
            del self.fields[name]
