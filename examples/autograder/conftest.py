import pytest

from tilerules.grading import import_solution


@pytest.fixture
def student():
    with import_solution("submission", steps=1_000_000) as modules:
        yield modules
