"""The forms for marking and for the contest: whatever is chosen in them reaches the results."""

import os

import pytest
from helpers import tetris
from student_files import RIGHT

from tools.made_up_class import archive

# The work is named by number only, so a name in the results has come from the roster.
ROSTER = "ID,Name\n0260001,Ann\n0260002,Bo\n"
BY_HAND = "Code mark,Late days,Comment,Settled,Late penalty,Total,Needs a look,Version"
PLAYER = "def ChooseKeys(game):\n    return ''\n"  # it never fills a row


def press(window, row, words):
    """Click a button in the row with this heading. Other rows have buttons of the same name."""
    canvas = window.top.canvas
    window.root.update()
    texts = [item for item in canvas.find_all() if canvas.type(item) == "text"]
    places = [(canvas.itemcget(item, "text"), *canvas.coords(item)) for item in texts]
    (top,) = [y for each, x, y in places if each == row]
    y, x = min((y, x) for each, x, y in places if each == words and y > top)
    canvas.event_generate("<Button-1>", x=round(x), y=round(y))


def choose(window, row, words, path):
    window.choose_file(path)
    window.monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **options: str(path))
    press(window, row, words)


def lines_of(path):
    return path.read_text("utf-8-sig").splitlines()


def replays_in(folder):
    return [path.read_bytes() for path in sorted(folder.glob("replays/*/*.json"))]


@pytest.fixture
def mark_form(window, tmp_path):
    """The form with a class, a roster and an assignment chosen."""
    (tmp_path / "class.zip").write_bytes(archive({"0260001.py": RIGHT}))
    (tmp_path / "roster.csv").write_text(ROSTER)
    (tmp_path / "week.ini").write_text("[marks]\nUpdate = 1\nBlockMove = 3\n")
    window.folder.mkdir(exist_ok=True)
    (window.folder / "assignment.ini").write_text("[marks]\nBlockRotate = 1\n")
    window.go("Teach", "Mark a class")
    choose(window, "1. The students' work", "A zip…", tmp_path / "class.zip")
    choose(window, "2. The roster", "Choose…", tmp_path / "roster.csv")
    choose(window, "3. The assignment file", "Choose…", tmp_path / "week.ini")


def test_marking_uses_each_chosen_path(window, tmp_path, mark_form):
    choose(window, "5. The folder for the results", "A folder…", tmp_path / "chosen")
    window.click("Start")
    window.until("Marking desk")
    assert lines_of(tmp_path / "chosen" / "marks.csv") == [
        f"Number,Name,Mark,Update,BlockMove,file,Notes,{BY_HAND}",
        "0260001,Ann,100,25,75,0260001.py,,,,,,0,100,,0",
        "0260002,Bo,,,,,Nothing was handed in.,,,,,0,,,0",
    ]
    assert not (tmp_path / "class-marks").exists()


def test_none_takes_back_the_roster_and_the_assignment(window, tmp_path, mark_form):
    press(window, "2. The roster", "None")
    press(window, "3. The assignment file", "None")
    window.click("Start")
    window.until("Marking desk")
    assert lines_of(tmp_path / "class-marks" / "marks.csv") == [
        f"Number,Name,Mark,BlockRotate,file,Notes,{BY_HAND}",  # the data folder's assignment
        "0260001,,100,100,0260001.py,,,,,,0,100,,0",
    ]


def test_the_contest_uses_each_chosen_path_and_the_seed(window, tmp_path):
    (tmp_path / "players").mkdir()
    (tmp_path / "players" / "0260001.py").write_text(PLAYER)
    (tmp_path / "roster.csv").write_text(ROSTER)
    window.go("Teach", "Hold a contest")
    choose(window, "4. The folder for the results", "A folder…", tmp_path / "chosen")
    choose(window, "1. The students' work", "A folder…", tmp_path / "players")
    choose(window, "2. The roster", "Choose…", tmp_path / "roster.csv")
    press(window, "3. The seed", "Choose…")
    window.root.update()
    window.tap("4", "7", "1", "1", "Return")
    assert " 4711 " in window.text()
    window.click("Start")
    window.until("Press Space")
    window.tap("t")
    assert "Seed 4711" in window.text() and "players-contest" not in os.listdir(tmp_path)
    assert lines_of(tmp_path / "chosen" / "ranking.csv") == [
        "Rank,Number,Name,Median,Game 1,Game 2,Game 3,Game 4,Game 5,Notes,% of best",
        "1,0260001,Ann,0,0,0,0,0,0,,0",
        ",0260002,Bo,,,,,,,Nothing was handed in.,",
    ]

    for seed in ("4711", "4712"):
        tetris("contest", "players", "--seed", seed, "--out", seed, "--json", cwd=tmp_path)
    played, same, other = (replays_in(tmp_path / name) for name in ("chosen", "4711", "4712"))
    assert played == same and len({*played, *other}) == 10
