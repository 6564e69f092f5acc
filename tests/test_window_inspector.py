"""The inspector and the Lab screen, in the real window."""

import sys

import pytest
from helpers import ROOT, TESTS, stack

from engine.matches.match import summary
from lab.runner import check_file


def marked(window, file=None):
    """Return the marked line, once it is certain that the source file has it at that number."""
    text = window.top.source.text
    number, line = text.get(*text.tag_ranges("current")).rstrip("\n").lstrip().split(" ", 1)
    source = (file or ROOT / window.top.walk.step.file).read_text(encoding="utf-8-sig")
    assert source.split("\n")[int(number) - 1] == line
    assert text.bbox(f"{number}.0")
    return line.split("#")[0].strip()


def walk(window, key):
    lines = []
    window.tap(key)
    while window.top.walk.step:
        lines.append(marked(window))
        window.tap(key)
    return lines


def open_position(window, name):
    window.click("Positions")
    window.click(name)
    return summary(window.top.walk.match)


def test_through_a_refused_rotation_and_back(window):
    before = open_position(window, "A refused turn")
    window.tap("w")
    forwards = [marked(window), *walk(window, "F8")]
    assert forwards.count("turned.block[i][j] = now.block[j][size - 1 - i]") == 16
    assert "game.now_block = turned" not in forwards
    assert summary(window.top.walk.match) == before
    assert walk(window, "F6") == forwards[::-1]
    window.tap("w")
    while "is_blocked" not in marked(window):
        window.tap("F8")
    assert "Step 3: Test whether" in window.text()
    assert "cell (16, 3) is already filled" in window.text()
    assert window.text().count("×") == 3
    window.tap("F7")
    assert marked(window) == "for x, y in cells(block):"


def test_through_a_two_row_clear_and_back_and_into_earlier_moves(window):
    before = open_position(window, "Rows with a gap between them")
    window.tap("F4")
    forwards = [marked(window), *walk(window, "F8")]
    assert "count = remove_full_rows(grid)" in forwards
    assert stack(window.top.walk.match.games[0]) == ["##.######I", "####.####I"]
    assert walk(window, "F6") == forwards[::-1]
    assert summary(window.top.walk.match) == before
    assert "game.now_block = lower" in walk(window, "F6")
    window.tap("F5")
    assert (window.top.match.games[0].now_block.x, window.timers()) == (15, 1)
    window.tap("space")
    assert window.top.match.games[0].score == 4


def test_the_source_is_copied_without_its_line_numbers(window):
    open_position(window, "Against the wall")
    window.event("KeyPress", "c", state=4)
    assert window.root.clipboard_get() == (ROOT / "engine" / "classic.py").read_text()


def test_each_kick_is_shown(window):
    open_position(window, "Modern: a wall kick")
    window.tap("w")
    tried = []
    while window.top.walk.step:
        if marked(window) == "if game.fits(turned):":
            tried.append((window.top.walk.step.trial.y, "beyond the wall" in window.text()))
        window.tap("F8")
    assert tried == [(-1, True), (0, False)]


@pytest.mark.parametrize("mode", ["classic", "mini", "sprint", "duel", "modern-duel"])
def test_the_live_view_explains_a_refusal_and_leaves_no_tracer(window, mode):
    tracer = sys.gettrace()
    screen = window.launch(mode, blocks="O")
    window.wait(2400 if "duel" in mode else 0)
    window.tap("F2", *["a"] * 5)
    assert "BlockMove(-1): refused, cell (-2, -1) is beyond the wall" in " ".join(
        window.text().split()
    )
    window.tap("F5", "F4", "F8", "F2")
    assert (window.top, screen.inspector, sys.gettrace()) == (screen, None, tracer)
    assert screen.match.inputs[-1].key == "tick"


def test_the_text_size_changes(window):
    open_position(window, "Against the wall")
    before = window.top.source.text["font"]
    window.click("Aa")
    assert (window.real.settings.text_size, window.top.source.text["font"] != before) == (15, True)


def test_the_lab_screen_from_a_new_file_to_playing_it(window, tmp_path, monkeypatch):
    path, launched = tmp_path / "作业 1.py", []
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **options: str(path))
    monkeypatch.setattr("common.programs.launch", launched.append)
    monkeypatch.setattr("shutil.which", lambda name: name)
    window.click("Lab")
    window.tap("n")
    window.until("Update is not written yet")
    window.tap("e")
    assert launched[0][-1] == str(path.resolve())

    with open(path, "a", encoding="utf-8") as file:
        file.write("\ndef BlockMove(game, dy):\n    game.now_block.y -= dy  # 2.\n")
    window.until("went the wrong way")
    window.tap("F2")
    assert marked(window, path) == "game.now_block.y -= dy"
    assert "Step 2: Add dy" in window.text()
    window.tap("Escape", "p", "a")
    assert window.top.match.games[0].now_block.y == 4
    window.tap(*["a"] * 6)
    assert "outside the board" in window.text()
    window.tap("Escape")
    assert window.name == "LabScreen"


def play(window, tmp_path, source):
    from gui.lab.student_game import play_student

    (tmp_path / "work.py").write_text(source)
    play_student(window.real, check_file(tmp_path / "work.py"))
    return window.top


@pytest.mark.parametrize("line", ["while game.score == 0: pass", "game.board[99] = []", "input()"])
@pytest.mark.parametrize("inspector", [[], ["F2"]], ids=["plain", "live"])
def test_a_fault_in_their_code_pauses_and_shows_the_line(window, tmp_path, line, inspector):
    screen = play(window, tmp_path, f"def BlockRotate(game):\n    game.lines = 5\n    {line}\n")
    window.tap(*inspector, "a", "w", "space")
    assert f"Line 3: {line}" in window.text()
    assert (window.timers(), screen.match.games[0].lines, len(screen.match.inputs)) == (0, 0, 1)
    window.tap("F2")
    assert marked(window, tmp_path / "work.py") == line
    window.tap("Escape", "p", "space")
    assert (screen.match.locks[0], window.timers()) == (1, 1)


def test_rewinding_deals_the_same_blocks_however_the_student_draws_them(window, tmp_path):
    screen = play(window, tmp_path, (TESTS / "solutions" / "in_place.py").read_text())
    window.tap(*["space"] * 4)
    before = summary(screen.match)
    window.tap("F5", "F6")
    marked(window, tmp_path / "work.py")
    window.tap("F5")
    assert summary(screen.match) == before
