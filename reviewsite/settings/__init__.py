"""Settings, one file a concern. What can be changed comes from the environment."""

import django_stubs_ext

from reviewsite.settings.accounts import *  # noqa: F403
from reviewsite.settings.api import *  # noqa: F403
from reviewsite.settings.core import *  # noqa: F403
from reviewsite.settings.database import *  # noqa: F403
from reviewsite.settings.jobs import *  # noqa: F403
from reviewsite.settings.security import *  # noqa: F403

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Entity] run.
