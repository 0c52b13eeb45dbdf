"""What a table was worked out with, as columns, so that a download says it without its page."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone
from django.utils.text import capfirst

from rankings.models import Entity
from rankings.scoring.comparison import Comparison
from rankings.scoring.ranking import Rules
from rankings.scoring.simulation import Experiment

SYMBOLS = {"prior_weight": "C", "prior_mean": "m", "sd": "sd"}


def settings_over_years(comparison: Comparison) -> dict[str, Any]:
    return settings_of_rules(comparison.values.rules, comparison.top)


def settings_of_rules(rules: Rules, top: int) -> dict[str, Any]:
    return {
        "C": rules.prior_weight,
        "m": rules.prior_mean or "average",
        "T": rules.threshold,
        "Half-life": rules.half_life,
        "Top N": top,
        "Worked out on": timezone.localdate().isoformat(),
    }


def settings_in_year(comparison: Comparison) -> dict[str, Any]:
    snapshot = comparison.snapshot
    mean = snapshot.prior_mean(comparison.values.rules)
    return {"Year": snapshot.year} | settings_over_years(comparison) | {"m": mean}


def entity_columns(entity: Entity) -> dict[str, Any]:
    """For a table that is all about one entity."""
    return {"Id": entity.external_id, capfirst(entity.category.singular): entity.name}


def settings_of_other_methods(comparison: Comparison) -> dict[str, Any]:
    """For a table that has all seven methods."""
    values = comparison.values
    return {"Percentile of C": values.percentile, "Half-life of decay": values.half_life}


def settings_of_change(current: Comparison, proposed: Comparison) -> dict[str, Any]:
    new = settings_in_year(proposed)
    return settings_in_year(current) | {
        f"New {name}": new[name] for name in ("C", "m", "T", "Half-life")
    }


def settings_of_experiment(experiment: Experiment, *left_out: str) -> dict[str, Any]:
    values = asdict(experiment).items()
    return {
        SYMBOLS.get(name, name.capitalize()): value
        for name, value in values
        if name not in left_out
    }
