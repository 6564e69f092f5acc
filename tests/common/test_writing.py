"""Several files are written all together or not at all."""

import errno
import os

import pytest

from common.writing import write_files
from engine.problem import Problem


@pytest.mark.system
def test_a_disk_that_fills_at_the_second_file_leaves_the_first_as_it_was(tmp_path, monkeypatch):
    def fill_up(descriptor):
        if os.fstat(descriptor).st_size > 3:
            raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(Problem, match="disk full"):
        write_files({tmp_path / "a": b"new", tmp_path / "b": b"too long"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}
