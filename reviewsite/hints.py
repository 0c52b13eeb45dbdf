"""Messages that name an option, which a command calls by its flag and a page by its label.

A message is text, a hint, or a sequence of these. Text is never searched or formatted, so whatever
it quotes stays as it was typed. A message is also JSON, and is stored in that form.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypedDict


class Hint(TypedDict):
    option: str
    value: str | None  # None leaves the value to the reader.
    field: str  # For an option that is set field by field.
    is_step: bool  # It reads "use this option", and not only the option's name.


Message: TypeAlias = str | Hint | Sequence["Message"]


def option(name: str, value: str | None = None, *, field: str = "") -> Hint:
    return Hint(option=name, value=value, field=field, is_step=False)


def use(name: str, value: str | None = None, *, field: str = "") -> Hint:
    return Hint(option=name, value=value, field=field, is_step=True)


def in_words(message: Message, word_hint: Callable[[Hint], str]) -> str:
    if isinstance(message, dict):
        return word_hint(message)
    if isinstance(message, list | tuple):
        return "".join(in_words(part, word_hint) for part in message)
    return str(message)


def options_in(message: Message) -> set[str]:
    """Those that it names."""
    if isinstance(message, dict):
        return {message["option"]}
    return set().union(*map(options_in, message)) if isinstance(message, list | tuple) else set()


def plainly(hint: Hint) -> str:
    """For a log, or an interface that has no words of its own for the option."""
    words = ["use" * hint["is_step"], f"the option {hint['option']}", hint["field"], hint["value"]]
    return " ".join(filter(None, words))
