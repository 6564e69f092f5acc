"""The class's table and the marking desk, used as a teacher uses them."""

import shutil

import pytest
from folders import make_full
from gradebooks import LATE, NO_COLON, ON_TIME, Course, right, worksheet, wrong, zipped
from lab_windows import wait_for

from common import texts
from course.gradebook.book import Gradebook
from tools.tour import misfits

SHEET = worksheet((1, "Ann", ON_TIME), (2, "Bo", LATE), (3, "Cy", ON_TIME), (4, "Di", ""))
GAME = "import logic\nif __name__ == '__main__':\n    open('best.txt', 'a').write('!')\n    print('best', open('best.txt').read())\n"
FILES = {
    "Ann_1_assignsubmission_file/work.zip": zipped({"logic.py": right(1), "main.py": GAME, "best.txt": "7", "报告.docx": b"\0report"}),
    "Bo_2_assignsubmission_file/mine.py": NO_COLON,
    "Cy_3_assignsubmission_file/work.rar": b"Rar!\x1a\x07\0",
    "unnamed.py": wrong(4),
}  # fmt: skip


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("desk"))
    with texts.speaking("en"):
        course.mark(FILES, SHEET)
    return course.out


@pytest.fixture
def course(window, tmp_path, template, monkeypatch):
    course = Course(tmp_path)
    shutil.copytree(template, course.out)
    course.opened = []
    for module in ("gradebook.marks_screen", "gradebook.desk_screen", "support.other_programs"):
        monkeypatch.setattr(f"course.{module}.open_document", course.opened.append)
    window.real.open("gradebook", course.out)
    window.root.focus_force()
    window.root.update()
    return course


def press(window, *keys):
    """Let Tk catch up after each key, as it does for a person: a new field takes the focus."""
    for key in keys:
        window.root.update()
        window.tap(key)


def lines(window):
    tree = window.top.table.tree
    return [
        "|".join(str(tree.set(row, column)) for column in tree["columns"])
        for row in tree.get_children()
    ]


def pick_file(window, name):
    tree = window.top.files.list_box.tree
    (row,) = [row for row in tree.get_children() if tree.item(row, "text").endswith(name)][:1]
    window.root.update()
    tree.event_generate("<Button-1>", x=30, y=tree.bbox(row)[1] + 5)


def wait_for_the_save(window):
    window.root.after(400, window.root.quit)
    window.root.mainloop()


def test_the_table_shows_what_is_to_do_and_filters(window, course):
    assert lines(window) == [
        "1|Ann|100|||||to mark: Report, Defence",
        "2|Bo|0|||3||syntax error, late · to mark: Report, Defence",
        "3|Cy||||||unreadable · to mark: Code mark, Report, Defence",
        "4|Di||||||Nothing was handed in.",
        "|unnamed|0|||||whose work? · to mark: Report, Defence",
    ]
    press(window, "F7")
    assert [line.split("|")[1] for line in lines(window)] == ["Bo", "Cy", "unnamed"]
    window.control("f")
    press(window, "h", "m")
    assert lines(window) == []
    press(window, "Return", "Down", "BackSpace", "BackSpace", "c", "y", "Return")
    assert window.name == "DeskScreen" and "3 Cy 1 / 1" in window.text()


@pytest.mark.system
def test_marks_are_typed_and_saved_at_once(window, course):
    press(
        window,
        "Return",
        "2",
        "4",
        "Return",
        "1",
        "5",
        "Tab",
        "Tab",
        "Tab",
        "h",
        "i",
        "Return",
        "m",
        "Next",
    )
    assert course.grades("total", "comment")[0] == (89, "hi\nm") and "2 Bo" in window.text()
    press(window, "Tab", "3")  # the focus has stayed in the comment
    wait_for_the_save(window)
    assert course.grades("by_hand")[1][0]["Report"] == 3  # what a kill would leave
    press(window, "5", "Next")
    assert "from 0 to 30" in window.notice() and "2 Bo" in window.text()
    assert course.grades("by_hand")[1][0]["Report"] is None
    press(window, "BackSpace", "0", "F8")
    window.root.update()
    press(window, "Down", "Return", "Prior")
    assert (
        course.grades("comment")[1] == ("m",)
        and "Total  89" in window.text()
        and misfits(window) == []
    )
    press(window, "Next", "Escape")
    assert lines(window)[0] == "1|Ann|100|24|15||89|" and window.top.chosen.person.name == "Bo"
    assert "Total: 89 of 100" in (course.out / "feedback/1_Ann.html").read_text("utf-8")


