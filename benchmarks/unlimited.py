"""The product's settings, with room for one account's many reviews, and accounts quick to make."""

from reviewsite.settings import *  # noqa: F403
from reviewsite.settings import RATE_LIMITS

RATE_LIMITS["REVIEW"] = (1_000_000, 60)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
