"""The simulator's settings."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rankings.forms.analysis import SettingsForm
from rankings.models.methodology import validate_positive
from rankings.scoring.simulation import Experiment

MOST_RATINGS = 50_000_000  # Drawn in one run, over all its trials and values: about a second.
MOST_VALUES = 6


class ExperimentForm(SettingsForm):
    prior_weight = forms.FloatField(label="Prior weight (C)", validators=[validate_positive])
    prior_mean = forms.FloatField(label="Prior mean (m)", min_value=0, max_value=5)
    mean = forms.FloatField(label="True mean", min_value=1, max_value=5)
    sd = forms.FloatField(label="Spread (sd)", min_value=0, max_value=5)
    epsilon = forms.FloatField(label="Band (ε)", max_value=5, validators=[validate_positive])
    reviews = forms.IntegerField(label="Reviews", min_value=1, max_value=100_000)
    trials = forms.IntegerField(label="Trials", min_value=1, max_value=1_000_000)
    draws = forms.ChoiceField(
        label="Ratings", choices=[("normal", "Any number"), ("stars", "Whole stars")]
    )
    seed = forms.IntegerField(label="Seed", min_value=0, max_value=2**63)

    def count_runs(self) -> int:
        return 1

    def clean(self) -> dict[str, Any]:
        size = self.count_runs()
        for name in ("reviews", "trials"):
            if name in self.fields:
                size *= self.cleaned_data.get(name) or getattr(Experiment, name)
        if size > MOST_RATINGS:
            raise ValidationError(
                f"That would draw {size:,} ratings, and the most is {MOST_RATINGS:,}."
                " Use fewer trials or reviews."
            )
        return self.cleaned_data


class TrialForm(ExperimentForm):
    trials = None  # type: ignore[assignment]


class DistanceForm(TrialForm):
    """Every rating equals the mean, so the settings for random draws do not apply."""

    sd = draws = seed = None  # type: ignore[assignment]


class SweepForm(ExperimentForm):
    """One setting takes several values, each under the rules of that setting's own field."""

    values = forms.CharField(max_length=200)

    def __init__(self, *args: Any, swept: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.swept = self.fields.pop(swept)
        self.fields["values"].label = f"{self.swept.label}: values"
        self.order_fields(["values"])

    def clean_values(self) -> list[float]:
        words = self.cleaned_data["values"].replace(",", " ").split()
        if not 0 < len(words) <= MOST_VALUES:
            raise ValidationError(f"Give 1 to {MOST_VALUES} numbers, with commas between them.")
        return sorted({self.swept.clean(word) for word in words})

    def count_runs(self) -> int:
        return len(self.cleaned_data.get("values", [0]))
