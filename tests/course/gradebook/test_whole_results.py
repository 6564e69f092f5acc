"""All that marking writes and shows for one small class, against figures worked out by hand.

Ann has everything right: 100. Bo has not written BlockRotate (20), and his BlockMove goes on after
the game is over (2% of 10): 79.8. Cy has not written Update (4) or BlockDown (40): 56.
"""

import re
from html import unescape

import openpyxl
import pytest
from helpers import tetris
from student_files import MOVE, RIGHT, change

from tools.copies_benchmark import read_solutions

ASSIGNMENT = """[assignment]
title = Week 5
[marks]
Update = 4
BlockMove = 10
BlockRotate = 20
GenerateBlock = 6
InitGame = 8
BlockDown = 40
GetPlayerInput = 12
"""
MOVES_AFTER_THE_END = change(MOVE + "    if game.is_over:\n        return\n", MOVE)
OWN_WAY = "from engine.board import copy_block\n"  # so that Bo has not copied from Ann
OWN_WAY += re.sub(r"(?s)def BlockMove.*(?=def BlockDown)", "", read_solutions("solutions.txt")[27])
ABSENT = "Nothing was handed in."
OVER = [
    "Tried BlockMove(game, -1) after the game is over.",
    "Before",
    "Expected",
    "Yours",
    "y should be 3, but is 2.",
    "Hint: The game was already over, so this function should have done nothing."
    " Begin it with step 0.",
]


def without(source, *functions):
    """Return the source with these functions left as the starter has them."""
    for name in functions:
        source = re.sub(rf"(def {name}\(.*\n)(    .*\n)+", r"\1    pass\n", source)
    return source


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    (folder / "class").mkdir()
    files = {
        "week5.ini": ASSIGNMENT,
        "roster.csv": "ID,Name\n0260001,Ann\n0260002,Bo\n0260003,Cy\n0260004,Di\n",
        "class/0260001_Ann.py": RIGHT,
        "class/0260002_Bo.py": without(MOVES_AFTER_THE_END, "BlockRotate") + OWN_WAY,
        "class/0260003_Cy.py": without(RIGHT, "Update", "BlockDown"),
    }
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    options = ["--assignment", "week5.ini", "--roster", "roster.csv", "--out", "out"]
    home = {"TETRIS_HOME": str(folder / "home"), "LANGUAGE": "en"}  # own_home comes too late
    done = tetris("lab", "mark", "class", *options, cwd=folder, **home)
    assert done.returncode == 0, done.stderr
    return folder / "out"


def visible_lines(page):
    """Return a page's text without its drawings. A table's row is a line, with | between cells."""
    html = re.sub(r"(?s)<(head|svg)\b.*?</\1>", "", page.read_text("utf-8"))
    html = re.sub(r"</(t[dh]|span)><(t[dh]|span)\b[^>]*>", " | ", html)
    html = re.sub(r"</(p|h\d|tr|figure)>", "\n", html)
    lines = unescape(re.sub("<[^>]*>", "", html)).split("\n")
    return [" ".join(line.split()).rstrip(" |") for line in lines if line.strip()]


def test_the_csv_file(results):
    assert (results / "marks.csv").read_bytes().decode() == (
        "\ufeffNumber,Name,Mark,Update,BlockMove,BlockRotate,GenerateBlock,InitGame,BlockDown,"
        "GetPlayerInput,file,Notes,Code mark,Late days,Comment,Settled,Late penalty,Total,"
        "Needs a look,Version\r\n"
        "0260001,Ann,100,4,10,20,6,8,40,12,0260001_Ann.py,,,,,,0,100,,0\r\n"
        "0260002,Bo,79.8,4,9.8,0,6,8,40,12,0260002_Bo.py,,,,,,0,79.8,,0\r\n"
        "0260003,Cy,56,0,10,20,6,8,0,12,0260003_Cy.py,,,,,,0,56,,0\r\n"
        "0260004,Di,,,,,,,,,,Nothing was handed in.,,,,,0,,,0\r\n"
    )


def test_the_workbook(results):
    entered = (None, None, "", None, 0)
    assert list(openpyxl.load_workbook(results / "marks.xlsx").active.values) == [
        ("Number", "Name", "Mark", "Update", "BlockMove", "BlockRotate", "GenerateBlock",
         "InitGame", "BlockDown", "GetPlayerInput", "file", "Notes", "Code mark", "Late days",
         "Comment", "Settled", "Late penalty", "Total", "Needs a look", "Version"),
        ("0260001", "Ann", 100, 4, 10, 20, 6, 8, 40, 12, "0260001_Ann.py", "", *entered, 100, "", 0),
        ("0260002", "Bo", 79.8, 4, 9.8, 0, 6, 8, 40, 12, "0260002_Bo.py", "", *entered, 79.8, "", 0),
        ("0260003", "Cy", 56, 0, 10, 20, 6, 8, 0, 12, "0260003_Cy.py", "", *entered, 56, "", 0),
        ("0260004", "Di", None, None, None, None, None, None, None, None, "", ABSENT, *entered, None, "", 0),
    ]  # fmt: skip


