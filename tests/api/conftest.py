import pytest

from tests.api.calls import caller
from tests.factories import make_entity


@pytest.fixture
def anyone(db):
    return caller()


@pytest.fixture
def as_visitor(visitor):
    return caller(visitor)


@pytest.fixture
def as_owner(admin_user):
    return caller(admin_user, for_staff=True)


@pytest.fixture
def elm(colleges):
    return make_entity(colleges, "Elm College", external_id="00123", city="Alder", region="North")
