"""The filter form above a ranking or a list, and what it sends."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, wraps
from typing import Any, NamedTuple, Self

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from rankings.forms.filters import PREFIX, Given, fact_parameters, read_conditions, written
from rankings.models import Category, Condition, Fact
from rankings.models.category import LEVELS
from rankings.queries.catalogue.filters import Filters, choices_of, facts_to_filter_by
from rankings.queries.catalogue.places import Place, choose_place
from rankings.views.parameters import query_string, text_of
from rankings.wording.facts import condition_in_words
from reviewsite.refusals import Refusal

# The form sends this. Its boxes for a share are in percent, as pages show one; addresses have 0.8.
_TYPED = "typed"
_MOST_FACTS_OFFERED = 25  # Every box is sent, and the server takes an address of up to 4 KB.
_ANY_VALUE = Condition()

View = Callable[..., HttpResponseBase]


class FilterQuery(NamedTuple):
    """The filters in a query string, as they were written. Part of a cached page's key."""

    region: str
    city: str
    facts: Given = ()
    is_typed: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        place = text_of(request, "region"), text_of(request, "city")
        return cls(*place, fact_parameters(request.GET.lists()), _TYPED in request.GET)


class Box(NamedTuple):
    name: str
    value: str
    is_wrong: bool = False


class FactField(NamedTuple):
    fact: Fact
    boxes: list[Box]  # A number's two ends. For a choice, each that is chosen, and one more.
    choices: list[str]
    unit: str


@dataclass(frozen=True)
class FilterForm:
    """For `rankings/filters.html`. While it has `problems`, a page shows them and no rows."""

    place: Place
    filters: Filters  # Those that could be read.
    facts: list[Fact]
    problems: dict[Box, str]
    kept: Mapping[str, object]  # The page's other parameters, which its links keep.

    @cached_property
    def parameters(self) -> dict[str, object]:
        """For links that keep the filters."""
        by_fact: dict[str, list[str]] = {}
        for condition in self.filters.conditions:
            for name, value in written(condition):
                by_fact.setdefault(name, []).append(value)
        return {**self.place.chosen, **by_fact, **self.kept}

    @property
    def query(self) -> str:
        return query_string(self.parameters)

    @property
    def place_query(self) -> str:
        return query_string(self.place.chosen)

    @property
    def cleared_query(self) -> str:
        return query_string(self.kept)

    @cached_property
    def active(self) -> list[tuple[str, str]]:
        """Each filter in words, with the query string that is left without it."""
        named = [(value, [name]) for name, value in self.place.chosen.items()]
        named += [
            (condition_in_words(each), list(dict(written(each))))
            for each in self.filters.conditions
        ]
        return [
            (words, query_string(self.parameters | dict.fromkeys(names))) for words, names in named
        ]

    @cached_property
    def fields(self) -> list[FactField]:
        set_for = {each.fact: each for each in self.filters.conditions}
        return [
            self._field(fact, set_for.get(fact, _ANY_VALUE))
            for index, fact in enumerate(self.facts)
            if index < _MOST_FACTS_OFFERED or fact in set_for
        ]

    def _field(self, fact: Fact, condition: Condition) -> FactField:
        name = f"{PREFIX}{fact.slug}"
        if not fact.is_number:
            boxes = [Box(name, choice) for choice in [*condition.choices, ""]]
            return FactField(fact, boxes, choices_of(fact), "")
        wrong = {box.name: box for box in self.problems}
        ends = {f"{name}.min": condition.minimum, f"{name}.max": condition.maximum}
        boxes = [wrong.get(end) or Box(end, _in_box(number, fact)) for end, number in ends.items()]
        units: dict[str, str] = {Fact.Format.PLAIN: "", Fact.Format.MONEY: fact.currency}
        return FactField(fact, boxes, [], units.get(fact.format, "%"))


def filter_form(
    category: Category,
    query: FilterQuery,
    *,
    kept: Mapping[str, object] | None = None,
    by_facts: bool = True,
) -> FilterForm:
    # An address from before a level was dropped shows everything, and not an empty page.
    asked = {name: getattr(query, name) if name in category.levels else "" for name in LEVELS}
    place = choose_place(category, **asked)
    facts = facts_to_filter_by(category) if by_facts else []
    given, problems = query.facts if by_facts else (), {}
    while True:  # Set each bad parameter aside, so that the form comes back with the others.
        try:
            conditions = read_conditions(facts, given, shares_in_percent=query.is_typed)
        except Refusal as refusal:
            name = refusal.field or ""
            problems[Box(name, dict(given).get(name, ""), is_wrong=True)] = str(refusal)
            given = tuple(each for each in given if name and each[0] != name)
        else:
            filters = Filters(place.region, place.city, conditions)
            offered = [fact for fact in facts if fact.has_values]
            return FilterForm(place, filters, offered, problems, kept or {})


def with_tidy_filters(view: View) -> View:
    """Lead from all the boxes that the form sends to a short address, which can be shared."""

    @wraps(view)
    def respond(request: HttpRequest, slug: str, **more: Any) -> HttpResponseBase:
        if _TYPED in request.GET:
            category = get_object_or_404(Category, slug=slug)
            form = filter_form(category, FilterQuery.of(request), kept=dict(_others(request)))
            if not form.problems:
                return redirect(request.path + form.query)
        return view(request, slug, **more)

    return respond


def _others(request: HttpRequest) -> Iterator[tuple[str, list[str]]]:
    for name, values in request.GET.lists():
        if name not in (_TYPED, "region", "city") and not name.startswith(PREFIX):
            yield name, values


def _in_box(number: float | None, fact: Fact) -> str:
    if number is None:
        return ""
    scale = 100 if fact.format == Fact.Format.SHARE else 1
    return f"{(Decimal(repr(number)) * scale).normalize():f}"
