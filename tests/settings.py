"""The product's settings, on a scratch data folder, with no queue and a quick password hash."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["REVIEWSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="reviewsite-tests-")
atexit.register(shutil.rmtree, os.environ["REVIEWSITE_DATA_DIR"], ignore_errors=True)
os.environ["REVIEWSITE_TIME_ZONE"] = "UTC"
# A .env file must not point the tests at a real site. Only DATABASE_URL may be given to them.
os.environ.setdefault("DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["EMAIL_URL"] = ""
for _name in ("DEBUG", "DEMO", "FROM_EMAIL", "SECRET_KEY", "TRUSTED_PROXIES", "URL"):
    os.environ[f"REVIEWSITE_{_name}"] = ""
os.environ["REVIEWSITE_EMAIL_DOMAINS"] = os.environ["REVIEWSITE_MEMBERS_ONLY"] = ""
for _name in ("URL", "CLIENT_ID", "CLIENT_SECRET", "NAME", "ONLY"):
    os.environ[f"REVIEWSITE_OIDC_{_name}"] = ""

from reviewsite.settings import *  # noqa: F403
from reviewsite.settings import DATA_DIR, DATABASES

CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT = None
COMPILED_TEMPLATES = Path(__file__).parents[1] / ".pytest_cache/templates"  # Outlasts the run.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or every new client would list all the static files.

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in use: threads lock an in-memory database in other ways.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "tests.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
