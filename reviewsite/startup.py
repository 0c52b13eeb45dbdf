"""What every process does first."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


def load_settings() -> None:
    """Load the settings, or stop with the one line that says which is wrong."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
