"""Open a file in the Lab, type in it, wait for it, and see what it has stored."""

import time

from common.saved.store import Store
from course.lab.document import read_drafts

KEYSYMS = {" ": "space", "\n": "Return", ":": "colon", "=": "equal"}


def open_lab(window, tmp_path, source):
    path = tmp_path / "作业 1.py"
    path.write_text(source, encoding="utf-8")
    lab = window.real.open("lab", path)
    window.root.update()
    return lab, path


def type_in(window, words):
    window.tap(*[KEYSYMS.get(char, char) for char in words])
    window.root.update()


def wait_for(window, is_so):
    give_up = time.perf_counter() + 60
    while not is_so() and time.perf_counter() < give_up:
        window.root.update()
        time.sleep(0.02)
    assert is_so()


def contents(folder):
    return {path.name: path.read_text("utf-8-sig") for path in folder.glob("*.py")}


def drafts(folder, path):
    return [draft.text for draft in read_drafts(Store(folder), path).values()]
