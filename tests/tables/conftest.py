import pytest


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
