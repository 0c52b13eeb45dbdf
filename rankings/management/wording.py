"""Hints, as the flags of a command."""

import shlex

from reviewsite.hints import Hint, Message, in_words

_FLAGS = {"mapping": "map", "matches": "match"}  # Those not called as their option is.


def for_the_terminal(message: Message) -> str:
    return in_words(message, _as_flag)


def _as_flag(hint: Hint) -> str:
    value = hint["value"]
    if hint["field"]:
        word, _, field = hint["field"].rpartition(":")
        flag = f"--{word or 'map'} {field}={'COLUMN' if value is None else value}"
        flag += " with nothing after it" if value == "" else ""
    else:
        name = _FLAGS.get(hint["option"]) or hint["option"].replace("_", "-")
        flag = f"--{name} {shlex.quote(value)}" if value else f"--{name}"
    return f"use {flag}" if hint["is_step"] else flag
