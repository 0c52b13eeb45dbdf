"""Settings, one file a concern. What can be changed comes from the environment."""

import django_stubs_ext

from reviewsite.settings.accounts import *  # noqa: F403
from reviewsite.settings.api import *  # noqa: F403
from reviewsite.settings.cache import *  # noqa: F403
from reviewsite.settings.core import *  # noqa: F403
from reviewsite.settings.database import *  # noqa: F403
from reviewsite.settings.environment import DATA_DIR, DEMO, REDIS_URL, SITE_URL  # noqa: F401
from reviewsite.settings.environment import refuse_misspelt_names as _refuse_misspelt_names
from reviewsite.settings.jobs import *  # noqa: F403
from reviewsite.settings.logs import *  # noqa: F403
from reviewsite.settings.mail import *  # noqa: F403
from reviewsite.settings.membership import *  # noqa: F403
from reviewsite.settings.security import *  # noqa: F403

_refuse_misspelt_names()
django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Entity] run.
