"""Applications, middleware, templates and static files."""

from pathlib import Path

from reviewsite.settings import parsers
from reviewsite.settings.environment import DATA_DIR, read

INSTALLED_APPS = [
    "rankings",
    "reviewsite.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "rankings.views.middleware.HealthCheckMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "rankings.views.middleware.PrivateAnswersMiddleware",  # Above all that set a cookie.
    "rankings.views.middleware.VisitorAddressMiddleware",
    "csp.middleware.CSPMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "rankings.views.middleware.NulByteMiddleware",
    "rankings.views.busy.BusyMiddleware",  # Above all that write.
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "rankings.views.middleware.DeletedAccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "rankings.views.members_only.MembersOnlyMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "reviewsite.accounts.middleware.StaffSecondFactorMiddleware",
    "reviewsite.accounts.limits.RateLimitMiddleware",
    "rankings.views.busy.AccountTurnMiddleware",
]

ROOT_URLCONF = "reviewsite.urls"
WSGI_APPLICATION = "reviewsite.wsgi.application"
WEB_PROCESS_START = "rankings.services.jobs.alerts.start_watching"  # Called once in each.
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "reviewsite.uploads.UnnamedFileUploadHandler",
]

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside the package; a checkout has them beside it.
_TEMPLATES = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())
_CONTEXT_PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "NAME": "jinja2",
        "BACKEND": "rankings.templating.engine.Engine",
        "DIRS": [_TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "environment": "rankings.templating.engine.environment",
            "context_processors": _CONTEXT_PROCESSORS,
        },
    },
    {  # For the admin's and allauth's templates, and our changes to them in rankings/templates/.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [  # Nearly every template needs these, so none loads them.
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "rankings.templatetags.site",
            ],
            "context_processors": _CONTEXT_PROCESSORS,
        },
    },
]
COMPILED_TEMPLATES = DATA_DIR / "compiled-templates"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
TIME_ZONE = read("REVIEWSITE_TIME_ZONE", parsers.time_zone, "UTC")
