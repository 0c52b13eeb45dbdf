"""Links that stop one kind of mail. They are signed, so they need no account and no table."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse


def unsubscribe_link(url_name: str, who: int | str) -> str:
    """`url_name` names an `UnsubscribeView`, which is given `who`. The link does not hide it."""
    return settings.SITE_URL + reverse(url_name, args=[Signer(salt=url_name).sign(str(who))])


def whose_link(url_name: str, signed: str) -> str | None:
    try:
        return Signer(salt=url_name).unsign(signed)
    except BadSignature:
        return None
