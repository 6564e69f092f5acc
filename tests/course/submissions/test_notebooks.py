"""Notebooks are read as Jupyter runs them."""

import json

import pytest
from helpers import tetris
from student_files import RIGHT
from whole_programs import NOTEBOOKS, notebook, write_files

from course.submissions.python_files import notebook_code, read_file
from engine.problem import Problem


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


def test_a_damaged_notebook_or_a_saved_board_does_not_stop_the_marking(tmp_path):
    files = {
        "10001.ipynb": notebook(RIGHT)[:200],
        "10002/game.py": RIGHT,
        "10002/board.json": '{"cells": [[0, 1]]}',
    }
    folder = write_files(tmp_path / "class", files)
    done = tetris("lab", "mark", folder, "--out", tmp_path / "out", "--json")
    damaged, right = map(json.loads, done.stdout.splitlines())
    assert damaged["mark"] is None and "cannot be read" in damaged["notes"]["unreadable"]
    assert (right["mark"], right["notes"]) == (100, {})


@pytest.mark.parametrize(
    "content",
    [
        '{"cells": [{"cell_type": "co',
        '{"cells": ["cell_type"]}',
        '{"cells": [{"cell_type": "code"}]}',
        '{"cells": [{"cell_type": "code", "source": 1}]}',
    ],
)
def test_what_only_looks_like_a_notebook_is_data_unless_it_is_named_as_one(tmp_path, content):
    (tmp_path / "file").write_text(content)
    assert read_file("board.json", tmp_path / "file") == (content.encode(), None, ())
    with pytest.raises(Problem, match="damaged"):
        read_file("game.ipynb", tmp_path / "file")


def test_an_empty_saved_board_does_not_take_the_name_of_a_module(tmp_path):
    (tmp_path / "board.json").write_text('{"cells": []}')
    assert read_file("board.json", tmp_path / "board.json")[1] is None