def test_another_windows_entries_stay_and_closing_saves(window, course):
    press(window, "Return", "9")
    other = Gradebook(course.out)
    other.enter([(other.rows[0], {"part defence": 8})])
    window.until("Total  67")
    wait_for(window, lambda: window.top.marks.typed()["part defence"] == "8")
    press(window, "Tab", "Tab", "Tab", "1", "BackSpace", "0")
    window.reopen()
    assert course.grades("total")[0] == (67,) and ",67," in (course.out / "marks.csv").read_text(
        "utf-8"
    )


def test_a_full_disk_is_told_and_the_mark_is_kept_on_the_screen(window, course, monkeypatch):
    with monkeypatch.context() as patch:
        make_full(course.out, patch)
        press(window, "Return", "9", "Next")
        assert "disk" in window.notice() and "1 Ann" in window.text()
        assert course.grades("by_hand")[0][0]["Report"] is None
    press(window, "Next")
    assert course.grades("by_hand")[0][0]["Report"] == 9


@pytest.mark.system
def test_run_and_the_report_use_copies(window, course):
    before = course.kept()
    press(window, "Return", "F5")
    window.until("best 7!")
    press(window, "F4")
    (copy,) = course.opened
    assert (copy.name, copy.read_bytes()) == ("报告.docx", b"\0report")
    copy.write_bytes(b"with the teacher's notes")
    press(window, "F9", "F9", "Escape", "Return", "F4")
    assert course.opened[1].read_bytes() == b"with the teacher's notes" and course.kept() == before


def test_a_missing_colon_is_mended_in_a_copy(window, course):
    before = course.kept()
    press(window, "Down", "Return", "F3")
    window.until("This copy\n100")
    assert "As handed in\n0" in window.text() and "a missing colon has been added" in window.text()
    window.top.editor.text.insert("end", "\ndef BlockMove(game, dy): return 1\n")
    press(window, "F7")  # the mark on the screen is not that of this text
    window.until("This copy\n0")
    window.top.editor.text.edit_undo()
    press(window, "F5")
    window.until("This copy\n100")
    press(window, "F7")
    assert (
        course.grades("mark", "code_mark", "needs_a_look")[1] == (0, 100, ["late"])
        and course.kept() == before
    )
    assert window.top.marks.fields["code_mark"].get() == "100"
    press(window, "F7")
    assert course.grades("needs_a_look")[1] == ([],)
    press(window, "F7")
    assert course.grades("needs_a_look")[1] == (["syntax_error", "late"],)


def test_attaching_choosing_and_giving(window, course):
    press(window, "Down", "Down", "Return", "1", "2")
    window.choose_file(course.write("unpacked.zip", zipped({"a.py": right(3), "b.py": wrong(3)})))
    window.click("Attach a file…")
    window.finish_loading()
    assert (
        course.grades("mark", "file")[2] == (100, "a.py")
        and window.top.marks.fields["part report"].get() == "12"
    )
    press(window, "F9", "F9")
    assert window.top.files.shown.name == "work.rar"
    pick_file(window, "b.py")
    window.click("Let this file count")
    window.finish_loading()
    assert course.grades("mark", "file")[2] == (0, "b.py")
    press(window, "Next", "Next", "7")
    window.click("Give to its owner…")
    press(window, "Return")
    window.finish_loading()
    assert "4 Di" in window.text()
    press(window, "Tab", "8", "Escape")
    assert lines(window)[3:] == ["4|Di|0|7|8||15|"]


