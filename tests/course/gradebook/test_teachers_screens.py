"""A teacher's story in the real window."""

import os

import pytest

from course.assignment.settings import DEFAULT, assignment_text, load_assignment
from tools.made_up_class import solution, write_class


def open_form(window):
    window.click("Teach")
    window.click("Set an assignment")
    window.root.focus_force()
    window.root.update()
    return window.top


@pytest.mark.system
def test_setting_marking_and_an_appeal(window, tmp_path):
    form = open_form(window)
    window.tap("Tab", "h", "m", "Tab", "1", "6", "Tab", "1", "2")
    given = ("Update", "GenerateBlock", "InitGame", "GetPlayerInput")
    for tick in form.controls:
        if tick.winfo_class() == "TCheckbutton" and tick["text"] in given:
            tick.invoke()
    window.choose_file(tmp_path / "week.ini")
    window.control("s")
    assignment = load_assignment(tmp_path / "week.ini")
    assert assignment[:3] == ("hm", 16, 12) and len(assignment.marks) == 3
    assert load_assignment(tmp_path / "week_starter.py") == assignment
    assert "16 rows of 12" in (tmp_path / "week_handout.html").read_text("utf-8")

    window.tap("Escape")
    window.click("Mark a class")
    export, roster = write_class(tmp_path / "class", 4, assignment)
    for path, button in [(export, "A zip…"), (roster, "Choose…")]:
        window.choose_file(path)
        window.click(button)
    window.tap("F5")
    window.until("All  4")
    assert (tmp_path / "class" / "第五周-marks" / "marks.xlsx").exists()
    tree = window.top.table.tree
    window.tap("Right", "Right", "Right", "Right")
    marks = [float(tree.set(row, "c3")) for row in tree.get_children()]
    assert marks == sorted(marks) and marks[0] < marks[-1] == 100

    window.tap("Return", "F3")
    window.until("Points for BlockRotate: 0 / 25")
    assert "clockwise" in window.text() and window.top.report.mark == marks[0]
    window.tap("F2")
    process = window.top.program.process
    window.tap("Escape", "Escape")
    assert process.poll() is not None and window.name == "MarksScreen"
    window.tap("Escape", "Escape", "Escape")
    assert window.name == "MenuScreen"


def test_the_form_keeps_what_was_typed_and_replaces_nobodys_work(window, tmp_path):
    form = open_form(window)
    window.choose_file(tmp_path / "a.ini")
    form.typed["width"].set("17")
    window.click("Write the files…")
    assert "Columns (6 to 16) must be a whole number from 6 to 16" in window.text()
    window.tap("Escape")
    form.typed["width"].set("8")
    for _ in range(2):
        window.click("Write the files…")
        assert "Keep this file" in window.text()
        window.real.pop()
    (tmp_path / "a_starter.py").write_text("# my model answer")
    form.typed["width"].set("9")
    window.click("Write the files…")
    assert "already exists" in window.text() and load_assignment(tmp_path / "a.ini").width == 8


@pytest.mark.slow
def test_cancel_writes_nothing_and_marking_can_begin_again(window, tmp_path):
    window.click("Teach")
    window.click("Mark a class")
    window.choose_file(write_class(tmp_path / "class", 8)[0])
    window.click("A zip…")
    window.load_in_steps()
    window.tap("F5")
    window.until(" / 8")
    window.tap("Escape")
    assert window.name == "MarkForm" and len(os.listdir(tmp_path / "class")) == 2
    window.tap("F5")
    window.until("All  8")


def test_the_lab_follows_the_file_and_hides_our_version(window, tmp_path):
    assignment = DEFAULT._replace(show_model=False, marks={"BlockMove": 1})
    (tmp_path / "a.py").write_text(solution(assignment), encoding="utf-8")
    window.real.open("lab", tmp_path / "a.py")
    window.until("Mark 100")
    assert window.text().count("given") == 6

    def answer(page):
        guide = window.real.switch_to("guide")
        guide.opened[f"docs/guide/en/{page}.md"] = set(range(99))
        guide.go_to(f"guide/{page}")
        return window.text()

    assert "moved.y = moved.y + dy\n    if" not in answer("05-BlockMove")
    assert "Hidden: the assignment asks you" in window.text()
    assert "Hidden" not in answer("06-BlockRotate")
    window.top.follow("source:engine/classic.py")
    assert "now.y + dy" not in window.text() and "size - 1 - i" in window.text()


def test_the_inspector_hides_our_version(window):
    window.folder.mkdir(exist_ok=True)
    hiding = assignment_text(DEFAULT._replace(show_model=False, marks={"BlockMove": 1}))
    (window.folder / "assignment.ini").write_text(hiding)
    window.real.open("positions").open_ready("wall")
    window.tap("a", "F8", "F8", "F8")
    shown = window.top.source.text.get("1.0", "end")
    assert "now.y + dy" not in shown and "def BlockMove" in shown
    assert "Hidden: the assignment asks you" in window.top.source.text.get(
        "current.first", "current.last"
    )
    window.real.go_to_menu()
    window.go("Teach", "Use it in a lecture", "Show the code")
    window.top.open_ready("wall")
    window.tap("a", "F8", "F8", "F8")
    assert "now.y + dy" in window.top.source.text.get("1.0", "end")
