"""Claiming an entity, editing its page, and correcting it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rankings.forms.community import WebsiteField, name_levels
from rankings.forms.moderation import NO_BUTTON
from rankings.forms.numbers import YearField, fact_field, typed_value
from rankings.models import Claim, Correction, Entity
from rankings.models.fact import UNDATED
from rankings.queries.catalogue.corrections import dated_facts
from rankings.queries.catalogue.entity_facts import fact_records
from rankings.years import FIRST_YEAR, LAST_YEAR


class ClaimForm(forms.ModelForm[Claim]):
    class Meta:
        model = Claim
        fields = ["statement"]
        labels = {"statement": _("Who are you?")}
        help_texts = {
            "statement": _(
                "Your name and role, and how we can check, such as a page that lists you."
                " Only moderators read this."
            )
        }
        widgets = {"statement": forms.Textarea(attrs={"rows": 4})}


class _ChangesForm(forms.Form):
    """Sends back what each field held at first, so that an older tab leaves the rest alone."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True


class PageForm(_ChangesForm):
    description = forms.CharField(
        label=_("Description"),
        required=False,
        max_length=20_000,
        widget=forms.Textarea(attrs={"rows": 12, "dir": "auto"}),
        help_text=_(
            "Write **bold**, *italics*, [a link](https://example.org), or a list whose lines"
            " begin with a dash. HTML and images are not shown."
        ),
    )
    website = WebsiteField(label=_("Website"))

    @property
    def changes(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class CorrectionForm(_ChangesForm):
    """Every detail as the page has it. Each one that is changed becomes a correction."""

    name = forms.CharField(label=_("Name"), max_length=300)
    city = forms.CharField(required=False, max_length=200)
    region = forms.CharField(required=False, max_length=200)
    website = WebsiteField(label=_("Website"))

    def __init__(self, data: Any, entity: Entity) -> None:
        initial = {name: getattr(entity, name) for name in Correction.Field.values}
        super().__init__(data, initial=initial)
        name_levels(self, entity.category)
        self.facts, dated = {}, dated_facts(entity.category)
        for record in fact_records([entity])[0]:
            # An undated value never grows old, so it must not fill a gap among yearly ones.
            gap = None, entity.category.calendar.current_year if record.fact in dated else UNDATED
            value, year = record.latest or gap
            label = record.fact.label_in(year)
            name = f"fact-{record.fact.pk}"
            self.facts[name] = record.fact, year
            self.fields[name] = fact_field(
                record.fact, label=label, initial=typed_value(value), show_hidden_initial=True
            )
        if self.facts:
            self.fields["year"] = YearField(
                label=_("Are your figures for another year? (optional)"),
                required=False,
                min_value=FIRST_YEAR,
                max_value=LAST_YEAR,
            ).follow(entity.category.calendar)
        self.fields["note"] = forms.CharField(
            label=_("How do you know? (optional)"),
            required=False,
            max_length=1000,
            widget=forms.Textarea(attrs={"rows": 3}),
            help_text=_("A link to a source helps. Only moderators read this."),
        )

    @property
    def corrections(self) -> list[Correction]:
        typed, found = self.cleaned_data, []
        for name in self.changed_data:
            correction = Correction(value=typed[name], note=typed["note"])
            if name in self.facts:
                correction.fact, year = self.facts[name]
                correction.year = typed["year"] or year
            elif name in Correction.Field.values:
                correction.field = name
            else:
                continue
            found.append(correction)
        return found


class VerdictForm(forms.Form):
    """A moderator's decision about one claim or correction."""

    action = forms.CharField(error_messages={"required": NO_BUTTON})
    reason = forms.CharField(required=False, max_length=500)
    shown = forms.JSONField(required=False)  # The value that a correction would replace.
