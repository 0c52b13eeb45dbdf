"""The settings that each kind of file has beside its columns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from django import forms

from rankings.forms.import_columns import ColumnsForm
from rankings.models import Fact, Import
from rankings.services.imports.facts.columns import LONGEST_SOURCE
from rankings.services.imports.options import ImportOptions
from rankings.services.imports.spreads import ENTITY, given_fields
from rankings.tables.errors import BadValue
from rankings.tables.numbers import Mark
from rankings.tables.ratings import Scale
from rankings.tables.word_scales import parse_scales
from rankings.tables.years import parse_year


class _FindsEntitiesForm(ColumnsForm):
    places_apart = forms.BooleanField(
        label="Keep namesakes apart",
        required=False,
        help_text="One name in two places is two entities. Otherwise you are asked.",
    )
    create_entities = forms.BooleanField(
        label="Create missing entities",
        required=False,
        help_text="Add what the file names and the site lacks. Otherwise those rows are bad.",
    )

    def usual_settings(self) -> set[str]:
        return {"create_entities"}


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
        "for “Rate each [Pottery]”.",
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

    def usual_settings(self) -> set[str]:
        """Where no column names what is reviewed, the other ways to name it."""
        others = {"entity", "grid"} if self.lacks_rating else {"entity"}
        is_named = not self.fed.isdisjoint(ENTITY) or self["grid"].value()
        return super().usual_settings() | (set() if is_named else others)

    def require(self, group: Sequence[str], columns: dict[str, str]) -> None:
        entity, grid = (self.cleaned_data.get(name, "") for name in ("entity", "grid"))
        if group[0] not in given_fields(entity=entity, grid=grid):
            super().require(group, columns)
            return
        for column in columns.values():
            label = self["grid" if grid else "entity"].label
            self.add_error(None, f"Leave “{label}” empty, or set “{column}” to “Not used”.")

    def instead_of(self, group: Sequence[str]) -> str:
        self.asked_for.add("grid" if "rating" in group else "entity")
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

    def usual_settings(self) -> set[str]:
        return super().usual_settings() | {"source", "year"}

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


def columns_form(record: Import, data: Any = None, *, adding: Collection[int] = ()) -> ColumnsForm:
    of_kind = {Import.Kind.REVIEWS.value: ReviewColumnsForm, Import.Kind.FACTS: FactColumnsForm}
    return of_kind.get(record.kind, ColumnsForm)(record, data, adding=adding)
