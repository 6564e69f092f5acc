import pytest
from gradebooks import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
