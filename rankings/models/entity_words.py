"""The few phrases that cannot fit both things and people. The rest avoid "it" and "they"."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _


class EntityWords(NamedTuple):
    """Each may hold %(singular)s, and `closed_since` holds %(year)s."""

    closed_since: object
    open: object
    is_it_yours: object
    who_may_claim: object
    represented: object


OF_THINGS = EntityWords(
    closed_since=_("Closed since %(year)s"),
    open=_("Open"),
    is_it_yours=_("Is this your %(singular)s?"),
    who_may_claim=_("If you speak for this %(singular)s, claim the page."),
    represented=_("You represent this %(singular)s"),
)
OF_PEOPLE = EntityWords(
    closed_since=_("Inactive since %(year)s"),
    open=_("Active"),
    is_it_yours=_("Is this you?"),
    who_may_claim=_("If you are this %(singular)s, claim your page."),
    represented=_("This is your page"),
)
