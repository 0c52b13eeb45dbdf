"""The application that `celery --app reviewsite` runs."""

from typing import Any

from celery import Celery, signals

from reviewsite.startup import load_settings


def create_app(*, set_as_current: bool = True) -> Celery:
    created = Celery("reviewsite", include=["rankings.tasks"], set_as_current=set_as_current)
    created.config_from_object("django.conf:settings", namespace="CELERY")
    return created


@signals.setup_logging.connect
def _keep_the_sites_logging(**_: Any) -> None:
    """Celery sets up logging of its own unless something listens to this signal."""


load_settings()
app = create_app()
