"""The Lab with a student's own program: several files, breakpoints, errors, input and room."""

import tkinter as tk

import pytest
from lab_windows import open_lab, type_in, wait_for
from own_solution import RIGHT, change
from whole_programs import write_files

from cli.options import parse
from common.saved.store import Store
from course.assignment.settings import DEFAULT
from course.assignment.starter import player_starter, starter_text
from course.lab.document import latest_file
from course.lab.output_pane import screen_of
from course.lab.student_game import record_case
from engine.problem import Problem
from tools.tour import misfits, wait_for_report

MAIN = (
    "import scores\n"
    + RIGHT
    + "\ndef fall(table):\n    table.append(7)\n    print(scores.best(table))\n"
)
MAIN += "\nif __name__ == '__main__':\n    fall([])\n    print('end')\n"
SCORES = "def best(table):\n    top = max(table)\n    return top\n"


@pytest.fixture
def lab(window, tmp_path, monkeypatch):
    monkeypatch.setattr(tk.Menu, "tk_popup", lambda *arguments: None)  # it would wait for the mouse
    write_files(tmp_path, {"scores.py": SCORES})
    return open_lab(window, tmp_path, MAIN)[0]


def from_menu(window, words):
    window.root.nametowidget("pop_up").invoke(words)
    window.root.update()


def output(lab):
    return lab.output.text.get("1.0", "end").strip()


def current_line(window):
    return window.top.source.text.get("current.first", "current.last").split(None, 1)[1].strip()


def test_an_imported_file_has_a_tab_and_the_main_file_is_checked(window, lab, tmp_path):
    window.click("scores.py")
    lab.editor.text.insert("end", "LIMIT = 5\n")
    window.control("s")
    window.until("7 of 7 pass")
    assert (
        tmp_path / "scores.py"
    ).read_text() == SCORES + "LIMIT = 5\n" and tmp_path.name in window.text()
    window.choose_file(tmp_path / "sounds.py")
    window.click("Empty file…")
    window.root.update()
    type_in(window, "x = 1")
    window.reopen()
    assert latest_file(Store(window.folder)).name == "作业 1.py"
    lab = window.real.open("lab")
    window.click("Open…")
    assert (lab.editor.content(), len(lab.session.documents)) == ("x = 1", 3)
    window.click("More…")
    from_menu(window, "Make this the main file")
    window.until("there is nothing to check")
    assert "0 of 7" not in window.text()


def test_a_breakpoint_by_a_click_in_the_margin(window, lab):
    window.click("scores.py")
    window.root.update()
    lab.editor.numbers.event_generate("<Button-1>", x=8, y=lab.editor.text.dlineinfo("3.0")[1] + 3)
    lab.editor.text.insert("1.0", "# A line above it.\n")
    window.tap("F5")
    wait_for(window, lambda: window.name == "DebugScreen")
    assert (current_line(window), "top = 7" in window.text(), misfits(window)) == (
        "return top",
        True,
        [],
    )
    window.tap("F6")
    assert (current_line(window), "top = 7" in window.text()) == ("top = max(table)", False)
    window.tap("F5")
    wait_for(window, lambda: output(lab) == "7\nend")


def test_f2_in_my_own_function_steps_through_that(window, lab):
    lab.editor.go_to(lab.editor.def_lines("fall")[0] + 2)
    window.tap("F2")
    wait_for(window, lambda: window.name == "DebugScreen")
    window.tap("F8", "F7")
    assert current_line(window) == "top = max(table)"
    window.tap("Escape")
    assert (lab.session.program, lab.session.document.path.name, lab.editor.line_at("insert")) == (
        None,
        "scores.py",
        2,
    )


@pytest.mark.parametrize("key", ["F5", "Escape"], ids=["Go on", "Stop"])
def test_the_step_view_can_be_left_after_its_lab_has_closed(window, lab, key):
    lab.editor.go_to(lab.editor.def_lines("fall")[0] + 2)
    window.tap("F2")
    wait_for(window, lambda: window.name == "DebugScreen")
    window.real.switch_to("lab")  # as the help and the guide let a student do
    window.real.pop()
    window.real.destroy(lab.canvas)
    window.tap(key)
    assert window.name == "MenuScreen"


