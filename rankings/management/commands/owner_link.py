from typing import Any

from django.conf import settings
from django.urls import reverse

from rankings.management.base import SiteCommand
from rankings.services.site.owner import issue_owner_link
from reviewsite.refusals import Refusal

_USUAL_ADDRESS = "http://127.0.0.1:8000"  # Where `serve` and gunicorn listen unless told otherwise.


class Command(SiteCommand):
    help = "Print a one-time link that sets up a new site, and makes whoever opens it the owner."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (link := new_owner_link()):
            raise Refusal("This site has an owner already. `createsuperuser` makes another.")
        self.notice("Open this link to set up your site. It works once, and ends any earlier one.")
        self.stdout.write(link)


def new_owner_link() -> str | None:
    secret = issue_owner_link()
    return secret and (settings.SITE_URL or _USUAL_ADDRESS) + reverse("setup-owner", args=[secret])
