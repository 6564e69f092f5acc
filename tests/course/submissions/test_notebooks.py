"""Notebooks are read as Jupyter runs them."""

import json

import pytest
from helpers import tetris
from whole_programs import NOTEBOOKS, notebook, write_files

from course.submissions.python_files import notebook_code


def test_notebooks_that_jupyter_runs_get_100(tmp_path):
    folder = write_files(tmp_path / "class", NOTEBOOKS)
    done = tetris("lab", "mark", folder, "--out", tmp_path / "out", "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["mark"], list(row["notes"])) for row in rows] == [
        (100, ["skipped_cells", "same_as"] if row["id"] == "1002" else ["same_as"]) for row in rows
    ]
    assert len(rows) == len(NOTEBOOKS)


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("a = (7\n%2)", "a = (7\n%2)"),
        ('s = """\n!ls\n%pip\nwhy?\n"""', 's = """\n!ls\n%pip\nwhy?\n"""'),
        ("x = 1  # why?", "x = 1  # why?"),
        ("if a:\n    !ls", "if a:\n    pass  # !ls"),
        ("%run helpers.py", "from helpers import *  # %run helpers.py"),
        ("files = !ls", "files = None  # files = !ls"),
        ("  x = 1\r\n  y = 2", "x = 1\ny = 2"),
    ],
)
def test_only_what_python_rejects_is_rewritten(cell, code):
    assert notebook_code(notebook(cell)) == (code + "\n", ())


def test_a_cell_that_does_not_compile_is_skipped_and_the_rest_count():
    assert notebook_code(notebook("a = 1", "def f(:", "b = 2", "return")) == (
        "a = 1\n\nb = 2\n",
        (2, 4),
    )
