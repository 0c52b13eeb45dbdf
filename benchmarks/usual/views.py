"""Generic views over the product's own tables and indexes. They read stored ranks, but no tally."""

import csv
from collections import defaultdict

from django.core.cache import caches
from django.core.paginator import Paginator
from django.db.models import Count, F, Prefetch, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.generic import DetailView, ListView, TemplateView

from rankings.models import Answer, Edition, Entity, FactValue, ListStanding, Review, Standing

_STARS = range(5, 0, -1)
_IN_FORCE = ["published", "live"]


def find_edition(slug, year=None):
    editions = Edition.objects.filter(category__slug=slug, ranked_list=None)
    editions = editions.select_related("category")
    if year == "live":
        return get_object_or_404(editions.live())
    published = editions.published()
    return get_object_or_404(published, year=year) if year else published.latest("year")


def _bayesian(weight, mean, ratings):
    return (weight * mean + ratings["total"]) / (weight + ratings["count"])


def _describe(entities):
    """Give each its score of today, histogram, question scores, ranks, grades and facts."""
    by_id, live = {}, entities[0].category.editions.live().get()
    for entity in entities:
        entity.history, entity.questions, entity.grades = [], [], {}
        entity.facts = defaultdict(list)
        by_id[entity.pk] = entity
    sums = {"count": Count("rating"), "total": Sum("rating")}
    stars = {f"stars_{n}": Count("rating", filter=Q(rating=n)) for n in _STARS}
    reviews = Review.objects.visible().filter(entity__in=entities)
    for row in reviews.values("entity").annotate(**sums, **stars):
        entity = by_id[row["entity"]]
        entity.score = _bayesian(live.prior_weight, live.prior_mean, row)
        entity.review_count = row["count"]
        entity.histogram = [(n, row[f"stars_{n}"]) for n in _STARS]
    answers = Answer.objects.filter(review__entity__in=entities, review__status="visible")
    answers = answers.values("review__entity", "question", "question__label").annotate(**sums)
    for row in answers.order_by("question_id"):
        prior = live.question_priors[str(row["question"])]
        row["score"] = _bayesian(prior["weight"], prior["mean"], row)
        by_id[row["review__entity"]].questions.append(row)
    in_force = {"entity__in": entities, "edition__status__in": _IN_FORCE}
    standings = Standing.objects.filter(**in_force).annotate(year=F("edition__year"))
    for row in standings.order_by("-year"):
        by_id[row.entity_id].history.append(row)
    grades = ListStanding.objects.filter(entity__in=entities, edition__status="published")
    for row in grades.annotate(name=F("edition__ranked_list__name")).order_by("edition__year"):
        by_id[row.entity_id].grades[row.name] = row
    values = FactValue.objects.filter(entity__in=entities).order_by("fact_id", "-year")
    for row in values.values("entity", "fact__label", "year", "number"):
        by_id[row["entity"]].facts[row["fact__label"]].append(row)
    for entity in entities:
        entity.facts = dict(entity.facts)


class Home(TemplateView):
    template_name = "usual/home.html"

    def get_context_data(self):
        published = Edition.objects.published().select_related("category", "ranked_list")
        latest = {
            (each.category_id, each.ranked_list_id): each for each in published.order_by("year")
        }
        boards = [
            (edition, edition.rows.select_related("entity").order_by("position")[:5])
            for edition in latest.values()
        ]
        recent = Review.objects.visible().filter(text__gt="").select_related("entity")
        return {"boards": boards, "recent": recent.order_by("-written_at")[:6]}


class Ranking(ListView):
    template_name = "usual/ranking.html"
    paginate_by = 50

    def get_queryset(self):
        self.edition = find_edition(**self.kwargs)
        rows = self.edition.standings.select_related("entity").order_by("position")
        if region := self.request.GET.get("region"):
            rows = rows.filter(entity__region=region)
        return rows

    def get_context_data(self):
        category = self.edition.category
        regions = category.entities.values_list("region", flat=True).order_by("region").distinct()
        return super().get_context_data(
            edition=self.edition,
            years=category.editions.published().order_by("-year").values_list("year", flat=True),
            regions=caches["usual"].get_or_set(
                f"regions-{category.pk}", lambda: list(regions), 3600
            ),
        )


class EntityDetail(DetailView):
    template_name = "usual/entity.html"
    queryset = Entity.objects.select_related("category")

    def get_context_data(self, **context):
        entity = self.object
        _describe([entity])
        answers = Prefetch("answers", Answer.objects.select_related("question"))
        reviews = entity.reviews.visible().listed().select_related("user").prefetch_related(answers)
        pages = Paginator(reviews.order_by("-written_at", "-pk"), 10)
        user = self.request.user
        return super().get_context_data(
            page_obj=pages.get_page(self.request.GET.get("page")),
            own=user.is_authenticated and entity.reviews.filter(user=user).first(),
        )


class Search(ListView):
    template_name = "usual/search.html"
    paginate_by = 20

    def get_queryset(self):
        query = self.request.GET.get("q", "")
        return Entity.objects.filter(Q(name__icontains=query) | Q(city__icontains=query)).order_by(
            "name", "pk"
        )

    def get_context_data(self):
        context = super().get_context_data()
        entities = list(context["object_list"])
        live = Standing.objects.filter(entity__in=entities, edition__status="live")
        standings = {row.entity_id: row for row in live}
        return context | {"results": [(each, standings.get(each.pk)) for each in entities]}


class Compare(TemplateView):
    template_name = "usual/compare.html"

    def get_context_data(self):
        ids = [int(pk) for pk in self.request.GET.getlist("id")[:4]]
        found = Entity.objects.select_related("category").in_bulk(ids)
        entities = [found[pk] for pk in ids]
        _describe(entities)
        return {"entities": entities}


def download(request, slug, year):
    """The columns of the product's file."""
    edition = find_edition(slug, year)
    names = ["prior_weight", "prior_mean", "variance", "supported_weight"]
    constants = {name: getattr(edition, name) for name in names} | {
        "half_life": edition.methodology.half_life,
        "year": edition.year,
        "revision": edition.revision,
        "previous_revision": edition.previous and edition.previous.revision,
    }
    first = ["rank", "entity__external_id", "entity__name", "score", "low", "high", "reviews"]
    more = ["previous_rank", "total", "squares"]
    more += ["weighted_reviews", "weighted_total", "weighted_squares"]
    response = HttpResponse(content_type="text/csv")
    writer = csv.writer(response)
    header = ["rank", "entity_id", "entity", "score", "low", "high", "mean", "reviews"]
    writer.writerow([*header, *more, *constants])
    rows = edition.standings.order_by("position").values_list(*first, *more)
    for rank, id_, name, score, low, high, reviews, previous, total, *rest in rows.iterator(5000):
        numbers = (f"{number:.9f}" for number in (score, low, high, total / reviews))
        writer.writerow(
            [rank, id_, name, *numbers, reviews, previous, total, *rest, *constants.values()]
        )
    return response
