"""Open a file in the Lab, type in it, and wait for it."""

import time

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
