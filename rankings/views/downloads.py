"""Sends a table to the browser as a CSV file."""

from collections.abc import Iterable, Sequence
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from rankings.tables.writing import csv_chunks

# Without it, Excel reads UTF-8 as the computer's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"


def csv_download(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    return csv_file(filename, csv_chunks(header, rows))


def csv_file(filename: str, chunks: Iterable[str | bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        chain([BYTE_ORDER_MARK], chunks),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename) or ""},
    )
