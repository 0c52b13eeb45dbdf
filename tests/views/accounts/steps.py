"""What a person does at the site's entrances."""

import re

from django.contrib import auth
from django.core import mail

from tests.factories import PASSWORD, run_jobs


def sign_up(client, **changes):
    form = {
        "display_name": "Robin",
        "email": "robin@example.com",
        "password1": PASSWORD,
        "birth_date": "1990-05-17",
    }
    return client.post("/accounts/signup/", form | changes)


def sign_in(client, email, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": email, "password": password}, **extra)


def is_signed_in(client):
    return "_auth_user_id" in client.session


def link_in_last_mail():
    run_jobs()
    return re.search(r"http://testserver(/accounts/\S+)", mail.outbox[-1].body)[1]


def finish_sign_up(client, page, **changes):
    """Send the form that asks someone from the provider for a name and a date of birth."""
    form = {"display_name": "Robin", "birth_date": "1990-05-17"}
    return client.post(page.wsgi_request.get_full_path(), form | changes)


def ask_for_link(client, email):
    client.post("/accounts/oidc/address/", {"email": email})
    return link_in_last_mail()


def signed_in_as(client):
    return auth.get_user(client)
