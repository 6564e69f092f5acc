"""No typed work is lost, and no draft comes back over another file unasked."""

import json

import pytest
from folders import make_full, make_read_only
from helpers import TESTS, tetris
from lab_windows import contents, drafts, open_lab, type_in, wait_for
from student_files import RIGHT

from common.saved.store import Store
from course.lab.document import Document, latest_file

pytestmark = pytest.mark.system

OFFER = "Earlier unsaved work…"


def back_to_the_lab(window):
    window.go("Do the assignment", "2. Write in the Lab")
    window.root.update()
    return window.top


def test_an_outside_editor_still_works(window, tmp_path):
    lab, path = open_lab(window, tmp_path, "x = 1\n")
    path.write_text(RIGHT, encoding="utf-16")
    window.until("7 of 7 pass")
    assert lab.editor.content() == RIGHT
    window.control("z")
    assert lab.editor.content() == "x = 1\n"


def test_if_both_have_changed_the_file_neither_version_is_lost(window, tmp_path):
    _, path = open_lab(window, tmp_path, "\n")
    type_in(window, "here")
    path.write_text("outside\n")
    window.until("Saving keeps both versions")
    window.click("Save")
    assert contents(tmp_path) == {"作业 1.py": "here\n", "作业 1.other-1.py": "outside\n"}


def test_unsaved_work_is_on_the_disk_without_closing(window, tmp_path):
    _, path = open_lab(window, tmp_path, "")
    type_in(window, "work")
    wait_for(window, lambda: drafts(window.folder, path) == ["work"])
    assert path.read_text() == ""


def test_unsaved_work_goes_beside_the_file_if_the_data_folder_is_read_only(
    window, tmp_path, monkeypatch
):
    make_read_only(window.folder, monkeypatch)
    open_lab(window, tmp_path, "")
    type_in(window, "work")
    window.reopen()
    assert (tmp_path / "作业 1.unsaved-1.py").read_text() == "work"


def test_a_remembered_file_that_has_gone_is_told(window, tmp_path):
    _, path = open_lab(window, tmp_path, "")
    window.tap("Escape")
    path.unlink()
    window.go("Do the assignment", "2. Write in the Lab")
    assert "no such file" in window.real.notice["text"]
    assert "Open the starter from your teacher" in window.text()


def test_a_draft_comes_back_over_its_own_file_and_undo_shows_the_file(window, tmp_path):
    open_lab(window, tmp_path, "\n")
    type_in(window, "work")
    window.reopen()
    lab = back_to_the_lab(window)
    assert (lab.editor.content(), OFFER in window.buttons()) == ("work\n", False)
    window.control("z")
    assert lab.editor.content() == "\n"


@pytest.fixture
def brought_from_home(window, tmp_path):
    """A draft was left at school, and the file has been replaced by a newer one since."""
    _, path = open_lab(window, tmp_path, "\n")
    type_in(window, "school")
    window.reopen()
    path.write_text("home = 1\n")
    back_to_the_lab(window)
    return path


def test_a_newer_file_wins_even_on_f5(window, tmp_path, brought_from_home):
    window.tap("F5")
    assert (window.top.editor.content(), contents(tmp_path)) == (
        "home = 1\n",
        {"作业 1.py": "home = 1\n"},
    )
    window.click(OFFER)
    assert "school" in window.text()
    window.tap("Return")  # the safe answer
    type_in(window, "x")
    assert (window.top.editor.content(), OFFER in window.buttons()) == ("xhome = 1\n", True)


def test_using_an_offered_draft_loses_neither_the_file_nor_newer_typing(
    window, tmp_path, brought_from_home
):
    type_in(window, "x")
    window.go(OFFER, "Use this text", "Save")
    assert contents(tmp_path) == {"作业 1.py": "school\n", "作业 1.other-1.py": "home = 1\n"}
    assert drafts(window.folder, brought_from_home) == ["xhome = 1\n"]
    window.go(OFFER, "Discard it for good")
    window.reopen()
    assert (back_to_the_lab(window).editor.content(), OFFER in window.buttons()) == (
        "school\n",
        False,
    )
    assert drafts(window.folder, brought_from_home) == []


