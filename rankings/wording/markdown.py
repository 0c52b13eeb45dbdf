"""Markdown as HTML. Whatever anyone writes stays text: it can hold no HTML and no image."""

from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def page_html(text: str) -> SafeString:
    """One of the site's own pages."""
    return SafeString(_parser().render(text))


def description_html(text: str) -> SafeString:
    """A representative's words. They vouch for no link, and add nothing to the page's outline."""
    parser = _parser(breaks=True)  # A new line stays one, as in a description of plain text.
    parser.disable("reference")  # One long address, used thousands of times, would be megabytes.
    tokens = parser.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "p"
        if token.type == "heading_open":
            token.attrSet("class", "heading")
        for child in token.children or []:
            if child.type == "link_open":
                child.attrSet("rel", "nofollow ugc noopener")
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def _parser(**options: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Slow to import, and few pages need it.

    return MarkdownIt("commonmark", {"html": False, **options}).disable("image")
