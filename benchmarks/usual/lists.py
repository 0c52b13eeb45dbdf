"""Publishing a list: ORM reads, pandas and `bulk_create`."""

import pandas as pd
from django.db import transaction
from scipy.special import ndtri

from benchmarks.usual.models import ListRank
from rankings.models import FactValue
from rankings.scoring.lists import GRADES


@transaction.atomic
def publish_list(recipe, year):
    factors = {factor.fact_id: factor for factor in recipe.factors.all()}
    years = (year - 5 - recipe.years_averaged + 1, year)
    columns = ["entity", "fact", "year", "number"]
    read = FactValue.objects.filter(fact__in=factors, year__range=years).values_list(*columns)
    rows = pd.DataFrame.from_records(read.iterator(10_000), columns=columns)
    latest = rows.groupby(["entity", "fact"])["year"].transform("max")
    rows = rows[(latest >= year - 5) & (rows["year"] > latest - recipe.years_averaged)]
    values = rows.groupby(["entity", "fact"])["number"].mean().unstack().round(9)

    percents = pd.Series({pk: factor.percent for pk, factor in factors.items()})
    signs = pd.Series({pk: -1 if factor.low_is_better else 1 for pk, factor in factors.items()})
    values = values[(values.notna() * percents).sum(axis=1) >= 50]
    points = ndtri((values.rank() - 0.5) / values.count()).fillna(0) * signs * percents / 10
    scores = 50 + points.sum(axis=1)
    ranks = _ranks(scores)
    tried = [_ranks(scores + change * points[pk]) for pk in factors for change in (-0.25, 0.25)]
    tried = pd.concat([ranks, *tried], axis=1)
    places = (ranks.rank() - 0.5) / len(ranks)
    grades = pd.cut(places, [0, *GRADES.values()], labels=list(GRADES), right=False)

    table = pd.DataFrame({"rank": ranks, "score": scores, "grade": grades})
    table["best_rank"], table["worst_rank"] = tried.min(axis=1), tried.max(axis=1)
    table["values"] = values.astype(object).where(values.notna(), None).to_numpy().tolist()
    table["points"] = points.to_numpy().tolist()
    previous = dict(ListRank.objects.filter(year=year - 1).values_list("entity", "rank"))
    ListRank.objects.bulk_create(
        (
            ListRank(entity_id=pk, year=year, previous_rank=previous.get(pk), **row)
            for pk, row in table.to_dict("index").items()
        ),
        batch_size=2000,
    )


def _ranks(scores):
    return scores.round(9).rank(method="min", ascending=False).astype(int)