@pytest.mark.parametrize("by_command", [False, True], ids=["New file", "lab new"])
def test_the_next_student_gets_a_clean_starter(window, tmp_path, by_command):
    path = tmp_path / "my_tetris.py"
    window.choose_file(path)
    lab = back_to_the_lab(window)
    window.click("New file…")
    window.root.update()
    starter = lab.editor.content()
    type_in(window, "mine")
    window.reopen()
    path.unlink()
    if by_command:
        tetris("lab", "new", path)
    else:
        lab = back_to_the_lab(window)
        assert (lab.editor.content(), lab.session.lost_main) == ("", "")
        window.click("New file…")
        assert window.top.editor.content() == starter
        window.reopen()
    assert (back_to_the_lab(window).editor.content(), OFFER in window.buttons()) == (starter, True)


@pytest.mark.parametrize(
    ("damage", "is_closed_between"),
    [(b"", False), (b"\0" * 99, True), (None, False), (None, True)],
    ids=["empty", "zeros, then closed", "deleted", "deleted, then closed"],
)
def test_good_text_is_saved_over_a_ruined_file(window, tmp_path, damage, is_closed_between):
    _, path = open_lab(window, tmp_path, "good = 1\n")
    path.unlink() if damage is None else path.write_bytes(damage)
    window.until("Your text is still here")
    if is_closed_between:
        window.reopen()
        back_to_the_lab(window)
        window.go(OFFER, "Use this text")
    window.click("Save")
    assert (contents(tmp_path), drafts(window.folder, path)) == ({"作业 1.py": "good = 1\n"}, [])


def test_a_full_disk_keeps_the_file_and_the_text(window, tmp_path, monkeypatch):
    open_lab(window, tmp_path, "\n")
    type_in(window, "work")
    with monkeypatch.context() as patch:
        make_full(tmp_path, patch)
        window.click("Save")
        assert ("disk is full" in window.text(), contents(tmp_path)) == (True, {"作业 1.py": "\n"})
    window.go("OK", "Save")
    assert contents(tmp_path) == {"作业 1.py": "work\n"}


def test_saving_in_one_lab_keeps_what_was_typed_in_another(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("start\n")
    first, second = (Document(path, Store(tmp_path / "home")) for _ in range(2))
    first.text, second.text = "first\n", "second\n"
    first.remember()
    second.save()
    first.close()
    second.close()
    again = Document(path, Store(tmp_path / "home"))
    assert (again.text, [draft.text for draft in again.offered.values()]) == (
        "second\n",
        ["first\n"],
    )


@pytest.mark.parametrize("old", [b"a\n", b"a\r\n", b"\xef\xbb\xbfa\n"])
def test_saving_keeps_the_files_line_endings_and_byte_order_mark(tmp_path, old):
    (path := tmp_path / "a.py").write_bytes(old)
    document = Document(path, Store(tmp_path / "home"))
    document.text = "b\n"
    assert (document.save(), path.read_bytes()) == (None, old.replace(b"a", b"b"))


@pytest.mark.parametrize("name", ["lab.json", "drafts.json"])
@pytest.mark.parametrize("content", ["x = 1\n", "newer\n"])
def test_version_1_of_the_files_that_hold_drafts(tmp_path, name, content):
    path, home, draft = tmp_path / "mine.py", tmp_path / "home", "x = 2  # 未保存\n"
    stored = (TESTS / "fixtures" / "version1" / "saved" / name).read_text()
    home.mkdir()
    (home / name).write_text(stored.replace('"mine.py"', json.dumps(str(path))))
    path.write_text(content)
    assert latest_file(Store(home)) == (path if name == "lab.json" else None)
    for _ in range(2):  # the second time, it has been migrated
        document = Document(path, Store(home))
        found = [document.text, *[each.text for each in document.offered.values()]]
        assert found == ([draft] if content == "x = 1\n" else [content, draft])
        document.close()


def test_a_copy_has_what_another_editor_saved_while_its_name_was_chosen(window, tmp_path):
    lab, path = open_lab(window, tmp_path, "a = 1\n")

    def choose_slowly(*details):
        path.write_text("a = 22222\n")
        wait_for(window, lambda: "22222" in lab.editor.content())
        return str(tmp_path / "copy.py")

    lab.files.ask = choose_slowly
    lab.files.copy_file()
    assert (tmp_path / "copy.py").read_text("utf-8-sig") == lab.editor.content() == "a = 22222\n"
