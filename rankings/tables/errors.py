"""What can be wrong with a file. Each message is written for the person who chose it."""

from reviewsite.refusals import Refusal

QUOTED_CHARACTERS = 60


class BadFile(Refusal):
    """The file as a whole cannot be read, or could be read in two ways."""


class BadValue(Refusal):
    """One cell or row cannot be read. The other rows may be fine."""


def quoted(text: str, *, most: int = QUOTED_CHARACTERS) -> str:
    """A cell as it appears in a message: short, and unable to steer a terminal."""
    if len(text) > most:
        text = text[:most] + "…"
    return '"{}"'.format("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))
