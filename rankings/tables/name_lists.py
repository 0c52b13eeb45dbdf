"""A cell that holds several names."""

import re
from collections.abc import Iterable

from rankings.tables.cells import is_missing, parse_names, parse_texts

# A name in double quotes may hold separators, and a doubled quote in it is one quote.
_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"|(.*?))(?:\s?(?:[|;,\r\n]|$)|\s\s)')
# What is left of "Elm, Inc." when it is parted at its comma.
_LEGAL_FORM = re.compile(r"(inc|llc|ltd|corp)\.?", re.IGNORECASE)


def parse_name_list(cell: str, *, limit: int) -> list[str]:
    """Names are parted by `|`, `;`, `,`, two spaces or a new line."""
    return parse_names(_split(parse_texts([cell], limit=limit)[0]), limit=limit)


def name_list(names: Iterable[str], separator: str = "|") -> str:
    """The cell that is read back as these names."""
    return separator.join(
        name if '"' not in name and _split(name) == [name] else '"' + name.replace('"', '""') + '"'
        for name in names
    )


def _split(text: str) -> list[str]:
    found = _NAME.findall(text)
    return [quoted.replace('""', '"') or bare for quoted, bare in found if quoted or _is_name(bare)]


def _is_name(text: str) -> bool:
    return any(map(str.isalnum, text)) and not (is_missing(text) or _LEGAL_FORM.fullmatch(text))
