"""A list and its recipe, as staff type them."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from rankings.forms.numbers import NumberField, YearField
from rankings.models import Category, Condition, Fact, Factor
from rankings.models.version import validate_start
from rankings.queries.catalogue.filters import choices_of
from rankings.queries.publishing.list_inputs import Terms
from rankings.tables.errors import BadValue
from rankings.tables.numbers import exactly, parse_number
from rankings.years import FIRST_YEAR, Calendar

_MOST_CHECKBOXES = 15
_LONGEST_SLUG = 50


class _PercentField(forms.CharField):
    def clean(self, value: Any) -> float:
        """Empty is 0, which leaves the factor out."""
        try:
            percent = parse_number(super().clean(value) or "0")
        except BadValue as error:
            raise forms.ValidationError(str(error)) from None
        if not 0 <= percent <= 100:
            raise forms.ValidationError("Give a percentage from 0 to 100.")
        return percent


class RecipeForm(forms.Form):
    """A row for everything that can be a factor or a condition. An empty row is left out."""

    years_averaged = forms.TypedChoiceField(
        choices=[(years, str(years)) for years in range(1, 6)],
        coerce=int,
        help_text="A fact counts as its mean over this many years, which steadies the list.",
    )
    year = YearField(
        label="Year to preview",
        required=False,
        min_value=FIRST_YEAR,
        help_text="For the preview alone. It is not saved.",
    )

    def __init__(self, data: QueryDict | None, category: Category, present: Terms | None) -> None:
        terms = present or Terms([])
        super().__init__(data, initial={"years_averaged": terms.years_averaged})
        self.calendar = calendar = category.calendar
        year = cast(YearField, self.fields["year"]).follow(calendar)
        year.widget.attrs["placeholder"] = calendar.label(calendar.current_year)
        facts = list(category.facts.all())
        possible = [
            Factor(percent=0),
            *(Factor(question=question, percent=0) for question in category.questions.all()),
            *(Factor(fact=fact, percent=0) for fact in facts if fact.is_number),
        ]
        used = {factor.key for factor in terms.factors}
        self._factors = [*terms.factors, *(each for each in possible if each.key not in used)]
        required = {condition.fact: condition for condition in terms.conditions}
        self._conditions = [required.get(fact) or Condition(fact=fact) for fact in facts]
        for factor in self._factors:
            self.fields |= _factor_fields(factor)
        for condition in self._conditions:
            self.fields |= _condition_fields(condition)

    def clean_year(self) -> int:
        year: int = self.cleaned_data["year"] or self.calendar.current_year
        if year > self.calendar.current_year:
            raise forms.ValidationError(f"{self.calendar.label(year)} has not begun.")
        return year

    @property
    def terms(self) -> Terms:
        typed = self.cleaned_data
        factors = [
            Factor(
                fact=each.fact,
                question=each.question,
                percent=typed[f"percent-{each.key}"],
                low_is_better=typed[f"better-{each.key}"] == "low",
            )
            for each in self._factors
            if typed[f"percent-{each.key}"]
        ]
        factors.sort(key=lambda factor: -factor.percent)
        conditions = [
            Condition(fact=each.fact, **given)
            for each in self._conditions
            if (given := dict(self._given(each.fact)))
        ]
        return Terms(factors, conditions, typed["years_averaged"])

    def factor_rows(self) -> list[tuple[Factor, forms.BoundField, forms.BoundField]]:
        return [(f, self[f"percent-{f.key}"], self[f"better-{f.key}"]) for f in self._factors]

    def condition_rows(self) -> Iterator[tuple[Fact, list[forms.BoundField], bool]]:
        """Each with whether anything is filled in."""
        for condition in self._conditions:
            fields = [self[name] for name in _names(condition.fact).values()]
            yield condition.fact, fields, any(field.value() for field in fields)

    def _given(self, fact: Fact) -> Iterator[tuple[str, Any]]:
        for part, name in _names(fact).items():
            if self.cleaned_data[name] not in (None, []):
                yield part, self.cleaned_data[name]


def _factor_fields(factor: Factor) -> dict[str, forms.Field]:
    return {
        f"percent-{factor.key}": _PercentField(
            required=False,
            initial=f"{factor.percent:.15g}" if factor.percent else "",
            widget=forms.TextInput({"inputmode": "decimal", "aria-label": f"{factor.label}, %"}),
        ),
        f"better-{factor.key}": forms.ChoiceField(
            required=False,
            choices=[("high", "High is better"), ("low", "Low is better")],
            initial="low" if factor.low_is_better else "high",
            widget=forms.Select({"aria-label": f"{factor.label}, which is better"}),
        ),
    }


def _names(fact: Fact) -> dict[str, str]:
    """The form's name for each field of a condition on it."""
    parts = ["minimum", "maximum"] if fact.is_number else ["choices"]
    return {part: f"{part}-{fact.key}" for part in parts}


def _condition_fields(condition: Condition) -> dict[str, forms.Field]:
    fact, names = condition.fact, _names(condition.fact)
    if not fact.is_number:
        # A value that nobody has any more stays on offer while the recipe names it.
        choices = list(dict.fromkeys([*choices_of(fact), *condition.choices]))
        few = len(choices) <= _MOST_CHECKBOXES
        field = forms.MultipleChoiceField(
            label="Is one of",
            required=False,
            choices=[(choice, choice) for choice in choices],
            initial=condition.choices,
            widget=forms.CheckboxSelectMultiple if few else forms.SelectMultiple({"size": 6}),
        )
        return {names["choices"]: field}
    is_share = fact.format == Fact.Format.SHARE
    ends = {"minimum": ("At least", condition.minimum), "maximum": ("At most", condition.maximum)}
    return {
        names[part]: NumberField(
            label=label,
            required=False,
            share=is_share,
            initial="" if end is None else str(exactly(end)),
            help_text="Type 0.88 or 88%." if is_share else "",
        )
        for part, (label, end) in ends.items()
    }


class SavingForm(forms.Form):
    """What it takes to save a recipe, beside its terms."""

    use_required_attribute = False  # A preview needs none of these.

    name = forms.CharField(max_length=100, help_text="As a heading: Best value.")
    slug = forms.SlugField(
        required=False,
        max_length=_LONGEST_SLUG,
        help_text="In its address: best-value. Leave it empty to have it made from the name.",
    )
    description = forms.CharField(
        label="Description (optional)",
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
        help_text="Shown under the list's name.",
    )
    from_year = YearField(label="First year", required=False)
    reason = forms.CharField(
        required=False,  # A new name needs none. The service asks for it.
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="Why this recipe? Shown to the public on the methodology page, with the date.",
    )
    # The newest version that this person has been told of.
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, calendar: Calendar, **options: Any) -> None:
        super().__init__(data, **options)
        from_year = cast(YearField, self.fields["from_year"]).follow(calendar)
        from_year.validators.append(partial(validate_start, calendar=calendar))

    def clean_slug(self) -> str:
        name = self.cleaned_data.get("name")
        slug: str = self.cleaned_data["slug"] or slugify(name or "")[:_LONGEST_SLUG].strip("-")
        if name and not slug:
            raise forms.ValidationError("Give one in the letters a to z, since the name has none.")
        return slug
