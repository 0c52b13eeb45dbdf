"""Making a category in a few words."""

from typing import Any

from django import forms
from django.utils.dates import MONTHS
from django.utils.text import slugify

from rankings.folding import fold
from rankings.models import Category
from rankings.services.catalogue.categories import save_category
from rankings.services.catalogue.ready_sets import READY_SETS


class NewCategoryForm(forms.Form):
    ready_set = forms.ChoiceField(
        label="What will people review?",
        choices=[*((key, each.name) for key, each in READY_SETS.items()), ("", "Something else")],
        widget=forms.RadioSelect,
        required=False,
        help_text="Each comes with fitting words and questions, which you can change later.",
    )
    name = forms.CharField(
        label="If something else, what?",
        max_length=60,
        required=False,
        help_text="For example: Libraries. With a ready set, this gives it your own name.",
    )
    singular = forms.CharField(
        label="What is one of those called?",
        max_length=60,
        required=False,
        help_text="For example: library",
    )
    year_starts = forms.TypedChoiceField(
        label="When does the ranking year start?",
        choices=[("", "As is usual for them"), *MONTHS.items()],
        coerce=int,
        required=False,
        help_text="That is September for courses and lecturers, and January for the rest.",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if not data.get("ready_set") or data.get("name") or data.get("singular"):
            for name in ("name", "singular"):
                if data.get(name) == "":
                    self.add_error(name, self.fields[name].error_messages["required"])

    def save(self) -> Category:
        """Create the category. That may be refused, as when its slug is taken."""
        own = self._words()
        if month := self.cleaned_data["year_starts"]:
            own["year_starts"] = month
        ready_set = READY_SETS.get(self.cleaned_data["ready_set"])
        return ready_set.create(**own) if ready_set else save_category(Category(**own))

    def _words(self) -> dict[str, Any]:
        name, singular = self.cleaned_data["name"], self.cleaned_data["singular"]
        if not name:
            return {}
        # "Colleges" is "colleges" in a sentence, but "K-12 schools" keeps its capital.
        plural = name[0].lower() + name[1:] if singular[0].islower() else name
        slug = slugify(fold(name))[:50]
        return {"name": name, "slug": slug, "singular": singular, "plural": plural}
