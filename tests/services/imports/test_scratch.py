"""A process may be killed at any moment, so no copy of an upload may ever have a name."""

import tempfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rankings.models import Import, Review
from rankings.tables.table import Table
from tests.factories import run_jobs

WORKBOOK = Path(__file__).parents[2] / "tables/files/two-years.xlsx"


@pytest.mark.parametrize(
    "content", [b"x,entity,rating\n,Elm,5\n", WORKBOOK.read_bytes()], ids=["csv", "workbook"]
)
def test_the_temporary_folder_is_empty_while_an_upload_is_read(
    admin_client, colleges, content, settings, monkeypatch, tmp_path
):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    seen, columns = [], Table.columns.fget

    def look(table):
        seen.append(list(tmp_path.iterdir()))
        return columns(table)

    monkeypatch.setattr(Table, "columns", property(look))
    data = {"category": "colleges", "kind": "reviews", "file": SimpleUploadedFile("a", content)}
    form = admin_client.post("/staff/imports/", data, follow=True).context["form"]
    address = Import.objects.get().get_absolute_url()
    admin_client.post(f"{address}columns/", {f.name: f.value() for f in form if f.value()})
    admin_client.post(f"{address}load/", {"skip_invalid": ""})
    run_jobs()
    assert Review.objects.exists()
    assert len(seen) >= 3
    assert not any(seen)
