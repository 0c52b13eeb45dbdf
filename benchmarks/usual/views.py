"""Pages over the product's own tables, indexes, middleware and templates."""

from django.core.paginator import Paginator
from django.db.models import Count, F, Q, Sum
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.generic import DetailView, ListView
from rest_framework import pagination, permissions, serializers, viewsets

from rankings.models import Edition, Entity, Standing
from rankings.queries.reviews.answers import ANSWERS
from rankings.views.pages import Content, show


def framed(request, template, context):
    html = render_to_string(template, context, request)
    return show(request, Content(html, "Usual", "The usual way", request.path))


class RankingList(ListView):
    paginate_by = 50

    def get_queryset(self):
        editions = Edition.objects.published().select_related("category")
        self.edition = get_object_or_404(
            editions, category__slug=self.kwargs["slug"], year=self.kwargs["year"]
        )
        rows = self.edition.standings.annotate(overall_rank=F("rank"))
        return rows.select_related("entity").order_by("position")

    def render_to_response(self, context):
        edition, page = self.edition, context["page_obj"]
        for row in page:
            row.local_rank, row.filtered_values = None, []
        context |= {"edition": edition, "page": page, "rows": page, "ticks": (), "recent": []}
        context |= {"heading": "Usual", "filter_query": "", "compared_year": edition.year}
        context |= {"form": {"query": "", "place_query": ""}, "earlier": []}
        context |= {"path": edition.get_absolute_url()}
        context |= {"category": edition.category, "series": edition.category}
        return framed(self.request, "rankings/ranking.html", context)


class EntityDetail(DetailView):
    """It leaves out the product's ranks, history and neighbours."""

    queryset = Entity.objects.select_related("category")

    def render_to_response(self, context):
        reviews = self.object.reviews.visible()
        stars = {f"stars_{n}": Count("pk", filter=Q(rating=n)) for n in range(1, 6)}
        histogram = reviews.aggregate(count=Count("pk"), total=Sum("rating"), **stars)
        count, total = histogram.pop("count"), histogram.pop("total")
        live = self.object.category.editions.live().get()
        value = (live.prior_weight * live.prior_mean + total) / (live.prior_weight + count)
        published = Edition.objects.published()
        row = self.object.standings.filter(edition__in=published).latest("edition__year")
        listed = reviews.listed().select_related("user").prefetch_related(ANSWERS)
        pages = Paginator(listed.order_by("-written_at", "-pk"), 10)
        context |= {
            "lead": {"value": row.score, "reviews": row.reviews},
            "lead_edition": row.edition,
            "score": {"value": value, "reviews": count, "mean": total / count},
            "histogram": histogram,
            "page": pages.get_page(self.request.GET.get("page")),
        }
        return framed(self.request, "usual/entity.html", context)


class EntitySerializer(serializers.ModelSerializer):
    class Meta:
        model = Entity
        fields = ["id", "external_id", "name", "city", "region"]


class StandingSerializer(serializers.ModelSerializer):
    entity = EntitySerializer()

    class Meta:
        model = Standing
        fields = ["rank", "score", "low", "high", "mean", "reviews", "previous_rank", "entity"]


class Pages(pagination.PageNumberPagination):
    page_size = 50


class StandingViewSet(viewsets.ModelViewSet):
    serializer_class = StandingSerializer
    pagination_class = Pages
    permission_classes = [permissions.AllowAny]

    def get_queryset(self):
        edition = get_object_or_404(
            Edition.objects.published(),
            category__slug=self.kwargs["slug"],
            year=self.kwargs["year"],
        )
        return edition.standings.select_related("entity").order_by("position")
