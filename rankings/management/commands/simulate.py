from argparse import ArgumentParser
from typing import Any

from rankings.analyses.parts import Analysis
from rankings.analyses.simulation import analyse_trials
from rankings.forms.simulation import MOST_RATINGS, ExperimentForm
from rankings.management.analysing import AnalysisCommand
from rankings.scoring.simulation import Experiment

_OPTIONS = {
    "prior_weight": "C, above 0",
    "prior_mean": "m, from 0 to 5",
    "mean": "the mean that ratings are drawn around, from 1 to 5",
    "sd": "their standard deviation, from 0 to 5",
    "epsilon": "the band is the final plain mean, plus or minus this",
    "reviews": "in each trial",
    "trials": f"reviews times trials may be up to {MOST_RATINGS:,}",
    "draws": "normal, or stars for whole ratings from 1 to 5",
    "seed": "the same seed gives the same result",
}


class Command(AnalysisCommand):
    help = "Simulate how many reviews it takes for a score to come near the plain mean."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, meaning in _OPTIONS.items():
            default = getattr(Experiment, name)
            parser.add_argument(
                f"--{name.replace('_', '-')}", help=f"{meaning} (default {default})"
            )
        super().add_arguments(parser)

    def prepare_database(self) -> None:
        """It uses none."""

    def build_analysis(self, options: dict[str, Any]) -> Analysis:
        return analyse_trials(Experiment(**ExperimentForm(options).given()))
