import pytest


@pytest.fixture
def site(site):
    """With two schools."""
    site.entities("id,name\n1,Elm\n2,Oak\n")
    return site
