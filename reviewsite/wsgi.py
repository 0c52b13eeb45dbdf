"""The application that a web server runs."""

import os
import re
from typing import Any

from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application

_ENCODINGS = re.compile(r";\s*+(charset|[^;=]*\*)\s*=[^;]*", re.IGNORECASE)


class _Utf8Request(WSGIRequest):
    """The site reads UTF-8 alone. Django fails on some other encodings, before any middleware."""

    def __init__(self, environ: dict[str, Any]) -> None:
        environ["CONTENT_TYPE"] = _ENCODINGS.sub("", environ.get("CONTENT_TYPE", ""))
        super().__init__(environ)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
application = get_wsgi_application()
application.request_class = _Utf8Request

from rankings.services.jobs.alerts import start_watching  # noqa: E402 (models need Django set up)

start_watching()
