"""What search engines are told."""

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from rankings.caching.results import cached
from rankings.models import Entity, FooterPage
from rankings.models.ranked_list import slugs_of
from rankings.queries.publishing.editions import editions_by_category, editions_by_list
from rankings.queries.publishing.regions import ranked_places
from rankings.queries.stamps import site_stamp
from rankings.views.parameters import origin, query_string

# Endless, or of no use to anyone who searches.
_NOT_FOR_ROBOTS = [
    "/accounts/",
    "/admin/",
    "/staff/",
    "/invited/",
    "/search/",
    "/compare/",
    "/*.csv$",
]


class Pages(Sitemap[str]):
    def items(self) -> list[str]:
        paths = [reverse(name) for name in ("home", "about", "guidelines", "privacy")]
        paths += [page.get_absolute_url() for page in FooterPage.objects.defer("text")]
        for editions in [*editions_by_category(), *editions_by_list()]:
            names = ["methodology"] if editions.ranked_list else ["methodology", "unreviewed"]
            paths += [reverse(name, args=slugs_of(editions.series)) for name in names]
            paths += [edition.get_absolute_url() for edition in editions.in_force]
        return paths

    def location(self, item: str) -> str:
        return item


class Regions(Pages):
    """Each ranking and list as it is shown first, in every region that it ranks something in."""

    limit = 2000

    def items(self) -> list[str]:
        return _regional_addresses()


@cached(depends_on=site_stamp)
def _regional_addresses() -> list[str]:
    addresses = []
    for editions in [*editions_by_category(), *editions_by_list()]:
        path, regions = editions.default.get_absolute_url(), ranked_places(editions.default).regions
        addresses += [path + query_string({"region": region}) for region in regions]
    return addresses


class Entities(Sitemap[Entity]):
    limit = 2000

    def items(self) -> QuerySet[Entity]:
        return Entity.objects.listed().only("search_name").order_by("pk")


SITEMAPS = {"pages": Pages, "regions": Regions, "reviews": Entities}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    closed = [f"Disallow: {path}" for path in _NOT_FOR_ROBOTS]
    sitemap = f"Sitemap: {origin(request)}{reverse('sitemap')}"
    lines = ["User-agent: *", *(["Disallow: /"] if settings.MEMBERS_ONLY else [*closed, sitemap])]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
