"""What a file gives of a fact, so that staff can see whether it was read rightly."""

from rankings.models import Fact
from rankings.services.imports.report import FactReport
from rankings.wording.facts import fact_value


def values_in_brief(report: FactReport) -> str:
    """Such as "$9,100 to $12,000", or the commonest choices."""
    fact = Fact(format=report["format"], currency=report["currency"])
    ends = dict.fromkeys(fact_value(end, fact) for end in report["ends"])
    return " to ".join(ends) or report["choices"] or "no values"
