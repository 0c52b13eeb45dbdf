"""The `reviewsite` command."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from reviewsite.startup import load_settings


def main() -> None:
    is_serving = sys.argv[1:2] == ["serve"]
    if is_serving and "--demo" in sys.argv:  # The settings are read before the options are.
        os.environ["REVIEWSITE_DEMO"] = "true"
    load_settings()
    if not is_serving:
        settings.LOGGING["handlers"]["console"]["stream"] = "ext://sys.stderr"
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:  # From one of Django's own commands, such as `migrate`.
        sys.exit(f"The database cannot be used: {error}")
