"""One entity's values in one year, as staff type them."""

from typing import Any

from django import forms

from rankings.forms.numbers import fact_field, typed_value
from rankings.models import Fact
from rankings.models.fact import UNDATED
from rankings.queries.catalogue.entity_facts import FactRecord
from rankings.services.catalogue.fact_values import Value, Values
from rankings.tables.errors import BadValue
from rankings.tables.years import parse_year
from rankings.wording.facts import fact_value, fact_year

_MOST_OTHER_YEARS = 4


class YearForm(forms.Form):
    year = forms.CharField(label="Another year", widget=forms.TextInput({"size": 9}))

    def clean_year(self) -> int:
        text = self.cleaned_data["year"]
        try:
            return UNDATED if text == str(UNDATED) else parse_year(text)
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None


class ValuesForm(forms.Form):
    """A field for each fact. Beside each goes, hidden, what it held when the page was made."""

    def __init__(self, data: Any, records: list[FactRecord], year: int) -> None:
        super().__init__(data, label_suffix="")
        self.facts, self.year = [record.fact for record in records], year
        for record in records:
            fact, value = record.fact, record.by_year.get(year)
            typed = typed_value(value)
            self.fields[f"fact-{fact.pk}"] = fact_field(
                fact, label=fact.label, initial=typed, help_text=_help(record, year)
            )
            self.fields[f"seen-{fact.pk}"] = fact_field(
                fact, initial=typed, widget=forms.HiddenInput
            )

    @property
    def seen(self) -> Values:
        return {(fact, self.year): self._given("seen", fact) for fact in self.facts}

    @property
    def edited(self) -> Values:
        """Only what this person changed, so that an older tab leaves the rest alone."""
        typed = {(fact, self.year): self._given("fact", fact) for fact in self.facts}
        seen = self.seen
        return {key: value for key, value in typed.items() if value != seen[key]}

    def _given(self, prefix: str, fact: Fact) -> Value:
        value: Value = self.cleaned_data[f"{prefix}-{fact.pk}"]
        return value


def _help(record: FactRecord, year: int) -> str:
    """Its values in the nearest years, beside which a slip stands out."""
    fact, by_year = record.fact, record.by_year
    nearest = sorted(by_year.keys() - {year}, key=lambda other: abs(other - year))
    parts = [
        f"{fact_year(other, fact.calendar)}: {fact_value(by_year[other], fact)}."
        for other in sorted(nearest[:_MOST_OTHER_YEARS], reverse=True)
    ]
    if fact.is_number and fact.format == Fact.Format.SHARE:
        parts.insert(0, "Type 0.88 or 88%.")
    return " ".join(parts)
