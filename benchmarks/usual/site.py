"""The usual site: under /usual/ on the product's server, but with middleware of its own."""

from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.utils.module_loading import import_string
from django.views.decorators.cache import cache_page

PREFIX = "/usual"
HIT = "X-From-Cache"
_MIDDLEWARE = [  # Those of `startproject`.
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]


def beside_the_product(product):
    handler = BaseHandler()
    handler._view_middleware = handler._template_response_middleware = []
    handler._exception_middleware = []
    usual = convert_exception_to_response(handler._get_response)
    for name in reversed(_MIDDLEWARE):
        usual = import_string(name)(usual)

    def respond(request):
        if not request.path.startswith(PREFIX):
            return product(request)
        request.urlconf = "benchmarks.usual.urls"
        return usual(request)

    return respond


def cached_for_strangers(view):
    cached = cache_page(60, cache="usual")(view)

    def respond(request, **arguments):
        if request.user.is_authenticated:
            return view(request, **arguments)
        response = cached(request, **arguments)
        if not request._cache_update_cache:
            response[HIT] = "yes"
        return response

    return respond
