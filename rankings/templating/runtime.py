"""Short cuts through what Jinja does for every call, sentence and value. The output is the same."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from types import FunctionType, MethodType
from typing import Any

import jinja2
import markupsafe
from django.utils import translation
from django.utils.safestring import SafeString
from jinja2 import compiler, nodes, runtime
from markupsafe import Markup

_needs_escaping = re.compile("[&<>'\"]").search
_FUNCTIONS = {FunctionType, MethodType, type(cache(len))}

# A site has one language, so a sentence is looked up once.
_sentence = cache(translation.gettext)
_sentence_for = lru_cache(4096)(translation.ngettext)


def escape(value: object) -> str:
    """For text on its way out, which need not be marked as safe any more."""
    kind = type(value)
    if kind is Markup or kind is SafeString or (kind is str and not _needs_escaping(value)):  # type: ignore[call-overload]
        return value  # type: ignore[return-value]
    return str(value) if kind is int else markupsafe.escape(value)


@jinja2.pass_eval_context
def gettext(context: nodes.EvalContext, text: str, /, **values: object) -> str:
    if values or not context.autoescape:
        return _filled(context, _sentence(text), values)
    return _fixed_sentence(text)


@jinja2.pass_eval_context
def ngettext(
    context: nodes.EvalContext, one: str, many: str, count: int, /, **values: object
) -> str:
    return _filled(context, _sentence_for(one, many, count), {"num": count, **values})


@cache
def _fixed_sentence(text: str) -> Markup:
    return Markup(_sentence(text) % {})


def _filled(context: nodes.EvalContext, sentence: str, values: Mapping[str, object]) -> str:
    if context.autoescape:
        return Markup(sentence % {name: escape(value) for name, value in values.items()})
    return sentence % values


class _Context(runtime.Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja's own first asks at length what the function is, and which context it wants."""
        kind = type(function)
        if function is gettext or kind is runtime.Macro or function is ngettext:
            args = (self.eval_ctx, *args)
        elif kind not in _FUNCTIONS or hasattr(function, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


class _CodeGenerator(compiler.CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: compiler.Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class Environment(jinja2.Environment):
    code_generator_class = _CodeGenerator
    context_class = _Context

    def make_globals(self, d: object) -> dict[str, Any]:
        """No template has globals of its own, and a chain of dictionaries is slow to copy."""
        return self.globals
