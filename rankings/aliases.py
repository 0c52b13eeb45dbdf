"""An entity's other names. They are stored as text, one on each line."""

from collections.abc import Iterable

LONGEST_ALIASES = 5000  # All of one entity's together.


def as_lines(names: Iterable[str], *, without: Iterable[str] = ()) -> str:
    """Each name once, whatever its case, in the order given."""
    known, lines = {"", *map(str.casefold, without)}, []
    for name in map(" ".join, map(str.split, names)):
        if name.casefold() not in known:
            known.add(name.casefold())
            lines.append(name)
    return "\n".join(lines)


def other_names(name: str, aliases: str, former_names: str) -> list[str]:
    return as_lines(f"{aliases}\n{former_names}".splitlines(), without=[name]).splitlines()


def aliases_to_store(given: str, *, name: str, aliases: str, former_names: str) -> str:
    """Files and the API list former names among the aliases, and may send them back."""
    if set(other_names(name, given, former_names)) == set(other_names(name, aliases, former_names)):
        return aliases
    return as_lines(given.splitlines(), without=former_names.splitlines())
