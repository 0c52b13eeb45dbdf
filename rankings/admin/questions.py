from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.http import HttpRequest

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.models import AnswerTally, Question
from rankings.models.question import MOST_QUESTIONS
from rankings.models.tally import REVIEW_COUNT
from rankings.services.reviews.questions import delete_question, save_question


class OrderForm(ActionForm):
    def fit(self, selection: QuerySet[Question]) -> None:
        for question in selection:
            self.fields[str(question.pk)] = forms.IntegerField(
                label=question.label, initial=question.position, min_value=0, max_value=999
            )


@admin.register(Question)
class QuestionAdmin(ActionAdmin[Question]):
    introduction = (
        f"After the rating, the review form can ask up to {MOST_QUESTIONS} questions, such as"
        " Teaching or Food. Each takes 1 to 5 stars or none, and has a score of its own."
    )
    list_display = ["label", "category", "slug", "position", "is_asked", "answers_counted"]
    list_filter = ["category", "retired"]
    ordering = ["category", "position", "pk"]
    actions = ["reorder", "retire", "ask_again", "delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        tallies = AnswerTally.objects.filter(question=OuterRef("pk")).values("question")
        counted = Subquery(tallies.annotate(total=Sum(REVIEW_COUNT)).values("total"))
        return super().get_queryset(request).annotate(counted=counted)

    @admin.display(description="asked", boolean=True)
    def is_asked(self, question: Question) -> bool:
        return not question.retired

    @admin.display(description="answers counted")
    def answers_counted(self, question: Any) -> str:
        return f"{question.counted or 0:,}"

    def get_fields(self, request: HttpRequest, obj: Question | None = None) -> Any:
        return ["category", "label", "slug", *(["position", "retired"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Question | None = None) -> list[str]:
        return ["category"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Question | None = None) -> Any:
        return {} if obj else {"slug": ["label"]}

    def get_notice(self, request: HttpRequest, obj: Any) -> str:
        if not obj.counted:
            return ""
        return "Its answers stay under a new label. To ask something else, add another question."

    def save_object(self, request: HttpRequest, obj: Question, form: Any) -> None:
        save_question(obj)

    def describe(self, obj: Question) -> str:
        return f"{obj} ({obj.category})"

    @Confirmed("Put in order", "The lowest number is asked first.", "change", form=OrderForm)
    def reorder(self, request: HttpRequest, selection: QuerySet[Question], **places: int) -> str:
        for question in selection.order_by("category_id", "pk"):
            self._change(request, question, "Moved", position=places[str(question.pk)])
        return f"Put {self.counted(len(places))} in order."

    @Confirmed("Retire", "They are no longer asked. Their answers and scores stay.", "change")
    def retire(self, request: HttpRequest, selection: QuerySet[Question]) -> str:
        for question in selection.order_by("category_id", "pk"):
            self._change(request, question, "Retired", retired=True)
        return f"Retired {self.counted(selection.count())}."

    @Confirmed("Ask again", "The review form asks them again.", "change")
    def ask_again(self, request: HttpRequest, selection: QuerySet[Question]) -> str:
        for question in selection.order_by("category_id", "pk"):
            self._change(request, question, "Brought back", retired=False)
        return f"Brought back {self.counted(selection.count())}."

    @Confirmed(
        "Delete",
        "One that has answers, or is in a list's recipe, cannot be deleted. Retire it instead.",
        permission="delete",
        destructive=True,
    )
    def delete_selected(self, request: HttpRequest, selection: QuerySet[Question]) -> str:
        return self.delete_each(request, selection.order_by("category_id", "pk"), delete_question)

    def _change(self, request: HttpRequest, question: Question, verb: str, **values: int) -> None:
        for name, value in values.items():
            if getattr(question, name) != value:
                setattr(question, name, value)
                self.log(request, verb, save_question(question))
