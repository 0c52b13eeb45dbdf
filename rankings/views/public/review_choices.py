"""The form above an entity's reviews: a search, filters and an order."""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, Self

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rankings.models import Category
from rankings.models.drive import Label
from rankings.queries.reviews.filters import (
    ALL_RATINGS,
    LONGEST_SEARCH,
    ListedCounts,
    ReviewFilter,
    Tone,
)
from rankings.queries.reviews.listing import Sort
from rankings.templating.formats import figure
from rankings.views.parameters import number_of, text_of

_TONES, _LABELS, _SORTS = Tone.values, Label.values, Sort.values


class Menu(NamedTuple):
    name: str
    label: str
    options: list[tuple[object, object]]
    chosen: object


class ReviewChoices(NamedTuple):
    wanted: ReviewFilter
    sort: str

    @classmethod
    def of(cls, request: HttpRequest, category: Category) -> Self:
        stars = number_of(request, "stars")
        wanted = ReviewFilter(
            rating=stars if stars in ALL_RATINGS else None,
            tone=_one_of(request, "stars", _TONES),
            relation=_one_of(request, "relation", category.relations),
            label=_one_of(request, "label", _LABELS),
            words=" ".join(text_of(request, "q")[:LONGEST_SEARCH].split()),
        )
        return cls(wanted, _one_of(request, "sort", _SORTS) or Sort.NEWEST)

    @property
    def parameters(self) -> dict[str, object]:
        """What `of` reads. A default is empty."""
        return {
            "q": self.wanted.words,
            "sort": self.sort != Sort.NEWEST and self.sort,
            "stars": self.wanted.rating or self.wanted.tone,
            "relation": self.wanted.relation,
            "label": self.wanted.label,
        }

    @property
    def are_narrowing(self) -> bool:
        return any(self.wanted)

    def menus(self, category: Category, counts: ListedCounts) -> list[Menu]:
        """Without one that has nothing to offer."""
        wanted = self.wanted
        named = [(each.key, each.label) for each in category.relations.values()]
        sort, stars, relation, label = _menus()
        relations = _counted(named, counts.relations, wanted.relation)
        labels = _counted(label.options[1:], counts.labels, wanted.label)
        menus = [
            sort._replace(chosen=self.sort),
            stars._replace(chosen=self.parameters["stars"]),
            relation._replace(options=relation.options + relations, chosen=wanted.relation),
            label._replace(options=label.options[:1] + labels, chosen=wanted.label),
        ]
        return [menu for menu in menus if len(menu.options) > 1]


@cache
def _menus() -> list[Menu]:
    """In the site's language, with every option that is not a category's own."""
    stars = [(n, ngettext("%s star", "%s stars", n) % n) for n in reversed(ALL_RATINGS)]
    menus: list[tuple[str, str, list[tuple[Any, Any]]]] = [
        ("sort", _("Order"), [*Sort.choices]),
        ("stars", _("Stars"), [("", _("All stars")), *Tone.choices, *stars]),
        ("relation", _("Written by"), [("", _("Anyone"))]),
        ("label", _("Label"), [("", _("Any label")), *Label.choices]),
    ]
    return [
        Menu(name, label, [(value, str(text)) for value, text in options], "")
        for name, label, options in menus
    ]


def _one_of(request: HttpRequest, name: str, values: Container[str]) -> str:
    return text if (text := text_of(request, name).lower()) in values else ""


def _counted(
    choices: Iterable[tuple[object, object]], counts: Mapping[Any, int], chosen: str
) -> list[tuple[object, object]]:
    return [
        (value, f"{label} ({figure(counts.get(value, 0))})")
        for value, label in choices
        if value in counts or value == chosen
    ]
