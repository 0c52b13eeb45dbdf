"""The form for a category's words, and for the questions that a new one starts with."""

from typing import Any

from django import forms

from rankings.models import Category
from rankings.models.question import MOST_QUESTIONS
from rankings.models.relation import LONGEST_RELATION, Relation, relation_key, split_line


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


class CategoryForm(forms.ModelForm[Category]):
    erase_places = forms.BooleanField(
        label="Erase places",
        required=False,
        help_text="Needed only to empty the words of a level at which entities have places.",
    )
    relations = forms.CharField(
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 5, "cols": 50}),
        help_text="One on each line, such as Student. Each then gets a key in brackets, which"
        " addresses, files and the API use. To rename one, keep its key. If you remove one, the"
        " reviews that have it keep it. Offer none that has a stake in the score, or so few"
        " people that it would tell who an anonymous reviewer is.",
    )
    first_questions = forms.CharField(
        label="Questions",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 6, "cols": 50}),
        help_text=f"Up to {MOST_QUESTIONS}, one on each line, such as Teaching. Each takes 1 to 5"
        " stars after the rating. You can change them later, under Questions.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "year_starts" in self.fields:  # Like the other words, it stays as it is if left out.
            self.fields["year_starts"].required = False
        offered = self.instance.offered_relations.values()
        lines = (each.line if self.instance.pk else each.label for each in offered)
        self.initial.setdefault("relations", "\n".join(lines))

    def clean_first_questions(self) -> list[str]:
        return _lines(self.cleaned_data["first_questions"])

    def clean_relations(self) -> None:
        if "relations" not in self.data:
            return
        relations = list(map(self._relation, _lines(self.cleaned_data["relations"])))
        # A file may name one by its label or by its key, so neither may be another's.
        names = [name for each in relations for name in {each.key, relation_key(each.label)}]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise forms.ValidationError(f"Two lines are both called “{repeated[0]}”.")
        self.instance.stored_relations = relations

    def _relation(self, line: str) -> Relation:
        label, given = split_line(line)
        stored = {each.label: key for key, each in self.instance.relations.items()}
        key = relation_key(stored.get(label, label) if given is None else given)
        if not (key and relation_key(label)) or len(label) > LONGEST_RELATION:
            raise forms.ValidationError(
                f"“{line[:100]}” cannot be a relation. Use 1 to {LONGEST_RELATION} letters."
            )
        return Relation(key, label)
