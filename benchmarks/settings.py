"""The product's own settings, with the baselines installed beside it."""

from reviewsite.settings import *  # noqa: F403
from reviewsite.settings import INSTALLED_APPS

INSTALLED_APPS += ["star_ratings", "benchmarks.usual"]
ROOT_URLCONF = "benchmarks.usual.urls"