@pytest.mark.system
def test_a_failed_run_marks_its_line_in_the_right_file(window, lab):
    lab.editor.set_content(MAIN.replace("table.append(7)", "pass"), can_undo=True)
    window.tap("F5")
    window.until("Your program has failed")
    wait_for_report(lab)
    assert lab.editor.text.get("error.first", "error.last").strip() == "top = max(table)"
    assert "scores.py, line 2" in window.text() and "hand this file in" not in window.text()
    window.click("See the variables at that moment")
    assert "table = []" in window.text()
    window.tap("F6")
    assert current_line(window) == "print(scores.best(table))"
    window.tap("Escape")
    window.control("s")
    window.until("7 of 7 pass")


@pytest.mark.system
def test_input_is_typed_after_its_question_and_a_board_gets_room(window, tmp_path):
    source = (
        "import os\nif __name__ == '__main__':\n    print('Choose: ', end='')\n    name = input()\n"
    )
    source += (
        "    os.system('cls')\n    print('\\x1b[31m#\\x1b[0m\\n' * 20 + '10%\\r99% ' + name)\n"
    )
    lab, _ = open_lab(window, tmp_path, source)
    window.root.focus_force()
    window.tap("F5")
    wait_for(
        window, lambda: output(lab) == "Choose:" and window.root.focus_get() is lab.output.text
    )
    window.tap("BackSpace")
    type_in(window, "ab")
    assert output(lab) == "Choose: ab"
    type_in(window, "\n")
    wait_for(window, lambda: not lab.session.program)
    assert (
        output(lab) == "#\n" * 20 + "99% ab"
        and lab.output.text.bbox("1.0")
        and lab.output.text.bbox("21.0")
    )
    assert window.root.focus_get() is lab.editor.text and misfits(window) == []


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("ab\ncd\x1b[Hx", "xb|cd"),
        ("a\nb\n\x1b[2Ac\x1b[K", "c|b|"),
        ("a\x1b[?25l\a\bb\x1b[3", "b"),
        ("a\x1b[2J\x1b[2;3Hb", "|  b"),
    ],
)
def test_console_codes(printed, shown):
    assert "|".join("".join(words for words, _ in line) for line in screen_of(printed)) == shown


def test_checks_can_be_switched_off_in_a_copy_and_stay_off(window, lab, tmp_path):
    window.choose_file(tmp_path / "extras.py")
    window.go("Save a copy…", "More…")
    from_menu(window, "Switch the checks off")
    window.reopen()
    window.real.open("lab")
    assert "The checks are off" in window.text() and not window.top.session.check
    window.click("Switch the checks on")
    window.until("7 of 7 pass")
    assert (tmp_path / "extras.py").read_text("utf-8-sig") == MAIN


def test_a_passing_case_can_be_chosen(window, lab, monkeypatch):
    started = []
    monkeypatch.setattr(lab.session, "start", lambda kind, task, settings: started.append(task))
    wait_for_report(lab)
    window.go("BlockDown", "Step through a case…")
    window.top.field.insert(0, "two rows")
    window.tap("Return")
    function, number = started[0]
    recording, before, failure = record_case(lab.session.main.path, DEFAULT, function, number)
    assert (recording.steps[-1].game.lines - before.lines, failure) == (2, None)


def test_step_shows_the_error_that_the_check_has_reported(tmp_path):
    source = change("moved.y += dy", "moved.y += 1 / 0", 'key == "w"', 'key == "W"')
    (tmp_path / "a.py").write_text(source)
    for number in (None, 0):
        recording, _, _ = record_case(tmp_path / "a.py", DEFAULT, "GetPlayerInput", number)
        assert recording.error is None


def test_replace_comment_and_the_right_click_menu(window, lab):
    lab.editor.set_content("x = 1\nif x:\n    X = x\n", can_undo=False)
    window.control("h")
    lab.editor.text.focus_set()
    window.root.update()
    window.control("h")  # again, from the code: what is typed next must not go there
    assert lab.find_bar.has_focus()
    lab.find_bar.insert(0, "x")
    lab.find_bar.replacement.insert(0, "xx")
    window.click("This one")
    assert lab.editor.content() == "xx = 1\nif x:\n    X = x\n" and misfits(window) == []
    window.click("Replace all")
    assert lab.editor.content() == "xxxx = 1\nif xx:\n    X = xx\n"
    lab.editor.text.edit_undo()
    lab.editor.text.tag_remove("sel", "1.0", "end")
    lab.editor.text.tag_add("sel", "2.0", "4.0")
    lab.editor.text.event_generate("<Button-3>", x=5, y=5)
    from_menu(window, "Comment or uncomment")
    assert lab.editor.content() == "xx = 1\n# if x:\n#     X = x\n"
    window.control("slash")
    assert lab.editor.content() == "xx = 1\nif x:\n    X = x\n"


