"""A number as people type it. One that can be read two ways is refused."""

from contextlib import suppress
from typing import Any, Self

from django import forms

from rankings.models import Fact
from rankings.tables.errors import BadValue
from rankings.tables.numbers import exactly, parse_certain
from rankings.tables.years import parse_year
from rankings.years import JANUARY, Calendar


class NumberField(forms.CharField):
    def __init__(self, *, share: bool, **options: Any) -> None:
        super().__init__(**options)
        self.share = share

    def clean(self, value: Any) -> float | None:
        if not (text := super().clean(value)):
            return None
        try:
            return parse_certain(text, share=self.share)
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None


class YearField(forms.IntegerField):
    """A ranking year, typed as its number or as it is shown: 2026 or 2025-26."""

    calendar = JANUARY

    def follow(self, calendar: Calendar) -> Self:
        self.calendar = calendar
        if calendar != JANUARY:
            self.widget = forms.TextInput({"size": 9})
            self.widget.is_required = self.required
        return self

    def prepare_value(self, value: Any) -> Any:
        is_span = isinstance(value, int) and self.calendar != JANUARY
        return self.calendar.label(value) if is_span else value

    def to_python(self, value: Any) -> int | None:
        with suppress(BadValue):
            return parse_year(str(value))
        return super().to_python(value)


def fact_field(fact: Fact, **options: Any) -> forms.Field:
    """For one value of the fact. Left empty, it gives None."""
    if fact.is_number:
        return NumberField(share=fact.format == Fact.Format.SHARE, required=False, **options)
    return forms.CharField(required=False, empty_value=None, max_length=200, **options)


def typed_value(value: float | str | None) -> object:
    """What such a field starts with."""
    return exactly(value) if isinstance(value, float) else value
