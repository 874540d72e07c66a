import pytest
from clients import Client

from companion import log
from companion.companion import Companion


@pytest.fixture
def client(monkeypatch, pictures_read_once):
    """Nothing that the companion survives is let pass."""
    errors = []
    monkeypatch.setattr(log, "unexpected", errors.append)
    with Companion() as companion:
        yield Client(companion)
    if errors:
        raise errors[0]
