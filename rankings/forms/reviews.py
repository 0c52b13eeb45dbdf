"""Writing a review."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from rankings.models import Answer, Category, Question, Review
from rankings.models.relation import Relation

RATING_WORDS = {1: _("Terrible"), 2: _("Poor"), 3: _("Average"), 4: _("Good"), 5: _("Excellent")}
_MOST_UNFOLDED = 6  # Questions. More would push the button far down a phone's screen.


def answer_field(question_id: int) -> str:
    """By id, so that an open form or a draft outlasts a change of the slug."""
    return f"answer_{question_id}"


def sent_answers(data: Mapping[str, Any]) -> dict[str, Any]:
    """To carry through a page that cannot ask the database which questions there are."""
    return {name: data[name] for name in data if re.fullmatch(r"answer_\d+", name)}


class StarInput(forms.RadioSelect):
    template_name = "reviews/star_input.html"


class AnswerField(forms.TypedChoiceField):
    """Stars, after a choice of none: a browser has no other way to clear a radio button."""

    def __init__(self, question: Question) -> None:
        super().__init__(
            label=question.label,
            choices=[("", _("No answer")), *RATING_WORDS.items()],
            coerce=int,
            empty_value=None,
            required=False,
            widget=StarInput,
            error_messages={"invalid_choice": _("Choose 1 to 5 stars, or none.")},
        )
        self.template_name = "reviews/answer_field.html"


class LinesField(forms.CharField):
    """A browser counts a line break as one character, and then sends two."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and normalize_newlines(str(value)))


def _relation_field(category: Category, relations: Iterable[Relation]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("How do you know this %(singular)s?") % {"singular": category.singular},
        choices=[("", _("I’d rather not say")), *((each.key, each.label) for each in relations)],
        required=False,
    )


class ReviewForm(forms.ModelForm[Review]):
    """A review's own fields, and one for each question of its category."""

    template_name = "reviews/fields.html"

    rating = forms.TypedChoiceField(
        label=_("Your rating"),
        choices=list(RATING_WORDS.items()),
        coerce=int,
        widget=StarInput,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _("Choose 1 to 5 stars.")),
    )
    # Without a category to ask, as while the database is down, what was chosen is only carried.
    relation = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta:
        model = Review
        fields = Review.CONTENT
        field_classes = {"text": LinesField}
        labels = {
            "title": _("Title (optional)"),
            "text": _("Your review (optional)"),
            "anonymous": _("Post anonymously"),
        }
        help_texts = {
            "text": _("What would you have wanted to know? Leave out other people’s names."),
            "anonymous": _("Readers see “Anonymous”, and nothing public links the review to you."),
        }
        widgets = {
            "title": forms.TextInput({"dir": "auto", "autocomplete": "off"}),
            "text": forms.Textarea({"dir": "auto", "rows": 7}),
        }

    def __init__(
        self, *args: Any, category: Category | None = None, own: Review | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        if category and (relations := category.relations_open_to(own.relation if own else "")):
            self.fields["relation"] = _relation_field(category, relations.values())
        questions = category.questions.asked() if category else []
        self.questions = {answer_field(question.pk): question for question in questions}
        self.fields |= {name: AnswerField(question) for name, question in self.questions.items()}

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.questions]

    @property
    def first_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.questions][:_MOST_UNFOLDED]

    @property
    def further_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.questions][_MOST_UNFOLDED:]

    @property
    def has_further_answer(self) -> bool:
        return any(field.value() for field in self.further_questions)

    @property
    def given_answers(self) -> list[Answer]:
        """To show, and never saved."""
        answers = (Answer(question=q, rating=self[name].data) for name, q in self.questions.items())
        return [answer for answer in answers if answer.rating]

    @property
    def content(self) -> dict[str, Any]:
        """What `save_review` takes."""
        data = self.cleaned_data
        answers = {each.slug: data[name] for name, each in self.questions.items() if name in data}
        return {name: data[name] for name in Review.CONTENT} | {"answers": answers}

    def clean(self) -> dict[str, Any]:
        """A question that was not on the page that was sent keeps the answer that it has."""
        unseen = self.questions.keys() - self.data.keys()
        return {name: value for name, value in self.cleaned_data.items() if name not in unseen}

    def _post_clean(self) -> None:
        """Skip the model's checks, which ask the database: this form must show while it is down."""
