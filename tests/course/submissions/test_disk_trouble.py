"""A full disk, or a folder that cannot be written, is named as the cause. What was there stays."""

import errno
import shutil
from pathlib import Path

import pytest
from folders import make_full, make_read_only
from gradebooks import ONE, wrong
from own_solution import RIGHT
from whole_programs import write_files

from course.assignment.settings import DEFAULT
from course.assignment.starter import starter_text
from course.gradebook.mark_class import Marking
from course.support.jobs import finish
from course.support.source_files import write_new
from engine.problem import Problem

pytestmark = pytest.mark.system


def mark(tmp_path):
    marking = Marking(tmp_path / "class", None, ONE, tmp_path / "out")
    finish(marking.run(lambda *_: None))
    return [row.mark for row in marking.rows]


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run_out_of_room(monkeypatch, owner, name, calls_that_work):
    function, calls = getattr(owner, name), []

    def call(*arguments):
        calls.append(arguments)
        if len(calls) > calls_that_work:
            raise OSError(errno.ENOSPC, "No space left on device")
        return function(*arguments)

    monkeypatch.setattr(owner, name, call)


FULL_DISKS = {
    "at the first file": lambda patch: run_out_of_room(patch, shutil, "copyfile", 0),
    "at a later file": lambda patch: run_out_of_room(patch, shutil, "copyfile", 4),
    "at run.json": lambda patch: make_full(None, patch),
    "in the temporary folder": lambda patch: run_out_of_room(patch, Path, "write_bytes", 1),
}


@pytest.mark.parametrize("when", FULL_DISKS)
def test_marking_on_a_full_disk_keeps_the_earlier_results(tmp_path, monkeypatch, when):
    write_files(tmp_path / "class", {"1001_a.py": wrong(1)})
    assert mark(tmp_path) == [0]
    earlier = everything_in(tmp_path / "out")
    write_files(tmp_path / "class", {"1001_a.py": RIGHT})
    with monkeypatch.context() as patch, pytest.raises(Problem) as refused:
        FULL_DISKS[when](patch)
        mark(tmp_path)
    assert (refused.value.name, everything_in(tmp_path / "out")) == ("disk_full", earlier)
    assert mark(tmp_path) == [100]


def test_a_results_folder_that_cannot_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    write_files(tmp_path / "class", {"1001_a.py": RIGHT})
    make_read_only(tmp_path / "out", monkeypatch)
    with pytest.raises(Problem, match="Read-only file system"):
        Marking(tmp_path / "class", None, DEFAULT, tmp_path / "out")


def test_lab_new_on_a_full_disk_leaves_nothing_that_blocks_the_next_try(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Problem) as refused:
        make_full(tmp_path, patch)
        write_new(tmp_path / "mine.py", starter_text())
    assert (refused.value.name, list(tmp_path.iterdir())) == ("disk_full", [])
    write_new(tmp_path / "mine.py", starter_text())
    assert "def BlockMove" in (tmp_path / "mine.py").read_text("utf-8")
