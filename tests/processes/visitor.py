"""Someone who uses a running site over HTTP, through its own pages and forms."""

from html.parser import HTMLParser
from urllib.parse import urljoin

import requests
from django.test import Client

from tests.processes.running import PATIENCE


class Visitor:
    def __init__(self, url, user=None, *, certificate=True):
        """A `user` starts verified and signed in, which takes the thread attached to the site."""
        self.url, self.user, self.session = url, user, requests.Session()
        self.session.trust_env = False  # No proxy: the site is on this machine.
        self.session.verify = certificate
        if user:
            user.emailaddress_set.get_or_create(email=user.email, verified=True, primary=True)
            client = Client()
            client.force_login(user)
            self.session.cookies["sessionid"] = client.cookies["sessionid"].value

    def get(self, path, **options):
        return self.session.get(urljoin(self.url, path), timeout=PATIENCE, **options)

    def form(self, path, marker):
        """The page's first form with `marker` as a field or in its action, ready to `send`."""
        page = self.get(path)
        page.raise_for_status()
        for action, values in _FormReader.read(page.text):
            if marker in (address := urljoin(page.url, action)) or marker in values:
                return address, {name: value for name, value in values.items() if value is not None}
        raise LookupError(f"{page.url} has no form with {marker}:\n{page.text}")

    def send(self, form, *, files=None, follow=False, **values):
        return self.session.post(
            form[0],
            form[1] | values,
            files=files,
            headers={"Origin": self.url},
            allow_redirects=follow,
            timeout=PATIENCE,
        )

    def review_form(self, entity):
        return self.form(f"/reviews/write/{entity.pk}/", "rating")

    def review(self, entity, rating, **values):
        """Write or edit their review. The site confirms it with a redirect."""
        return self.send(self.review_form(entity), rating=rating, **values)

    def delete_review(self, entity):
        return self.send(self.form(f"/reviews/delete/{entity.pk}/", "delete"))

    def import_reviews(self, slug, text):
        """Upload a file, accept its columns and preview, and leave it to a worker."""
        upload = self.form("/staff/imports/", "file")
        page = self.send(upload, category=slug, files={"file": ("reviews.csv", text)}, follow=True)
        page = self.send(self.form(page.url, "column_0"), follow=True)
        self.send(self.form(page.url, "/load/")).raise_for_status()


class _FormReader(HTMLParser):
    """Each posting form's action, and what a browser would send of it. An unset field is None."""

    @classmethod
    def read(cls, html):
        reader = cls()
        reader.forms, reader.values, reader.select = [], {}, None
        reader.feed(html)
        return reader.forms

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.values = {}
            if given.get("method") == "post":
                self.forms.append((given.get("action") or "", self.values))
        elif tag == "select":
            self.select = given.get("name")
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = given.get("value")
        elif tag == "input" and "name" in given:
            is_sent = given.get("type") not in ("checkbox", "radio", "file") or "checked" in given
            self.values.setdefault(given["name"], None)
            if is_sent:
                self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")
