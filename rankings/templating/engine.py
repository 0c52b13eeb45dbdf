"""Jinja2 as one of Django's template engines."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import jinja2
from django.conf import settings
from django.http import HttpRequest
from django.template.backends import jinja2 as backend
from django.template.backends.utils import csrf_input_lazy, csrf_token_lazy
from django.utils.safestring import SafeString
from jinja2.bccache import Bucket

from rankings.templating import runtime
from rankings.templating.absent import Absent
from rankings.templating.vocabulary import FILTERS, FUNCTIONS

_PACKAGE = Path(__file__).parent


def environment(**options: Any) -> jinja2.Environment:
    options |= {
        "autoescape": jinja2.select_autoescape(disabled_extensions=["txt"], default=True),
        "bytecode_cache": _CompiledTemplates(str(settings.COMPILED_TEMPLATES)),
        "cache_size": -1,
        "extensions": ["jinja2.ext.i18n"],
        "undefined": Absent,
    }
    made: Any = runtime.Environment(**options)
    made.newstyle_gettext = True
    made.globals |= {"_": runtime.gettext, "gettext": runtime.gettext, "ngettext": runtime.ngettext}
    made.policies["ext.i18n.trimmed"] = True
    made.globals |= FUNCTIONS
    made.filters |= FILTERS
    return cast(jinja2.Environment, made)


class Engine(backend.Jinja2):
    def get_template(self, template_name: str) -> "Template":
        return Template(super().get_template(template_name).template, self)


class Template(backend.Template):
    """Renders as Django's own engine does: a view's names win, and the result is safe."""

    def render(
        self, context: dict[str, Any] | None = None, request: HttpRequest | None = None
    ) -> SafeString:
        return SafeString(self.template.render({**self._names_for(request), **(context or {})}))

    def _names_for(self, request: HttpRequest | None) -> Mapping[str, Any]:
        if request is None:
            return {}
        names = {"csrf_input": csrf_input_lazy(request), "csrf_token": csrf_token_lazy(request)}
        for processor in self.backend.template_context_processors:
            names |= processor(request)
        return names


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Spares each new process the compiling, until the template or what compiles it changes."""

    def __init__(self, directory: str) -> None:
        super().__init__(directory)
        # Compiled code holds Jinja's options, names from `runtime`, and how each filter is called.
        own = (path.read_text("utf-8") for path in sorted(_PACKAGE.glob("*.py")))
        self._compiler = super().get_source_checksum("".join([jinja2.__version__, *own]))

    def get_source_checksum(self, source: str) -> str:
        return super().get_source_checksum(self._compiler + source)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # A full disk must not stop the page that reports it.
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
