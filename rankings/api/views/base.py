"""The three audiences of an endpoint: anyone, a signed-in person, and staff."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from django.conf import settings
from django.db.models import QuerySet
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from rankings.api.paging import PageQuery, rows_after
from rankings.api.parsing import (
    BodySerializer,
    StrictSerializer,
    read_query,
    refuse_large_body,
    validated,
)
from rankings.models import ApiToken
from reviewsite.accounts.models import User


class WithAttributes:
    """An object, with more attributes for its serializer to read."""

    def __init__(self, base: object, **more: object) -> None:
        vars(self).update(more, _base=base)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)


class Endpoint(GenericAPIView[Any]):
    """The first line of a method's docstring, or else of the class's, is its title in the docs."""

    query_serializer: type[StrictSerializer] = StrictSerializer
    # For the schema: statuses beyond those that follow from its audience, address and method.
    also_answers: tuple[int, ...] = ()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        refuse_large_body(request)
        super().initial(request, *args, **kwargs)
        self.check_query()

    def check_query(self) -> None:
        self.query  # noqa: B018

    @cached_property
    def query(self) -> dict[str, Any]:
        return read_query(self.request, self.query_serializer)

    def queries_after(self, rows: QuerySet[Any], after: list[Any]) -> Iterable[QuerySet[Any]]:
        """What follows a cursor, as queries that are read in turn until a page is full."""
        return [rows_after(rows, after)]

    def body(self, serializer: type[BodySerializer]) -> dict[str, Any]:
        return validated(serializer(data=self.request.data, partial=self.request.method == "PATCH"))

    def reply(self, instance: object, *, created: bool = False) -> Response:
        return Response(self.get_serializer(instance).data, status=201 if created else 200)


class Listing(Endpoint, ListAPIView[Any]):
    query_serializer: type[StrictSerializer] = PageQuery


class PublicEndpoint(Endpoint):
    """Never looks at credentials, so no answer can hold anything that is private to the caller."""

    authentication_classes = ()
    permission_classes = ()


class SignedInEndpoint(Endpoint):
    @property
    def user(self) -> User:
        return cast(User, self.request.user)


class StaffEndpoint(SignedInEndpoint):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if not self.user.is_staff:
            raise PermissionDenied("This is for staff.")
        if self.user.lacks_required_second_factor:
            raise PermissionDenied("Staff need two-factor sign-in. Turn it on in your account.")
        if isinstance(token := request.auth, ApiToken):
            if not token.for_staff:
                raise PermissionDenied("This token was made without your staff permissions.")
            if settings.STAFF_NEED_SECOND_FACTOR and not token.made_with_second_factor:
                raise PermissionDenied(
                    "This token was made before you had two-factor sign-in. Make a new one."
                )

    def require(self, permission: str) -> None:
        if not self.user.has_perm(permission):
            raise PermissionDenied(f"You need the permission {permission}.")