def test_a_sheet_late_work_and_the_upload(window, course):
    window.choose_file(course.write("a.csv", "ID,Report,Defence\n1,30,20\n4,31,1\n"))
    window.click("Enter a sheet…")
    assert "cell B3" in window.text()
    course.write("a.csv", "ID,Report,Defence\n1,30,20\n4,10,10\n")
    window.go("OK", "Enter a sheet…", "OK", "Add work")
    window.choose_file(
        course.write("Di_4_assignsubmission_file_.zip", zipped({"mine.py": right(4)}))
    )
    window.go("A zip…", "Start")
    window.finish_loading()
    assert "Nothing says when the new work of 4 Di" in window.text()
    window.click("OK")
    assert lines(window)[3] == "4|Di|100|10|10||70|new work"
    window.choose_file(course.write("grades.csv", SHEET))
    window.click("Fill in a table…")
    assert "Students who need a look: 4" in window.text()
    assert [
        line.split(",")[4]
        for line in (course.out / "upload/grades.csv").read_text("utf-8").splitlines()
    ] == ["Grade", "20", "", "", "14"]
    (course.out / "marks.xlsx").write_text("edited")
    window.go("OK", "Open the workbook")
    assert course.opened == [course.out / "marks (2).xlsx"]


def test_a_column_of_marks_is_typed_and_taken_back(window, course):
    press(window, "Return", "2", "0", "Tab", "1")
    wait_for_the_save(window)
    press(window, "5", "Next", "7", "Next")
    assert [list(parts.values()) for (parts,) in course.grades("by_hand")[:2]] == [
        [20, 15],
        [None, 7],
    ]
    window.control("z")
    assert window.notice() == "Taken back. 2 Bo: Defence 7 → –" and "2 Bo" in window.text()
    window.control("z")
    assert window.notice() == "Taken back. 1 Ann: Defence 15 → –" and "1 Ann" in window.text()
    press(window, "9", "Next", "Prior")
    window.click("History")
    assert [line[18:] for line in window.top.words.split("\n")] == ["Defence  9 / 20", "Defence  15 / 20  (taken back)", "Report  20 / 30"]  # fmt: skip
    press(window, "Escape")
    course.enter("ID,Report\n1,3\n2,4\n")
    window.control("z")
    assert "The whole sheet sheet.csv (values: 2)" in window.text()
    press(window, "Return")
    assert window.top.marks.typed()["part report"] == "20" and "Total  79" in window.text()


def test_the_desk_shows_work_that_another_window_has_added(window, course):
    press(window, "Down", "Down", "Return", "5")
    course.mark({"Cy_3_assignsubmission_file/new.pdf": b"%PDF"})
    window.until("There are several versions")
    pick_file(window, "work.rar")
    window.click("Use this version")
    window.finish_loading()
    assert "which_version" not in course.grades("needs_a_look")[2][0]
    assert window.top.marks.typed()["part report"] == "5"


def test_the_roster_and_the_points_are_changed_from_the_table(window, course):
    course.enter("ID,Report,Defence\n1,30,20\n")
    window.click("Add work")
    rows = "学号,姓名,班级\n20260001,Ann,A\n20260002,Bo,B\n20260004,Di,B\n"
    for roster in (rows, rows.replace("1,Ann", "2,Ann").replace("2,Bo", "1,Bo")):
        window.top.paths["roster"] = course.write("new.csv", roster)
        press(window, "F5")
        if window.name != "ChoiceDialog":
            window.finish_loading()
            assert window.name == "MarksScreen", window.text()
            window.click("Add work")
    assert (
        "has 20260002 Ann (A), and that does not agree" in window.text() and misfits(window) == []
    )
    press(window, "Return")  # no answer is chosen for the teacher
    assert "question 1 of 2" in window.text()
    press(window, "Down", "Return", "Down", "Return")
    window.finish_loading()
    window.click("Change the assignment…")
    window.top.typed["points 0"].set("15")
    assert misfits(window) == []
    press(window, "F5")
    assert window.top.choices == ["Scale them: 30 of 30 becomes 15 of 15"]
    press(window, "Down", "Return")
    window.finish_loading()
    assert lines(window)[0] == "20260002|Ann|A|100|15|20||100|"
    press(window, "F8")
    window.click("Settle as absent")
    press(window, "Return", "F5", "F9", "b", "Return")
    assert [line.split("|")[1::6] for line in lines(window)] == [["Bo", ""], ["Di", "Absent"]]
    assert misfits(window) == []
    window.click("Remove students…")
    press(window, "Down", "Down", "Return")
    assert [line.split("|")[1] for line in lines(window)] == ["Ann", "Cy", "unnamed"]
    assert len(list((course.out / "feedback").iterdir())) == 3
    window.control("z")
    press(window, "Return")
    assert len(lines(window)) == 5
