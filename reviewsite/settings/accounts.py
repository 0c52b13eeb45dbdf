"""Signing up, signing in, and how often anyone may do anything."""

from reviewsite.settings import parsers
from reviewsite.settings.environment import read
from reviewsite.settings.security import TRUSTED_PROXIES

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

STAFF_NEED_SECOND_FACTOR = read("REVIEWSITE_REQUIRE_STAFF_2FA", parsers.switch, False)

ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ALLAUTH_TRUSTED_PROXY_COUNT = TRUSTED_PROXIES

# So many times in so many seconds, counted from the first of them.
RATE_LIMITS = {
    # For each network address, which a whole school may share.
    "SIGN_UP": (200, 3600),
    "SIGN_IN": (600, 600),
    "PASSWORD_RESET": (100, 3600),
    # For each account.
    "REVIEW": (60, 3600),
    "REPORT": (30, 3600),
    "VOTE": (200, 3600),
    "SUGGESTION": (20, 3600),
    "DOWNLOAD": (10, 3600),
}
