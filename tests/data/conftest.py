import pytest


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and returns its path."""

    def save(content, name="data.dat"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
