import pytest

from tilerules.grading._running import limits


@pytest.fixture
def short_sleep(monkeypatch):
    """A solution that sleeps is stopped after three times the timeout, without the 5 s more."""
    monkeypatch.setattr(limits, "_LEAST_SLEEP", 0)
