"""The application that a web server runs."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
application = get_wsgi_application()

from rankings.services.alerts import start_watching  # noqa: E402 (models need Django set up)

start_watching()
