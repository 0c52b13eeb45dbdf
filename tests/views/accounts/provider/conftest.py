import pytest


@pytest.fixture(autouse=True)
def _cast(provider, public):
    """Robin's address is verified by the provider. Sam's is only claimed, as Microsoft's are."""
    provider.enrol("robin", email="Robin@uni.example", email_verified=True, name="Roberta Real")
    provider.enrol("sam", email="sam@uni.example")
