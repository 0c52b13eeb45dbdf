"""Reading settings from the environment and `.env`, and the values that several files need."""

import os
import re
from collections.abc import Callable
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import TypeVar

import environ
from django.core.exceptions import ImproperlyConfigured

from reviewsite.settings import parsers

Value = TypeVar("Value")
Default = TypeVar("Default")

_names: set[str] = set()


def read(name: str, parse: Callable[[str], Value], default: Default) -> Value | Default:
    """The variable, parsed. An empty one is unset. `parse` raises ValueError with the reason."""
    _names.add(name)
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else default
    except ValueError as error:
        raise ImproperlyConfigured(f"{name}: {error}") from None


def read_unless_demo(name: str, parse: Callable[[str], Value], default: Default) -> Value | Default:
    """For what belongs to the real site, which the demo must never touch."""
    value = read(name, parse, default)
    return default if DEMO else value


def refuse_misspelt_names() -> None:
    """Call when all are read. Only near misses count: platforms add variables of their own."""
    meant = {name.removeprefix("REVIEWSITE_"): name for name in _names}
    for name in sorted(os.environ.keys() - _names):
        stem = name.removeprefix("REVIEWSITE_")
        if stem != name and (close := get_close_matches(stem, meant, n=1, cutoff=0.8)):
            raise ImproperlyConfigured(f"{name}: not a setting. Did you mean {meant[close[0]]}?")


def _load_env_file(path: Path) -> None:
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines()]
    except (FileNotFoundError, IsADirectoryError):
        return
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{path}: cannot be read as UTF-8 text: {error}") from None
    for number, line in enumerate(lines, 1):
        # django-environ would skip such a line, and log it with any secret in it.
        if not re.match(r"$|#|(export )?\w+=", line, re.ASCII):
            raise ImproperlyConfigured(f"{path}, line {number}: write NAME=value, with no spaces.")
    environ.Env.read_env(StringIO("\n".join(lines)))


def _make_data_folder() -> Path:
    base = read("REVIEWSITE_DATA_DIR", Path, Path("data")).expanduser().resolve()
    folder = base / "demo" if DEMO else base
    try:
        base.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        problem = f"the folder {folder} cannot be made: {error.strerror}."
        raise ImproperlyConfigured(f"REVIEWSITE_DATA_DIR: {problem}") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"REVIEWSITE_DATA_DIR: this user may not write in {folder}.")
    return folder


_load_env_file(Path(".env"))

DEMO = read("REVIEWSITE_DEMO", parsers.switch, False)
DATA_DIR = _make_data_folder()
REDIS_URL = read_unless_demo("REDIS_URL", parsers.redis_url, "")
SITE_URL = read_unless_demo("REVIEWSITE_URL", parsers.site_url, "")
