"""Unpacking keeps every file, whatever its name."""

from gradebooks import zipped

from course.submissions.archives import item_at
from course.submissions.unpack import Unpacker
from course.support.jobs import finish


def test_files_whose_safe_names_are_the_same_are_all_kept(tmp_path):
    files = {"a?.py": "1", "a*.py": "2", "b?": "3", "b_/c.py": "4"}
    (tmp_path / "work.zip").write_bytes(zipped(files))
    work = finish(Unpacker(tmp_path / "out").unpack([item_at(tmp_path / "work.zip")]))
    kept = {name: (tmp_path / "out" / ours).read_text() for name, ours in work.files.items()}
    assert (kept, work.problems) == (files, [])
