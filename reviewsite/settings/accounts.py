"""Signing up, signing in, and how often anyone may do anything."""

from reviewsite.settings import parsers
from reviewsite.settings.environment import read

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "rankings.services.representatives.conflicts.ClaimantsBackend",  # First, since it only forbids.
    "reviewsite.accounts.backends.SignInBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
SESSION_ENGINE = "reviewsite.accounts.sessions"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
STAFF_NEED_SECOND_FACTOR = read("REVIEWSITE_REQUIRE_STAFF_2FA", parsers.switch, False)

ALLAUTH_SETTING_GETTER = "reviewsite.accounts.rules.allauth_setting"

ACCOUNT_ADAPTER = "rankings.views.accounts.adapters.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True  # One address an account.
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_LOGIN_TIMEOUT = 3600  # How long a browser remembers its sign-up, for the mail to arrive.
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_TIMEOUT = 300
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

MFA_ADAPTER = "rankings.views.accounts.adapters.SecondFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # On a public site, nobody signs in with one anyway.
MFA_TOTP_TOLERANCE = 1  # The code before and the code after, for a slow hand or clock.

# So many times in so many seconds, counted from the first of them.
RATE_LIMITS = {
    # For each network address, which a whole school may share.
    "SIGN_UP": (200, 3600),
    "SIGN_IN": (600, 600),
    "PASSWORD_RESET": (100, 3600),
    "RANKING_CSV": (1000, 3600),
    # For each link, since a mail provider sends all its users' clicks from a few addresses.
    "UNSUBSCRIBE": (30, 3600),
    # For each account.
    "REVIEW": (60, 3600),
    "REPORT": (30, 3600),
    "REPLY": (200, 3600),
    "DAILY_MAIL": (60, 3600),
    "VOTE": (200, 3600),
    "DRIVE": (20, 3600),
    "SUGGESTION": (20, 3600),
    "MAILING": (30, 3600),
    "CLAIM": (30, 3600),
    "CORRECTION": (20, 3600),
    "PAGE_EDIT": (60, 3600),
    "DOWNLOAD": (10, 3600),
}
# What allauth counts itself. A key is an email address, whether or not it has an account.
ACCOUNT_RATE_LIMITS = {
    "login": None,
    "signup": None,
    "login_failed": "200/10m/ip,10/10m/key",
    "reset_password": "5/h/key",
    "reset_password_from_key": "100/m/ip",
}
