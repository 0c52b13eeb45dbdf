"""Calling the API as a program would."""

from uuid import uuid4

from rest_framework.test import APIClient

from rankings.services.people.tokens import create_token

API = "/api/v1"


def token_for(user, **options):
    return create_token(user=user, name=uuid4().hex, days=30, **options)


def caller(user=None, **options):
    client = APIClient(enforce_csrf_checks=True)
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {token_for(user, **options)}")
    return client


def walk(client, address):
    """The rows of every page from this one on."""
    rows = []
    while address:
        page = client.get(address).json()
        rows += page["results"]
        address = page["next"]
    return rows


def problems(response):
    """The status, then each error's field and code. It must have the one shape."""
    body = response.json()
    assert list(body) == ["errors"]
    for error in body["errors"]:
        assert list(error) == ["field", "code", "message"]
        assert error["message"]
    return response.status_code, *((error["field"], error["code"]) for error in body["errors"])
