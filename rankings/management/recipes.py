"""A recipe's factors and conditions, as `set_list` takes them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from rankings.models import Category, Condition, Fact, Factor, Question
from rankings.models.recipe import REVIEWS
from rankings.tables.errors import BadValue, quoted
from rankings.tables.numbers import parse_certain, parse_number
from reviewsite.refusals import Refusal

NO_CONDITIONS = "none"
_MOST_NAMED = 30
_FACTOR = re.compile(r"(?P<source>[^=]+)=(?P<percent>[^:]+)(:\s*(?P<better>low|high)\s*)?", re.I)
_CONDITION = re.compile(r"(fact:)?(?P<slug>[^<>=]+)(?P<sign>>=|<=|=)(?P<value>.*\S.*)")

Found = TypeVar("Found")


def parse_factors(category: Category, texts: Iterable[str]) -> list[Factor]:
    sources: dict[str, Fact | Question | None] = {REVIEWS: None}
    sources |= {each.key: each for each in category.questions.all()}
    sources |= {each.key: each for each in category.facts.all()}
    factors = []
    for text in texts:
        where = f"--factor {quoted(text)}"
        if not (match := _FACTOR.fullmatch(text)):
            raise Refusal(f"{where}: write SOURCE=PERCENT, as in reviews=60 or fact:price=40:low.")
        source = _find(match["source"], sources, where, f"a factor that {category} has")
        factors.append(
            Factor(
                fact=source if isinstance(source, Fact) else None,
                question=source if isinstance(source, Question) else None,
                percent=_number(parse_number, match["percent"], where),
                low_is_better=(match["better"] or "").lower() == "low",
            )
        )
    return factors


def parse_conditions(category: Category, texts: Iterable[str]) -> list[Condition]:
    """One for each fact, however often it is named."""
    facts = {fact.slug: fact for fact in category.facts.all()}
    conditions: dict[Fact, Condition] = {}
    for text in texts:
        if text.strip().lower() in ("", NO_CONDITIONS):
            continue
        where = f"--require {quoted(text)}"
        if not (match := _CONDITION.fullmatch(text)):
            raise Refusal(
                f'{where}: write "SLUG>=N", "SLUG<=N" or "SLUG=VALUE". A shell needs the quotes.'
            )
        fact = _find(match["slug"], facts, where, f"a fact of {category}")
        condition = conditions.setdefault(fact, Condition(fact=fact))
        narrow = _narrow_number if fact.is_number else _add_choice
        narrow(condition, match["sign"], match["value"], where)
    return list(conditions.values())


def _narrow_number(condition: Condition, sign: str, text: str, where: str) -> None:
    fact, low, high = condition.fact, condition.minimum, condition.maximum
    if sign == "=":
        raise Refusal(f"{where}: {fact} is a number, so write {fact.slug}>=N or {fact.slug}<=N.")
    number = _number(partial(parse_certain, share=fact.format == Fact.Format.SHARE), text, where)
    if sign == ">=":
        condition.minimum = number if low is None else max(low, number)
    else:
        condition.maximum = number if high is None else min(high, number)


def _add_choice(condition: Condition, sign: str, text: str, where: str) -> None:
    fact = condition.fact
    if sign != "=":
        raise Refusal(f"{where}: {fact} is a choice, so write {fact.slug}=VALUE.")
    stored = fact.values.order_by("choice").values_list("choice", flat=True).distinct()
    choice = _find(text, {each: each for each in stored}, where, f"a value of {fact}")
    if choice not in condition.choices:
        condition.choices.append(choice)


def _find(text: str, known: Mapping[str, Found], where: str, what: str) -> Found:
    """As it is written, or else in another case."""
    text = " ".join(text.split())
    alike = (
        [text] if text in known else [name for name in known if name.casefold() == text.casefold()]
    )
    if len(alike) == 1:
        return known[alike[0]]
    names = ", ".join(map(quoted, [*known][:_MOST_NAMED])) + ", …" * (len(known) > _MOST_NAMED)
    hint = f"There are: {names}." if known else "There is none yet."
    raise Refusal(f"{where}: {quoted(text)} is not {what}. {hint}")


def _number(parse: Callable[[str], float], text: str, where: str) -> float:
    try:
        return parse(text.strip())
    except BadValue as error:
        raise Refusal(f"{where}: {error}") from None
