from argparse import ArgumentParser
from typing import Any

from rankings.analyses.advice import analyse_advice
from rankings.analyses.comparison import compare
from rankings.analyses.parts import Analysis
from rankings.forms.analysis import TopForm
from rankings.management.analysing import AnalysisCommand
from rankings.management.base import find_category
from rankings.queries.analysis.study import load_study


class Command(AnalysisCommand):
    help = "Estimate and back-test C, and recommend a value. `set_methodology` adopts one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--top", metavar="N", help="default: a tenth, from 3 to 100")
        super().add_arguments(parser)

    def build_analysis(self, options: dict[str, Any]) -> Analysis:
        settings = TopForm(options).given()
        study = load_study(find_category(options["category"]))
        return analyse_advice(study, compare(study, **settings))
