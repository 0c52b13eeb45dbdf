"""Answers that a browser saves as a file, for pages and the admin alike."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from django.http import JsonResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from rankings.tables.writing import csv_chunks

# Without it, Excel reads UTF-8 as the computer's legacy encoding.
BYTE_ORDER_MARK = "\ufeff"


def csv_download(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        chain([BYTE_ORDER_MARK], csv_chunks(header, rows)),
        content_type="text/csv; charset=utf-8",
        headers=_attachment(filename),
    )


def json_download(filename: str, data: dict[str, Any]) -> JsonResponse:
    readable = {"indent": 2, "ensure_ascii": False}
    return JsonResponse(data, json_dumps_params=readable, headers=_attachment(filename))


def _attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}
