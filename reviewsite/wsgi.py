"""The application that a web server runs."""

import gc
import os
import re
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

_ENCODINGS = re.compile(r";\s*+(charset|[^;=]*\*)\s*=[^;]*", re.IGNORECASE)


class _Utf8Request(WSGIRequest):
    """The site reads UTF-8 alone. Django fails on some other encodings, before any middleware."""

    def __init__(self, environ: dict[str, Any]) -> None:
        environ["CONTENT_TYPE"] = _ENCODINGS.sub("", environ.get("CONTENT_TYPE", ""))
        super().__init__(environ)


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
application = get_wsgi_application()
application.request_class = _Utf8Request
import_string(settings.WEB_PROCESS_START)()

# What is loaded by now stays, and most of what a page makes is freed without the collector.
gc.freeze()
gc.set_threshold(20_000)
