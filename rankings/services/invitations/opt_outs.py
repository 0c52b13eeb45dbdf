"""People who want no more invitations. The site keeps a keyed hash, and not their address."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.crypto import salted_hmac

from rankings.models import ExportSecret, Letter, OptOut
from rankings.tables.addresses import mailbox_of


def hash_mailboxes(addresses: Iterable[str]) -> dict[str, str]:
    """By address. Not under the site's secret key, since changing that must undo no opt-out."""
    key = ExportSecret.objects.get_or_create()[0].value
    return {
        address: salted_hmac("opt-out", mailbox_of(address), key, algorithm="sha256").hexdigest()
        for address in addresses
    }


@transaction.atomic
def opt_out(mailbox: str) -> None:
    """The links that they already have still work."""
    OptOut.objects.get_or_create(mailbox=mailbox)
    Letter.objects.filter(mailbox=mailbox).drop_addresses()
