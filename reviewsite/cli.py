"""The `reviewsite` command."""

import os
import sys
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import execute_from_command_line, handle_default_options
from django.db import OperationalError

from reviewsite.startup import load_settings


def main() -> None:
    words = sys.argv[1:] or ["help"]
    if words[0] == "help" or {"-h", "--help", "--version"} & set(words):
        with TemporaryDirectory() as folder:  # Asking for help leaves no data folder behind.
            os.environ["REVIEWSITE_DATA_DIR"] = folder
            _run(words)
    else:
        _run(words)


def _run(words: list[str]) -> None:
    # These options choose the settings, so they are read before Django reads the rest.
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--settings")
    parser.add_argument("--pythonpath")
    handle_default_options(parser.parse_known_args(words)[0])
    is_serving = words[0] == "serve"
    if is_serving and "--demo" in words:
        os.environ["REVIEWSITE_DEMO"] = "true"

    load_settings()
    if not is_serving:
        settings.LOGGING["handlers"]["console"]["stream"] = "ext://sys.stderr"
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:  # From one of Django's own commands, such as `migrate`.
        sys.exit(f"The database cannot be used: {error}")
