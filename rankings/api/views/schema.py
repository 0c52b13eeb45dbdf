from typing import Any

from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.settings import spectacular_settings
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.views.base import PublicEndpoint
from rankings.caching.results import cached


class Schema(PublicEndpoint):
    """JSON, or YAML with `?format=yaml`."""

    schema = None
    renderer_classes = (OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer)

    def get(self, request: Request) -> Response:
        return Response(generate_schema())


@cached()
def generate_schema() -> Any:
    return spectacular_settings.DEFAULT_GENERATOR_CLASS().get_schema(public=True)
