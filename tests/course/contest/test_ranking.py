"""The whole ranking of a contest whose players score just what they are told to.

The median ranks them, and between equal medians the sum. So Eve's sum does not help her, Bo comes
before Ann, and Cy and Di, who are equal in both, share a rank.
"""

import openpyxl
import pytest
from helpers import tetris
from whole_programs import write_files

from course.contest.games import SAMPLES
from course.contest.ranking import Contest, load_contest
from course.support.jobs import finish

SCORES = {
    "0260001_Ann": [3, 0, 5, 3, 1],  # median 3, sum 12
    "0260002_Bo": [2, 4, 3, 4, 2],  # median 3, sum 15
    "0260003_Cy": [0, 1, 2, 3, 4],  # median 2, sum 10
    "0260004_Di": [4, 2, 1, 0, 3],  # median 2, sum 10
    "0260005_Eve": [1, 8, 0, 7, 1],  # median 1, sum 17
}
# It removes rows until it has the score that is wanted in this game. Then it fills the board.
PLAYER = """
from engine.computer.drops import all_drops

wanted = [None, *{scores}]

def badness(drop):
    columns = ["".join(column).lstrip() for column in zip(*drop.board)]
    bumps = sum(abs(len(a) - len(b)) for a, b in zip(columns, columns[1:]))
    return bumps + drop.height + 6 * "".join(columns).count(" ") - 20 * drop.rows

def ChooseKeys(game):
    if game.score == 0 and all(cell == " " for row in game.board for cell in row):
        del wanted[0]
    drops = all_drops(game.board, game.now_block)
    if game.score < wanted[0]:
        drops = [drop for drop in drops if game.score + 3 * drop.rows - 2 <= wanted[0]]
        return min(drops, key=badness).keys
    drops = [drop for drop in drops if drop.rows == 0]
    return max(drops, key=lambda drop: drop.height).keys if drops else ""
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contest")
    (folder / "class").mkdir()
    for name, scores in SCORES.items():
        (folder / "class" / f"{name}.py").write_text(PLAYER.format(scores=scores))
    home = {"TETRIS_HOME": str(folder / "home"), "LANGUAGE": "en"}  # own_home comes too late
    done = tetris("contest", "class", "--seed", 7, "--out", "out", "--json", cwd=folder, **home)
    assert done.returncode == 0, done.stderr
    return folder / "out"


def test_the_csv_file(results):
    assert (results / "ranking.csv").read_bytes().decode() == (
        "\ufeffRank,Number,Name,Median,Game 1,Game 2,Game 3,Game 4,Game 5,Notes,% of best\r\n"
        "1,0260002,Bo,3,2,4,3,4,2,,100\r\n"
        "2,0260001,Ann,3,3,0,5,3,1,,100\r\n"
        "3,0260003,Cy,2,0,1,2,3,4,,66.7\r\n"
        "3,0260004,Di,2,4,2,1,0,3,,66.7\r\n"
        "5,0260005,Eve,1,1,8,0,7,1,,33.3\r\n"
    )


def test_the_workbook(results):
    games = ("Game 1", "Game 2", "Game 3", "Game 4", "Game 5")
    assert list(openpyxl.load_workbook(results / "ranking.xlsx").active.values) == [
        ("Rank", "Number", "Name", "Median", *games, "Notes", "% of best"),
        (1, "0260002", "Bo", 3, 2, 4, 3, 4, 2, "", 100),
        (2, "0260001", "Ann", 3, 3, 0, 5, 3, 1, "", 100),
        (3, "0260003", "Cy", 2, 0, 1, 2, 3, 4, "", 66.7),
        (3, "0260004", "Di", 2, 4, 2, 1, 0, 3, "", 66.7),
        (5, "0260005", "Eve", 1, 1, 8, 0, 7, 1, "", 33.3),
    ]


def test_the_table_on_the_screen(results, window, monkeypatch):
    monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **options: str(results))
    window.go("Teach", "Open a gradebook")
    window.until("Press Space")
    window.tap("t")
    tree = window.top.table.tree
    lines = [[tree.heading(column, "text") for column in tree["columns"]]]
    lines += [[tree.set(row, column) for column in tree["columns"]] for row in tree.get_children()]
    assert ["|".join(map(str, line)) for line in lines] == [
        "Rank|Number|Name|Median|Game 1|Game 2|Game 3|Game 4|Game 5|% of best|Notes",
        "1|0260002|Bo|3|2|4|3|4|2|100|",
        "2|0260001|Ann|3|3|0|5|3|1|100|",
        "3|0260003|Cy|2|0|1|2|3|4|66.7|",
        "3|0260004|Di|2|4|2|1|0|3|66.7|",
        "5|0260005|Eve|1|1|8|0|7|1|33.3|",
    ]
    assert "Seed 7" in window.text()


def test_copies_and_absent_students_are_noted(tmp_path, monkeypatch):
    monkeypatch.setattr("course.contest.games.BLOCKS", 12)
    sample = (SAMPLES / "four_rows.py").read_text("utf-8")
    own = "def ChooseKeys(game):\n    keys = 'a'\n    return keys\n"
    files = {"10001.py": "# mine\n" + sample, "10002.py": own, "10003.py": own.replace("keys", "k")}
    write_files(tmp_path / "class", files)
    (tmp_path / "roster.csv").write_text("ID,Name\n10004,D\n10001,A\n10002,B\n10003,C\n")
    contest = Contest([tmp_path / "class"], tmp_path / "roster.csv", 1, tmp_path / "out")
    finish(contest.run(lambda *progress: None))
    lines = [entry.for_json() for entry in load_contest(tmp_path / "out")[0]]
    assert [(line["name"], line["rank"] is None, *line["notes"]) for line in lines] == [
        ("A", False, "model_copy"),
        ("B", False, "same_as"),
        ("C", False, "same_as"),
        ("D", True, "absent"),
    ]
    assert "four_rows.py" in lines[0]["notes"]["model_copy"]
