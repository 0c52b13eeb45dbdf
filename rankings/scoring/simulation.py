"""How quickly a score nears the plain mean, as reviews arrive one by one."""

from dataclasses import dataclass

import numpy as np

from rankings.scoring.score import bayesian_average
from rankings.scoring.stars import Floats

_EDGE = 1e-12  # The band's edges are outside it, whichever way floating-point error falls.
_RATINGS_A_BATCH = 32_000  # Few enough to stay in the processor's cache.


@dataclass(frozen=True)
class Experiment:
    """The defaults are those of Niche's article."""

    prior_weight: float = 10
    prior_mean: float = 3.5
    mean: float = 4.5
    sd: float = 0.5
    epsilon: float = 0.25
    reviews: int = 500
    trials: int = 1000
    draws: str = "normal"  # Or "stars": rounded, and cut to 1 to 5.
    seed: int = 1

    @property
    def counts(self) -> Floats:
        return np.arange(1.0, self.reviews + 1)

    def scores(self, totals: Floats) -> Floats:
        """After each review, from the running totals of the ratings."""
        return bayesian_average(
            totals, self.counts, prior_weight=self.prior_weight, prior_mean=self.prior_mean
        )


@dataclass(frozen=True)
class Simulation:
    # Means over the trials, after 1, 2, … reviews.
    score: Floats
    plain_mean: Floats
    distance: Floats
    share_in_band: Floats
    # For each trial, a number of reviews; infinity is never.
    first_entry: Floats
    settled: Floats

    @property
    def share_left_band(self) -> float:
        return float((self.settled > self.first_entry).mean())


def simulate(experiment: Experiment) -> Simulation:
    """The band is each trial's final plain mean ± ε."""
    generator = np.random.default_rng(experiment.seed)
    reviews, trials = experiment.reviews, experiment.trials
    total, distance, in_band = np.zeros((3, reviews))
    first_entry, settled = np.empty((2, trials))
    batch = max(_RATINGS_A_BATCH // reviews, 1)
    for start in range(0, trials, batch):
        rows = slice(start, min(start + batch, trials))
        totals = _draw(experiment, generator, rows.stop - start).cumsum(axis=1)
        distances = np.abs(experiment.scores(totals) - totals[:, -1:] / reviews)
        inside = distances < experiment.epsilon - _EDGE

        total += totals.sum(axis=0)
        distance += distances.sum(axis=0)
        in_band += inside.sum(axis=0)
        first_entry[rows] = np.where(inside.any(axis=1), inside.argmax(axis=1) + 1, np.inf)
        last_stay = np.where(inside.all(axis=1), reviews, inside[:, ::-1].argmin(axis=1))
        settled[rows] = np.where(last_stay, reviews - last_stay + 1, np.inf)
    return Simulation(
        score=experiment.scores(total / trials),  # The score is linear in the total.
        plain_mean=total / trials / experiment.counts,
        distance=distance / trials,
        share_in_band=in_band / trials,
        first_entry=first_entry,
        settled=settled,
    )


def reviews_needed(per_trial: Floats, share: float = 0.5) -> int | None:
    """The number of reviews by which `share` of the trials got there; None if too few ever did."""
    needed = np.quantile(per_trial, share, method="inverted_cdf")
    return int(needed) if np.isfinite(needed) else None


def _draw(experiment: Experiment, generator: np.random.Generator, trials: int) -> Floats:
    ratings = generator.normal(experiment.mean, experiment.sd, (trials, experiment.reviews))
    return np.floor(ratings + 0.5).clip(1, 5) if experiment.draws == "stars" else ratings
