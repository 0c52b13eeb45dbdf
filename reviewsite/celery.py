"""The application that `celery --app reviewsite` runs."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
app = Celery("reviewsite", include=["rankings.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
