"""The API's front door, its docs, and the answer to an address that it does not have."""

from typing import Any, NoReturn

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve
from django.views.decorators.http import require_safe
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.errors import Moved
from rankings.api.serializers.site import IndexSerializer
from rankings.api.views.base import PublicEndpoint
from rankings.api.views.schema import generate_schema
from rankings.models import Entity


class Index(PublicEndpoint):
    serializer_class = IndexSerializer

    def get(self, request: Request) -> Response:
        """List the addresses to start from."""
        return self.reply({})


class Unknown(PublicEndpoint):
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> NoReturn:
        if resolve(request.path_info.removesuffix("/") + "/").url_name != "api-unknown":
            path = request._request.get_full_path(force_append_slash=True)
            raise Moved("Addresses end in a slash.", request.build_absolute_uri(path))
        raise NotFound("The API has no such address. /api/v1/docs/ lists them.")


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    open_to_reviews = Entity.objects.listed().filter(locked=False, closed_since=None)
    context = {
        "entity": open_to_reviews.select_related("category").first(),
        "paths": generate_schema()["paths"],
        "site_address": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "api/docs.html", context)
