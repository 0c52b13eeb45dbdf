"""Publishing past years: of one list, or of a category's star ranking and all its lists."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from rankings.admin.actions import ActionAdmin, ActionForm, Confirmed
from rankings.admin.base import M, staff_member
from rankings.admin.markup import link_to
from rankings.models import Category, Series
from rankings.models.ranked_list import category_of, list_of, title_of
from rankings.queries.publishing.editions import all_series
from rankings.queries.publishing.years import PastYears
from rankings.services.publishing.editions import publish_years, queue_publication
from rankings.wording.editions import publishing_caveats
from reviewsite.accounts.models import User
from reviewsite.refusals import Refusal

_MOST_STANDINGS_AT_ONCE = 20_000  # More take longer than a page should, and go to a worker.


class PublishForm(ActionForm):
    """A group of years for each ranking. The selected one's is called `years`."""

    def fit(self, selection: QuerySet[Any]) -> None:
        if len(selection) > 1:
            raise Refusal(f"Publish one {selection.model._meta.verbose_name} at a time.")
        [chosen] = selection
        covered = all_series(chosen) if isinstance(chosen, Category) else [chosen]
        self.series = {"years" if each == chosen else f"list_{each.pk}": each for each in covered}
        for name, series in self.series.items():
            past = PastYears(series)
            if years := past.unpublished:
                withdrawn, label = past.editions.withdrawn, series.calendar.label
                self.fields[name] = forms.TypedMultipleChoiceField(
                    label=str(list_of(series) or "The star ranking"),
                    choices=[
                        (y, label(y) + (" (withdrawn)" if withdrawn(y) else "")) for y in years
                    ],
                    initial=[year for year in years if not withdrawn(year)],
                    coerce=int,
                    required=False,
                    widget=forms.CheckboxSelectMultiple({"class": "years"}),
                )
        if not self.fields:
            raise Refusal(
                f"{title_of(chosen)} has no year that has ended, is unpublished, and has reviews"
                " or a list's dated values to rank."
            )

    def clean(self) -> dict[str, Any]:
        ticked = {self.series[name]: years for name, years in self.cleaned_data.items() if years}
        if not ticked and not self.errors:
            raise forms.ValidationError("Tick at least one year.")
        return {"ticked": ticked}


class PublishingAdmin(ActionAdmin[M]):
    """Of categories or lists. Its rows are annotated with `ranked` and `published_through`."""

    @admin.display(description="entities ranked", ordering="ranked")
    def ranked(self, series: Any) -> str:
        return f"{series.ranked:,}"

    @admin.display(description="latest edition")
    def published_through(self, series: Any) -> Any:
        year = series.published_through
        return series.calendar.label(year) if year else "None yet"

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return staff_member(request).has_perm("rankings.publish_edition")

    def actions_for(self, obj: M) -> list[str]:
        return ["publish"]

    @Confirmed(
        "Publish past years",
        "A published edition never changes. Up to its year it freezes a list's recipe, and the"
        " methodology if reviews count in it. So first finish importing, and check both.",
        permission="publish",
        form=PublishForm,
    )
    def publish(
        self, request: HttpRequest, selection: QuerySet[Any], ticked: dict[Series, list[int]]
    ) -> str:
        category, by = category_of(selection.get()), staff_member(request)
        if category.entities.count() * sum(map(len, ticked.values())) > _MOST_STANDINGS_AT_ONCE:
            said = [_queue(series, years, by) for series, years in ticked.items()]
        else:
            published = {series: _publish(series, years, by) for series, years in ticked.items()}
            if not any(published.values()):
                raise Refusal("Those years have no review to rank, and too few values.")
            said = [_outcome(series, ticked[series], years) for series, years in published.items()]
        return format_html_join(" ", "{}", [[sentences] for sentences in said])


def _queue(series: Series, years: list[int], by: User) -> str:
    category, ranked_list = category_of(series), list_of(series)
    job = queue_publication(category=category, ranked_list=ranked_list, years=years, by=by)
    return format_html("Publishing {} in the background. See {}.", title_of(series), link_to(job))


def _publish(series: Series, years: list[int], by: User) -> list[int]:
    category, ranked_list = category_of(series), list_of(series)
    editions = publish_years(category=category, ranked_list=ranked_list, years=years, by=by)
    return [edition.year for edition in editions]


def _outcome(series: Series, asked: list[int], published: list[int]) -> str:
    title, label, sentences = title_of(series), series.calendar.label, []
    if published:
        sentences.append(f"Published {title} {', '.join(map(label, published))}.")
    if empty := [label(year) for year in asked if year not in published]:
        sentences.append(f"{title} has nothing to rank in {', '.join(empty)}.")
    return " ".join([*sentences, *publishing_caveats(series, published)])
