"""A visitor's own weights for a list's factors, as in an address: `weight.fact.cost=40`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rankings.models import Factor
from rankings.tables.errors import BadValue, quoted
from rankings.tables.numbers import parse_number

PREFIX = "weight."


@dataclass(frozen=True)
class OwnWeight:
    factor: Factor
    name: str  # The parameter's.
    text: str  # For its box.
    number: float = 0
    error: str = ""


@dataclass(frozen=True)
class OwnWeights:
    weights: list[OwnWeight]  # One for each factor.
    unknown: list[str]  # Names that fit no factor. Another year's recipe may have them.
    parameters: dict[str, str]  # Those that were given and fit one.

    @property
    def errors(self) -> list[str]:
        errors = [f"{each.factor.label}: {each.error}" for each in self.weights if each.error]
        if errors or any(each.number for each in self.weights):
            return errors
        return [_("Every weight is 0. Give at least one factor a weight above 0.")]

    @property
    def percents(self) -> list[float]:
        """The weights, scaled to add up to 100. While there are errors, the recipe's own."""
        if self.errors:
            return [each.factor.percent for each in self.weights]
        total = sum(each.number for each in self.weights)
        return [each.number / total * 100 for each in self.weights]


def read_weights(factors: Sequence[Factor], given: Mapping[str, str]) -> OwnWeights:
    """A factor that is not named keeps its percentage, and an empty box is 0."""
    names = {PREFIX + factor.key.replace(":", "."): factor for factor in factors}
    weights = [_read(factor, name, given.get(name)) for name, factor in names.items()]
    return OwnWeights(
        weights,
        unknown=[name.removeprefix(PREFIX) for name in given if name not in names],
        parameters={each.name: each.text for each in weights if each.name in given},
    )


def _read(factor: Factor, name: str, text: str | None) -> OwnWeight:
    try:
        number = factor.percent if text is None else parse_number(text or "0")
    except BadValue as error:
        return OwnWeight(factor, name, text or "", error=str(error))
    if number < 0:
        reason = _("%(weight)s is below 0. To leave a factor out, give it 0.")
        return OwnWeight(factor, name, f"{number:g}", error=reason % {"weight": quoted(str(text))})
    return OwnWeight(factor, name, repr(float(number)).removesuffix(".0"), number)
