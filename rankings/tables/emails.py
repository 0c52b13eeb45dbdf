"""Finds email addresses in running text, and masks them."""

import re

_MASK, _SHORT_MASK = "[email]", "[…]"

# Thai, Lao, Chinese, Japanese and Korean letters touch an address with no space between.
_UNSPACED = r"\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af"
_LETTER_OR_DIGIT, _LETTER = rf"[^\W{_UNSPACED}]", rf"[^\W\d_{_UNSPACED}]"
# The parts are no longer than mail allows, which also keeps the search linear in time.
_ADDRESS = re.compile(
    rf"{_LETTER_OR_DIGIT}(?:{_LETTER_OR_DIGIT}|[.%+'’-]){{0,63}}+"
    rf"@(?:(?:{_LETTER_OR_DIGIT}|-){{1,63}}+\.){{1,8}}{_LETTER}{{2,63}}"
)


def count_emails(text: str) -> int:
    return len(_ADDRESS.findall(text)) if "@" in text else 0


def mask_emails(text: str) -> str:
    """The text never grows, so it still fits where it is stored. Masking twice changes nothing."""
    return _ADDRESS.sub(_mask, text) if "@" in text else text


def _mask(address: re.Match[str]) -> str:
    return _MASK if len(address[0]) >= len(_MASK) else _SHORT_MASK