def test_the_table_on_the_screen(results, window, monkeypatch):
    monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **options: str(results))
    window.go("Teach", "Open a gradebook")
    tree = window.top.table.tree
    lines = [[tree.heading(column, "text") for column in tree["columns"]]]
    lines += [[tree.set(row, column) for column in tree["columns"]] for row in tree.get_children()]
    assert ["|".join(map(str, line)) for line in lines] == [
        "Number|Name|Code|Late|Total|Still to do",
        "0260001|Ann|100||100|",
        "0260002|Bo|79.8||79.8|",
        "0260003|Cy|56||56|",
        "0260004|Di||||Nothing was handed in.",
    ]
    assert window.buttons()[1:5] == ["All  4", "To mark  0", "Needs a look  0", "Absent  1"]


def test_the_summary(results):
    assert visible_lines(results / "summary.html") == [
        "Week 5: summary",
        "The totals",
        "Class | Students | Absent | No total yet | Mean | Median | Standard deviation | Highest"
        " | Lowest | Pass rate | 90–100 | 80–89 | 70–79 | 60–69 | 0–59",
        "All | 4 | 0 | 1 | 78.6 | 79.8 | 18 | 100 | 56 | 66.7% | 1 | 0 | 1 | 0 | 1",
        "The figures are of the students who have a total, without the absent."
        " A total of 60 or more passes.",
        "Total | Students",
        "100 | 1",
        "90–99 | 0",
        "80–89 | 0",
        "70–79 | 1",
        "60–69 | 0",
        "50–59 | 1",
        "40–49 | 0",
        "30–39 | 0",
        "20–29 | 0",
        "10–19 | 0",
        "0–9 | 0",
        "The automatic marks",
        "3 of 4 students have a mark.",
        "The mean is 78.6, and the median 79.8.",
        "Function | pass",
        "Update | 2",
        "BlockMove | 2",
        "BlockRotate | 2",
        "GenerateBlock | 3",
        "InitGame | 3",
        "BlockDown | 2",
        "GetPlayerInput | 3",
        "The commonest mistakes",
        "BlockMove, students: 1",
        *OVER,
        "What you should check",
        "This part names students: do not show it in class."
        " Equal code is a reason to look, not proof, and changes no mark.",
        "Number | Name | Notes",
        f"0260004 | Di | {ABSENT}",
    ]


def test_a_feedback_page(results):
    assert visible_lines(results / "feedback" / "0260002_Bo.html") == [
        "Week 5",
        "0260002 Bo",
        "Mark: 79.8 of 100",
        "The file that was marked: 0260002_Bo.py",
        "Function | Points | Groups of cases",
        "Update | 4 / 4 | ✓ Draws the block 2.2 / 2.2 | ✓ In a corner 1.08 / 1.08"
        " | ✓ Random positions 0.4 / 0.4 | ✓ Edge case (above the board) 0.32 / 0.32",
        "BlockMove | 9.8 / 10 | ✓ Moves 3 / 3 | ✓ Stopped by filled cells 2.5 / 2.5"
        " | ✓ Walls and floor 2.5 / 2.5 | ✓ Random positions 1 / 1"
        " | ✓ Edge case (above the board) 0.8 / 0.8 | ✗ Edge case (game over) 0 / 0.2",
        "BlockRotate | 0 / 20 | ✗ Turns 0 / 8 | ✗ Stopped by filled cells 0 / 4"
        " | ✗ Walls and floor 0 / 4 | ✗ Random positions 0 / 2"
        " | ✗ Edge case (above the board) 0 / 1.6 | ✗ Edge case (game over) 0 / 0.4",
        "GenerateBlock | 6 / 6 | ✓ The shapes 2.1 / 2.1 | ✓ The start position 1.5 / 1.5"
        " | ✓ A grid of its own 0.9 / 0.9 | ✓ Fair chances 1.5 / 1.5",
        "InitGame | 8 / 8 | ✓ An empty board, no score 3.2 / 3.2 | ✓ Two blocks 2.4 / 2.4"
        " | ✓ Games share nothing 2.4 / 2.4",
        "BlockDown | 40 / 40 | ✓ Falls 6 / 6 | ✓ Lands 8 / 8 | ✓ Clears rows 8 / 8"
        " | ✓ Scores 4 / 4 | ✓ Ends the game 6 / 6 | ✓ Random positions 4 / 4"
        " | ✓ Edge case (above the board) 3.2 / 3.2 | ✓ Edge case (game over) 0.8 / 0.8",
        "GetPlayerInput | 12 / 12 | ✓ A, D, W and S 5.4 / 5.4 | ✓ Space drops 3 / 3"
        " | ✓ Other keys 1.2 / 1.2 | ✓ Random positions 1.2 / 1.2"
        " | ✓ Edge case (above the board) 0.96 / 0.96 | ✓ Edge case (game over) 0.24 / 0.24",
        "BlockMove 9.8 / 10",
        "Edge case (game over)",
        *OVER,
        "BlockRotate 0 / 20",
        "It is not written yet. Follow its comments, and save.",
        "On the boards, blue is the falling block, grey is a fixed cell, and a red frame marks a"
        " difference. Open your file in the Lab and press Step to watch the first case that fails.",
    ]


def test_ticks_are_green_and_crosses_are_red(results):
    page = (results / "feedback" / "0260002_Bo.html").read_text("utf-8")
    assert set(re.findall(r'class="(\w+)">([✓✗])', page)) == {("good", "✓"), ("bad", "✗")}
    colours = dict(re.findall(r"\.(good|bad) \{ color: (#\w+)", page))
    assert colours == {"good": "#0f7338", "bad": "#c81e2b"}
