import pytest


@pytest.fixture
def public(db, settings):
    """A site that other machines can reach, with a mail server."""
    settings.IS_PUBLIC = settings.HAS_MAIL_SERVER = True
