"""Every address of the site, tried as each kind of person."""

import re
from urllib.parse import urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve

from tests.access import world
from tests.access.rules import ANYONE, RULES

_SIGN_IN_PAGES = ("/accounts/login/", "/admin/login/")
# The only answers that a cache may keep for someone who is signed in.
_SAME_FOR_EVERYONE = ("/theme.css", "/logo.png", "/api/v1/rankings/")
_RANKING_FILE = re.compile(r"/rankings/.+/download\.csv")  # So is this, which has an ETag.
_FOR_OTHER_SITES = ("/embed/", "/badge.svg")  # These may also be kept for a minute.


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def test_every_address_has_a_rule():
    stated = {resolve(urlsplit(re.sub(r"{\w+}", "1", address)).path).route for address in RULES}
    unstated = set(routes(get_resolver().url_patterns)) - stated
    assert not unstated, "Say in tests/access/rules.py who may use these."


def ask(client, method, address):
    """The answer and its text. Whatever the request changed is undone."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        response = client.generic(method, address)
        body = response.getvalue()
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response, body.decode(errors="replace")


def is_refusal(response):
    leads_to = urlsplit(response.get("Location", "")).path
    return response.status_code in (401, 403, 404) or leads_to in _SIGN_IN_PAGES


def answers(client, person, address, rule):
    """Each method with whether it is allowed, its answer and the answer's text."""
    readers, writers = rule if isinstance(rule, tuple) else (rule, rule)
    read, text = ask(client, "GET", address)
    yield "GET", person in readers, read, text
    if person not in writers:
        is_api = address.startswith("/api/")
        for method in ("POST", "PUT", "PATCH", "DELETE") if is_api else ("POST",):
            yield method, False, *ask(client, method, address)
    elif read.status_code == 405 or readers != writers:
        yield "POST", True, *ask(client, "POST", address)


def is_kept_too_long(person, address, response):
    policy = set(response.get("Cache-Control", "").split(", "))
    if address.endswith(_FOR_OTHER_SITES) and not response.cookies:
        return "max-age=60" not in policy
    is_shared = address.startswith(_SAME_FOR_EVERYONE) or _RANKING_FILE.fullmatch(address)
    if response.cookies or (person != "stranger" and not is_shared):
        return not policy >= {"private", "no-store"}
    return not policy & {"no-cache", "max-age=0"}


def refusals_to_be_framed(response):
    policy = response.get("Content-Security-Policy", "").split("; ")
    ancestors = [directive for directive in policy if directive.startswith("frame-ancestors")]
    return [*ancestors, *filter(None, [response.get("X-Frame-Options")])]


def faults(client, person, address, rule):
    for method, is_allowed, response, text in answers(client, person, address, rule):
        if response.status_code >= 500:
            yield f"{method} {address} fails"
        elif response.status_code != 405 and is_refusal(response) == is_allowed:
            yield f"{method} {address} {'refuses' if is_allowed else 'admits'} them: {response}"
        if is_kept_too_long(person, address, response):
            yield f"{method} {address} has Cache-Control: {response.get('Cache-Control')}"
        refusals = [] if address.endswith("/embed/") else ["frame-ancestors 'none'", "DENY"]
        if refusals_to_be_framed(response) != refusals:
            yield f"{method} {address} has, against framing: {refusals_to_be_framed(response)}"
        for secret, insiders in world.SECRETS.items():
            if secret.lower() in text.lower() and person not in insiders:
                yield f"{method} {address} shows them {secret!r}"


@pytest.mark.parametrize("person", sorted(ANYONE))
def test_each_address_keeps_its_rule_and_the_secrets(person, colleges):
    people, ids = world.build(colleges)
    client = Client(raise_request_exception=False)
    if people[person]:
        client.force_login(people[person])
    found = [
        fault
        for address, rule in RULES.items()
        for fault in faults(client, person, address.format(**ids), rule)
    ]
    assert not found, "\n".join(found)
