import html

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rankings.models import Import
from tests.factories import run_jobs


class Pages:
    def __init__(self, client):
        self.client = client

    def upload(self, content, kind):
        file = SimpleUploadedFile("survey.csv", content)
        data = {"category": "colleges", "kind": kind, "file": file}
        return self.client.post("/staff/imports/", data, follow=True)

    def preview(self, content, kind="reviews", **settings):
        """Upload it, and accept the columns that the form proposes."""
        form = self.upload(content.encode(), kind).context["form"]
        proposed = {field.name: field.value() for field in form if field.value()}
        return self.post("columns", **proposed | settings)

    def post(self, step, **data):
        page = self.client.post(f"{self._address()}{step}/", data, follow=True)
        return html.unescape(page.text)

    def load(self):
        self.post("load")
        run_jobs()
        return html.unescape(self.client.get(self._address()).text)

    def bad_rows(self):
        download = self.client.get(f"{self._address()}bad-rows.csv")
        return download.getvalue().decode("utf-8-sig") if download.streaming else ""

    def _address(self):
        return Import.objects.latest("pk").get_absolute_url()


@pytest.fixture
def pages(admin_client, colleges):
    return Pages(admin_client)
