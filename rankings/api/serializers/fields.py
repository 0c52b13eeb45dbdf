"""Fields that several replies share."""

from functools import cached_property
from operator import attrgetter
from typing import Any

from django.urls import reverse
from rest_framework import serializers


class Link(serializers.URLField):
    """The full address of the named endpoint, whose arguments are these attributes."""

    def __init__(self, name: str, *attributes: str) -> None:
        super().__init__(source="*", read_only=True)
        self.name, self.attributes = name, attributes

    def to_representation(self, instance: Any) -> str:
        path = reverse(self.name, args=[attrgetter(name)(instance) for name in self.attributes])
        return str(self.context["request"].build_absolute_uri(path))


class IdLink(serializers.URLField):
    """The full address of a page that ends in an id. A whole list needs only one `reverse`."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(source="pk", read_only=True, **options)
        self.name = name

    @cached_property
    def _start(self) -> str:
        path = reverse(self.name, args=[1]).removesuffix("1/")
        return str(self.context["request"].build_absolute_uri(path))

    def to_representation(self, pk: Any) -> str:
        return f"{self._start}{pk}/"


class PageLink(serializers.URLField):
    def __init__(self) -> None:
        super().__init__(source="get_absolute_url", read_only=True, help_text="Its web page.")

    def to_representation(self, path: str) -> str:
        return str(self.context["request"].build_absolute_uri(path))
