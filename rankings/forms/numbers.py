"""A number as people type it. One that can be read two ways is refused."""

from typing import Any

from django import forms

from rankings.models import Fact
from rankings.tables.errors import BadValue
from rankings.tables.numbers import exactly, parse_certain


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


def fact_field(fact: Fact, **options: Any) -> forms.Field:
    """For one value of the fact. Left empty, it gives None."""
    if fact.is_number:
        return NumberField(share=fact.format == Fact.Format.SHARE, required=False, **options)
    return forms.CharField(required=False, empty_value=None, max_length=200, **options)


def typed_value(value: float | str | None) -> object:
    """What such a field starts with."""
    return exactly(value) if isinstance(value, float) else value
