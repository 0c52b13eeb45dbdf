"""A number as staff type it. One that can be read two ways is refused."""

from typing import Any

from django import forms

from rankings.tables.errors import BadValue
from rankings.tables.numbers import exactly, parse_number, read_number


class NumberField(forms.CharField):
    def __init__(self, *, share: bool, **options: Any) -> None:
        super().__init__(**options)
        self.share = share

    def clean(self, value: Any) -> float | None:
        if not (text := super().clean(value)):
            return None
        try:
            number = parse_number(text, share=self.share)
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None
        written = read_number(text)
        if written and written.point and written.comma and written.point != written.comma:
            either, other = exactly(written.point), exactly(written.comma)
            raise forms.ValidationError(f"This can be read two ways. Type {either} or {other}.")
        return number
