from argparse import ArgumentParser
from typing import Any

from rankings.analyses.advice import report_advice
from rankings.analyses.comparison import compare
from rankings.analyses.parts import Report
from rankings.forms.analysis import TopForm
from rankings.management.base import find_category
from rankings.management.reporting import ReportCommand
from rankings.queries.analysis.study import load_study


class Command(ReportCommand):
    help = "Estimate and back-test C, and recommend a value. `set_methodology` adopts one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--top", metavar="N", help="default: a tenth, from 3 to 100")
        super().add_arguments(parser)

    def build_report(self, options: dict[str, Any]) -> Report:
        settings = TopForm(options).given()
        study = load_study(find_category(options["category"]))
        return report_advice(study, compare(study, **settings))
