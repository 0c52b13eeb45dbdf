"""The settings of the staff's analyses, from an address, a command or the API."""

from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError

from rankings.models.methodology import validate_positive, validate_rating
from rankings.years import FIRST_YEAR, Calendar
from reviewsite.refusals import Refusal

_MOST = 1_000_000


class NumberOrWord(forms.FloatField):
    """A number, or the one word that stands for having none."""

    def __init__(self, word: str, **options: Any) -> None:
        self.word = word
        invalid = {"invalid": f'Give a number, or "{word}".'}
        super().__init__(widget=forms.TextInput, error_messages=invalid, **options)

    def to_python(self, value: Any) -> Any:
        return None if str(value).strip().lower() == self.word else super().to_python(value)


class SettingsForm(forms.Form):
    """Every setting may be left out, which leaves it to its default."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False

    def given(self) -> dict[str, Any]:
        """The settings that were given. Refuses the first that is wrong."""
        for name, messages in self.errors.items():
            if name not in self.fields:
                raise Refusal(str(messages[0]))
            raise Refusal(f"{self[name].label}: {messages[0]}", field=name)
        return {name: value for name, value in self.cleaned_data.items() if self.has_value(name)}

    def has_value(self, name: str) -> bool:
        value = self.data.get(name)
        return value is not None and bool(str(value).strip())


class TopForm(SettingsForm):
    top = forms.IntegerField(label="Top N", min_value=1, max_value=_MOST)


class WeightsForm(SettingsForm):
    prior_weight = forms.FloatField(label="Prior weight (C)", validators=[validate_positive])
    threshold = forms.IntegerField(label="Threshold (T)", min_value=1, max_value=_MOST)


class RulesForm(TopForm, WeightsForm):
    prior_mean = NumberOrWord("average", label="Prior mean (m)", validators=[validate_rating])

    field_order = ["year", "prior_weight", "prior_mean", "threshold", "top"]


class ComparisonForm(RulesForm):
    year = forms.IntegerField(label="Year", min_value=FIRST_YEAR, widget=forms.Select)

    def __init__(self, data: Any, calendar: Calendar) -> None:
        super().__init__(data)
        self.calendar = calendar

    def clean_year(self) -> int | None:
        year: int | None = self.cleaned_data["year"]
        if year and year > self.calendar.current_year:
            raise ValidationError(f"{self.calendar.label(year)} has not begun.")
        return year


class StabilityForm(RulesForm):
    percentile = forms.FloatField(label="Percentile for C", min_value=0, max_value=100)
    half_life = forms.FloatField(label="Half-life (years)", validators=[validate_positive])


class ProposalForm(WeightsForm):
    """Values to adopt. The methodology keeps those that are left out."""

    half_life = NumberOrWord("off", label="Half-life (years)", validators=[validate_positive])
    from_year = forms.TypedChoiceField(
        label="From",
        coerce=int,
        empty_value=None,
        error_messages={"invalid_choice": "Choose one of the unpublished years in this list."},
    )

    def __init__(
        self, *args: Any, calendar: Calendar, open_from: int | None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        years = range(open_from or calendar.current_year, calendar.current_year + 2)
        choices: list[tuple[int | str, str]] = [(year, calendar.label(year)) for year in years]
        field = cast(forms.ChoiceField, self.fields["from_year"])
        field.choices = choices if open_from else [("", "The start"), *choices]


class SearchForm(SettingsForm):
    q = forms.CharField(label="Name, place or id", max_length=300, widget=forms.SearchInput)
    entity = forms.IntegerField(min_value=1, widget=forms.HiddenInput)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="Shown to the public on the methodology page, with the date.",
    )


class AssessmentForm(forms.Form):
    note = forms.CharField(label="Note for other staff (optional)", max_length=2000, required=False)
