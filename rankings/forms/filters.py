"""Filters by fact, as an address writes them: `fact.SLUG=VALUE`, `fact.SLUG.min=N` and `.max=N`."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from rankings.models import Condition, Fact
from rankings.queries.catalogue.filters import choices_of
from rankings.tables.errors import BadValue, quoted
from rankings.tables.numbers import PERCENT, parse_number, read_number
from reviewsite.refusals import Refusal

PREFIX = "fact."
MOST_VALUES = 50  # In one address.
_MOST_SLUGS_NAMED = 30
_LONGEST_TEXT = 200  # That of a choice. No slug or number is as long.

Given = tuple[tuple[str, str], ...]  # Each parameter's name and value. A name can repeat.


def fact_parameters(query: Iterable[tuple[str, Sequence[str]]]) -> Given:
    """Those of a query's `lists()` that filter by a fact. An empty one is no filter."""
    return tuple(
        (name[:_LONGEST_TEXT], value.strip()[:_LONGEST_TEXT])
        for name, values in query
        if name.startswith(PREFIX)
        for value in values
        if value.strip()
    )


def read_conditions(
    facts: Iterable[Fact], given: Given, *, shares_in_percent: bool = False
) -> tuple[Condition, ...]:
    """One for each fact that is named, in the facts' order. A `Refusal` names the parameter.

    A share is written as it is stored, 0.8, or as 80%. With `shares_in_percent`, 80 is 80% too.
    """
    if not given:
        return ()
    if len(given) > MOST_VALUES:
        raise Refusal(_("Use up to %(most)s filters at once.") % {"most": MOST_VALUES})
    conditions = {fact.slug: Condition(fact=fact) for fact in facts}
    for name, text in given:
        slug, dot, end = name.removeprefix(PREFIX).partition(".")
        if slug not in conditions:
            raise Refusal(_no_such_fact(slug, list(conditions)), field=name)
        condition = conditions[slug]
        try:
            if condition.fact.is_number:
                _narrow(condition, dot + end, _number(text, condition.fact, shares_in_percent))
            else:
                _choose(condition, dot + end, text)
        except BadValue as error:
            raise Refusal(f"{condition.fact.label}: {error}", field=name) from None
    return tuple(each for each in conditions.values() if any(written(each)))


def written(condition: Condition) -> Iterator[tuple[str, str]]:
    """The parameters that `read_conditions` reads as this condition."""
    name = f"{PREFIX}{condition.fact.slug}"
    yield from ((name, choice) for choice in condition.choices)
    for end, number in (("min", condition.minimum), ("max", condition.maximum)):
        if number is not None:
            yield f"{name}.{end}", repr(number).removesuffix(".0")


def _no_such_fact(slug: str, slugs: list[str]) -> str:
    message = _("There is no fact called %(name)s to filter by.") % {"name": quoted(slug)}
    if not 0 < len(slugs) <= _MOST_SLUGS_NAMED:
        return message
    return f"{message} " + _("Use one of: %(names)s.") % {"names": ", ".join(slugs)}


def _number(text: str, fact: Fact, shares_in_percent: bool) -> float:
    is_share = fact.format == Fact.Format.SHARE
    written_as = read_number(text)
    if is_share and shares_in_percent and written_as and not written_as.unit:
        text += PERCENT
    return parse_number(text, share=is_share)


def _narrow(condition: Condition, end: str, number: float) -> None:
    """Without an end, the value must equal the number."""
    if end not in ("", ".min", ".max"):
        raise BadValue(_("%(end)s is neither .min nor .max.") % {"end": quoted(end)})
    low, high = condition.minimum, condition.maximum
    if end != ".max":
        condition.minimum = low = number if low is None else max(low, number)
    if end != ".min":
        condition.maximum = high = number if high is None else min(high, number)
    if low is not None and high is not None and low > high:
        raise BadValue(
            _("The lowest value is above the highest, so nothing could match.")
            if end
            else _("A number takes one value, or a range with .min and .max.")
        )


def _choose(condition: Condition, end: str, text: str) -> None:
    if end:
        raise BadValue(
            _("It is a choice, so it has no range. Name a value, as in %(name)s=VALUE.")
            % {"name": f"{PREFIX}{condition.fact.slug}"}
        )
    stored = choices_of(condition.fact)
    if text not in stored:
        text = next((each for each in stored if each.casefold() == text.casefold()), text)
    if text not in condition.choices:
        condition.choices.append(text)