def test_typing_on_a_blank_line_of_the_starter_is_indented(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, starter_text())
    line = int(lab.editor.text.search("# 2.", "1.0").split(".")[0]) - 1
    lab.editor.go_to(line)
    type_in(window, "x = 1\n")
    window.tap("BackSpace")
    type_in(window, "y")
    assert lab.editor.text.get(f"{line}.0", f"{line + 1}.end") == "    x = 1\ny"


def test_the_panes_can_be_dragged_and_a_larger_window_shows_more(window, lab):
    def sizes():
        window.root.update()
        return lab.editor.winfo_width(), lab.editor.winfo_height(), lab.editor.font

    width, height, font = sizes()
    x, y = map(round, lab.panes.gaps["down"].middle)
    for event, at in [("<Button-1>", y), ("<B1-Motion>", y - 100), ("<ButtonRelease-1>", y - 100)]:
        lab.canvas.event_generate(event, x=x, y=at)
    assert sizes() == (width, pytest.approx(height - 100, abs=2), font)
    window.root.geometry("1920x1080")
    wait_for(window, lambda: lab.width == 1920)
    assert sizes()[0] > 1150 and sizes()[1] > 500 and sizes()[2] == font and misfits(window) == []
    window.tap("F3")
    window.root.update()
    stack = window.root.winfo_children  # from the back to the front
    assert stack().index(lab.canvas) < stack().index(window.real.backdrop)  # no edge shows
    window.tap("F3")
    window.root.update()
    assert stack().index(lab.canvas) > stack().index(window.real.backdrop)


def test_a_player_is_tried_on_five_games_beside_its_previous_score(window, tmp_path, monkeypatch):
    monkeypatch.setattr("course.contest.games.BLOCKS", 30)
    monkeypatch.setattr("course.contest.games.sample_scores", {"simple.py": 1, "four_rows.py": 2})
    lab, _ = open_lab(window, tmp_path, player_starter())
    window.go("Five games", "New seeds")
    window.until("Each game")
    trials, (first, none) = lab.session.trials, lab.session.trials.medians()
    lab.editor.text.insert("end", "def ChooseKeys(game):\n    return ''\n")
    window.control("s")
    window.until("Before your change")
    assert (none, trials.medians(), len(set(trials.seeds) - {1})) == (
        None,
        (0, first),
        5,
    ) and misfits(window) == []
    window.tap("F6")
    assert window.top is lab and lab.session.program.is_running()  # in a window of its own


def test_a_file_dropped_on_the_program_opens_in_the_lab():
    options = parse(["C:\\作业\\My Game.PY", "--lang", "en"])
    assert (options.command, options.words) == ("lab", ["C:\\作业\\My Game.PY"])


def test_an_error_does_not_move_the_cursor_of_a_student_who_is_typing(window, lab):
    lab.editor.text.insert("end", "1 / 0\n")
    window.tap("F5")
    window.click("scores.py")
    lab.editor.text.insert("end", "# a remark")
    window.until("ZeroDivisionError")
    assert lab.session.document.path.name == "scores.py"


def test_a_file_with_unsaved_work_is_not_closed(window, lab):
    window.click("scores.py")
    lab.editor.text.insert("end", "LIMIT = 5\n")
    with pytest.raises(Problem, match="save first"):
        lab.change_files(lab.session.close_shown)
    window.control("s")
    lab.change_files(lab.session.close_shown)
    assert lab.session.documents == [lab.session.main]


def test_a_console_game_has_no_mark_and_half_typed_input_does_not_last(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "while input('Again? ') != 'n':\n    print('hi')\n")
    window.until("there is nothing to check")
    for _ in range(2):
        window.tap("F5")
        wait_for(window, lambda: output(lab) == "Again?")
        lab.output.text.insert("end", "5")


def test_the_menu_more_opens_above_a_pointer_at_the_bottom_of_the_display(window, lab, monkeypatch):
    places, bottom = [], window.root.winfo_screenheight() - 5
    monkeypatch.setattr(tk.Menu, "tk_popup", lambda menu, *place: places.append(place))
    for y in (20, bottom):
        monkeypatch.setattr(window.root, "winfo_pointerxy", lambda y=y: (300, y))
        window.click("More…")
    height = window.root.nametowidget("pop_up").winfo_reqheight()
    assert places == [(300, 20), (300, bottom - height)] and height > 100
