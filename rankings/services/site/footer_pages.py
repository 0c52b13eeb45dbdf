"""Adding, changing and deleting the pages that the footer links to. Callers write the log."""

from django.db import transaction

from rankings.caching.results import forget_in_this_process
from rankings.models import FooterPage
from rankings.services.positions import position_after
from rankings.services.validation import refuse_invalid
from reviewsite.refusals import Refusal

MOST_PAGES = 12


def save_footer_page(page: FooterPage) -> None:
    """A new one without a position comes last."""
    if not page.pk:
        if FooterPage.objects.count() >= MOST_PAGES:
            raise Refusal(f"The footer has room for {MOST_PAGES} pages. Delete one first.")
        page.position = page.position or position_after(FooterPage.objects.all())
    refuse_invalid(page)
    page.save()
    transaction.on_commit(forget_in_this_process)  # So that its writer sees the link at once.


def delete_footer_page(page: FooterPage) -> None:
    page.delete()
    transaction.on_commit(forget_in_this_process)
