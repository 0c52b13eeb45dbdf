"""Rendered HTML, in the form in which much of it is kept."""

from collections.abc import Mapping

from django.template.loader import render_to_string


class PackedHtml(bytes):
    """As UTF-8. In a `str`, one ★ or – makes every character take two bytes, and an emoji four."""

    def __html__(self) -> str:
        return self.decode()


def render_packed(template: str, context: Mapping[str, object]) -> PackedHtml:
    """Empty, and so false, if the template shows nothing."""
    return PackedHtml(render_to_string(template, context).strip().encode())
