import math
from unittest.mock import patch

import pytest
from gradebooks import Course

from course.gradebook import copies


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def without_similar_code(request):
    """Note no similar code except in test_copies.py, since the other classes copy one solution."""
    limits = {} if request.path.stem == "test_copies" else {"LITTLE": math.inf, "LONG": math.inf}
    with patch.dict(vars(copies), limits):
        yield
