from argparse import ArgumentParser
from typing import Any

from rankings.analyses.comparison import analyse_comparison, compare
from rankings.analyses.parts import Analysis
from rankings.forms.analysis import ComparisonForm
from rankings.management.analysing import AnalysisCommand
from rankings.management.base import find_category
from rankings.queries.analysis.study import load_study


class Command(AnalysisCommand):
    help = "Compare the threshold method with the Bayesian one. Nothing is changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--category", required=True, metavar="SLUG")
        parser.add_argument("--year", help="default: the live ranking")
        parser.add_argument("--prior-weight", metavar="C", help="default: that year's")
        parser.add_argument("--prior-mean", metavar="M|average", help="default: that year's")
        parser.add_argument("--threshold", metavar="T", help="default: that year's")
        parser.add_argument("--top", metavar="N", help="default: a tenth, from 3 to 100")
        super().add_arguments(parser)

    def build_analysis(self, options: dict[str, Any]) -> Analysis:
        category = find_category(options["category"])
        settings = ComparisonForm(options, category.calendar).given()
        study = load_study(category)
        return analyse_comparison(study, compare(study, **settings))
