"""Each of these makes one change in a copy of the project, as a reader would, and plays it."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import TESTS, last_json
from student_files import RIGHT

from course.assignment.starter import MODEL
from engine import GetPlayerInput, InitGame
from engine.matches.match import Setup, start
from engine.matches.modes import MODES, SEVEN
from engine.problem import Problem
from engine.rules import Rules

PENTOMINOES = """{
    "F": [".....", "..##.", ".##..", "..#..", ".....",],
    "I": ["..#..", "..#..", "..#..", "..#..", "..#..",],
}"""


@pytest.mark.parametrize("rule_set", ["classic", "modern"])
@pytest.mark.slow
def test_a_pentomino_mode(copy, screen, rule_set):
    mode = f'"Five": Mode({rule_set}, Rules(letters="FI", shapes={PENTOMINOES})),'
    copy.edit("engine/matches/modes.py", "MODES = {", "MODES = {" + mode)
    (copy.folder / "well.txt").write_text("####.#####\n" * 5)
    rows = copy.tetris("five", "--blocks", "I", "--keys", "w ").splitlines()
    assert rows[19] == "..IIIII..."
    cleared = copy.tetris("five", "--board", "well.txt", "--blocks", "I", "--keys", " ", "--json")
    assert last_json(cleared)["players"][0]["lines"] == 5
    shown = copy.in_window(
        "screen = window.start_game(Setup('Five', blocks='FI'))\n"
        "print(len(screen.views[0].previews[0].shown))\n"
        "press(window, 'F2', 'w', 'space', 'F5', 'w', *['F8'] * 70, 'F5', 'F1')\n"
        "print(screen.match.locks[0])"
    )
    assert shown.split() == ["5", "1"]


def test_a_shape_for_a_new_mode_leaves_classic_and_the_lab_as_they_are(copy):
    copy.edit("engine/blocks.py", "SHAPES = {", 'SHAPES = {"P": ["....", ".##.", "###.", "...."],')
    copy.edit(
        "engine/matches/modes.py", "MODES = {", 'MODES = {"p": Mode(modern, Rules(letters="P")),'
    )
    stored = TESTS / "fixtures" / "version1"
    ends = json.loads((stored / "replay-ends.json").read_text())
    replayed = copy.tetris("replay", stored / "replay-classic.json", "--json")
    assert last_json(replayed) == ends["classic"]
    assert "7 of 7" in copy.tetris("lab", "check", TESTS / "solutions" / "plain.py")


def test_a_new_feature_for_the_computer(copy, screen):
    feature = "def leftness(drop):\n    return min(y for x, y in drop.cells)\n\n\n"
    copy.edit("engine/computer/features.py", "WEIGHTS = {", feature + 'WEIGHTS = {"leftness": 999,')
    shown = copy.in_window(
        "screen = window.start_game(Setup('demo', blocks='O'))\n"
        "print('leftness' in words(), screen.computer.target.cells()[0])"
    )
    assert shown == "True (18, 8)"


BOMB = """    elif key == "b":  # 5. a bomb
        game.bombs -= 1
        game.board = [[EMPTY] * 10] + game.board[:-1]
"""


def test_a_bomb_a_number_for_it_and_no_preview(copy, screen):
    copy.edit("engine/classic.py", "\n\ndef BlockMove(", BOMB + "\n\ndef BlockMove(")
    copy.edit("common/saved/bindings.py", "ACTIONS = {", 'ACTIONS = {"bomb": Action("b", "b"),')
    copy.edit(
        "engine/game.py",
        "    start_level: int = 1\n",
        "    start_level: int = 1\n    bombs: int = 3\n",
    )
    copy.edit("engine/game.py", "return [self.next_block.block]", "return []")
    view, branch = "gui/game/player_view.py", '    if name == "score":'
    copy.edit(view, '["level", "rows"]', '["level", "bombs"]')
    copy.edit(view, branch, f'    if name == "bombs":\n        return str(game.bombs)\n{branch}')
    shown = copy.in_window(
        "screen = window.start_game(Setup(blocks='OO'))\n"
        "press(window, 'space', 'b')\n"
        "print(screen.match.locks[0], 'Next' in words(), words()[words().index('Bombs') + 1])\n"
        "press(window, 'F5', 'b', *['F8'] * 7)\n"
        "print([each for each in words() if 'bomb' in each])"
    )
    assert shown.replace("\\xa0", " ").splitlines() == [
        "1 False 2",
        str(
            ["Step 5: a bomb", "game = Game(score=0, lines=0, is_over=False, bombs=1)    key = 'b'"]
        ),
    ]


def test_a_new_setting(copy, screen):
    new = "    volume: int = setting(5, range(11))\n    theme: str"
    copy.edit("common/saved/settings.py", "    theme: str", new)
    shown = copy.in_window(
        "from common.saved.settings import load_settings\n"
        "form = window.open('settings')\n"
        "press(window, 'Down', 'Right')\n"
        "print(form.rows[1].variable.get(), load_settings(window.store).volume)"
    )
    assert shown == "6 6"


def test_a_new_rule_set(copy, screen):
    (copy.folder / "engine" / "mirror.py").write_text(
        "from engine import classic\nfrom engine.classic import *\n\n"
        "def GetPlayerInput(game, key):\n"
        "    classic.GetPlayerInput(game, {'a': 'd', 'd': 'a'}.get(key, key))\n"
    )
    mode = 'from engine import mirror\nMODES = {"mirror": Mode(mirror, Rules(width=14)),'
    copy.edit("engine/matches/modes.py", "MODES = {", mode)
    assert copy.tetris("mirror", "--blocks", "O", "--keys", "aa ").split()[19] == "........OO...."
    shown = copy.in_window(
        "press(window, 'Return', 'a', 'F5', 'a')\n"
        "print(window.top.walk.step.file, window.last_match.games[0].now_block.y)"
    )
    assert shown == "engine/mirror.py 6"


def test_a_new_language(copy, screen):
    file = copy.folder / "common" / "languages" / "zh_TW.txt"
    file.write_text("keys.result=分數 {score}\r\nquit = 離開", encoding="utf-16")
    assert copy.tetris("classic", "--keys", "", "--lang", "zh_tw").endswith("分數 0")
    shown = copy.in_window(
        "from common.saved.settings import load_settings\n"
        "window.step_setting('language', -1)\n"
        "print('離開' in words(), 'Help' in words(), load_settings(window.store).language)"
    )
    assert shown == "True True zh_TW"


def test_one_speed_is_enough_for_every_level():
    rules = Rules(speeds=(300,), grades=("A",))
    game = InitGame(board=["####..####"] * 2, blocks="O", rules=rules)
    game.score = 99
    GetPlayerInput(game, " ")
    assert (game.level, game.wait_ms(), rules.grade(game.score)) == (4, 300, "A")


@pytest.mark.parametrize(
    "change",
    [{"speeds": ()}, {"letters": "IP"}, {"letters": "P", "shapes": {"P": ["##"]}}, {"width": 3}],
    ids=str,
)
def test_rules_that_cannot_work_are_refused_at_the_start(monkeypatch, change):
    monkeypatch.setitem(MODES, "mini", MODES["mini"]._replace(rules=Rules(**change)))
    with pytest.raises(Problem, match="empty rules|no shape|bad shape|narrow board"):
        start(Setup("mini"))


EIGHTH_RECORD = """
    "BlockDrop": Function(
        "game", weight=10,
        groups={"falls": Group(80, "open"), "random": RANDOM, "above": ABOVE, "over": OVER},
        cases=[Case("open", hint="drop_it"), Case("over", hint="over", is_over=True)],
    ),
}  # fmt: skip
"""
EIGHTH_ANSWER = """def BlockDrop(game: Game) -> None:
    if not game.is_over:
        game.now_block.x += drop_distance(game.board, game.now_block)


"""
LOOK_AT_THE_COURSE = """
from course.lab.student_game import step_through_case
from tools.tour import misfits, wait_for_report
lab = window.open("lab", pathlib.Path("class/10001.py"))
wait_for_report(lab)
print(misfits(window), "BlockDrop" in words())
step_through_case(window, pathlib.Path("class/10001.py").resolve(), "BlockDrop")
print(window.top.walk.step.function)
window.open("teacher")
press(window, "Return")
print(misfits(window), "BlockDrop" in [each["text"] for each in window.top.controls])
window.open("gradebook", pathlib.Path("out"))
print(misfits(window), *window.top.table.headings)
"""


def add_texts(copy, lines):
    file = copy.folder / "course" / "languages" / "en.txt"
    file.write_text(file.read_text(encoding="utf-8") + lines, encoding="utf-8")


@pytest.mark.slow
def test_an_eighth_checked_function_and_a_new_roster_column(copy, screen):
    copy.edit("course/assignment/functions.py", "\n}  # fmt: skip\n", EIGHTH_RECORD)
    half_added = subprocess.run(
        [sys.executable, "-c", "import course.assignment.reference"],
        cwd=copy.folder,
        capture_output=True,
    )
    assert half_added.stderr.strip().endswith(b"has no answer for BlockDrop")
    copy.edit(MODEL, "def remove_full_rows", EIGHTH_ANSWER + "def remove_full_rows")
    add_texts(copy, "does.BlockDrop = Lower the block.\nstarter.BlockDrop = Do not fix it.\n")
    add_texts(copy, "hint.drop_it = All the way down.\n")
    roster = "course/submissions/roster.py"
    copy.edit(roster, "    name: str\n", '    name: str\n    group: str = ""\n')
    copy.edit(roster, "HEADINGS = {", 'HEADINGS = {"group": ["Major"], ')
    add_texts(copy, "column.group = Major\n")

    copy.tetris("lab", "new", "starter.py")
    assert "def BlockDrop(game):\n    # Lower the block." in (copy.folder / "starter.py").read_text(
        "utf-8"
    )
    (copy.folder / "class").mkdir()
    for number, more in [(10001, ""), (10002, " - 1")]:
        eighth = EIGHTH_ANSWER.replace("now_block)", f"now_block){more}")
        (copy.folder / "class" / f"{number}.py").write_text(RIGHT + eighth)
    (copy.folder / "r.csv").write_text("Major,ID,Name\nCS 1,10001,A\nCS 2,10002,B\n")
    copy.tetris("lab", "mark", "class", "--roster", "r.csv", "--out", "out", shows_progress=True)
    lines = (copy.folder / "out" / "marks.csv").read_text("utf-8-sig").splitlines()
    assert [",".join(line.split(",")[:13]) for line in lines] == [
        f"Number,Name,Major,Mark,{','.join(SEVEN)},BlockDrop,file",
        "10001,A,CS 1,100,9.1,13.6,13.6,9.1,9.1,27.3,9.1,9.1,10001.py",
        "10002,B,CS 2,90.9,9.1,13.6,13.6,9.1,9.1,27.3,9.1,0,10002.py",
    ]
    assert sorted(os.listdir(copy.folder / "out" / "feedback")) == ["10001_A.html", "10002_B.html"]
    assert "All the way down." in (copy.folder / "out/feedback/10002_B.html").read_text("utf-8")
    assert copy.in_window(LOOK_AT_THE_COURSE).splitlines() == [
        "[] True",
        "BlockDrop",
        "[] True",
        "[] Number Name Major Code Late Total Still to do",
    ]


WALK_FROM_THE_MENU = """
import sys, tkinter, tetris
def use(root):
    import gc
    from gui.input.keyboard import Key
    from gui.window import Window
    (window,) = [each for each in gc.get_objects() if isinstance(each, Window)]
    def press(*names):
        for name in names:
            window.top.on_key(Key(name))
        print(type(window.top).__name__, *[b.words for b in window.top.buttons.items], sep="|")
    press()
    print(sorted(name for name in sys.modules if name.startswith("course")))
    press("Return", "a", "F2", "F5", "a", "F8")
    print(window.top.walk.step.file)
    press("F2", "Escape", "Up", "Return")
    window.toggle_help()
    press()
    window.close()
tkinter.Misc.mainloop = use
tetris.main(["--mute"])
"""


CARDS = "Classic|Mini|Modern|Sprint|Two players|Play the computer|Watch the computer|Records"
CARDS += "|Settings|Help|Positions|Seed|简体中文|Quit"


def test_the_game_does_not_load_the_course(copy, screen):
    loaded = copy.python("-c", WALK_FROM_THE_MENU).splitlines()[1]
    assert loaded == "['course', 'course.support', 'course.support.arguments', 'course.table']"


@pytest.mark.slow
def test_the_game_works_without_the_course(copy, screen):
    for folder in ("course", "docs", "examples", "tools"):
        shutil.rmtree(copy.folder / folder)
    assert copy.python("-c", WALK_FROM_THE_MENU).splitlines() == [
        f"MenuScreen|{CARDS}",
        "[]",
        "MatchSteps|Tick|Back|Into|Next|Out|To line|Finish|Play on|Aa|Aa|InitGame|Update",
        "engine/classic.py",
        f"MenuScreen|Continue|{CARDS}",
        "HelpScreen|Back",
    ]
    assert copy.tetris("--self-test").splitlines()[1:] == [
        "pass  the window",
        "pass  a game and its replay in every mode",
        "pass  continuing a game",
        "pass  languages",
        "pass  sounds",
        "pass  the inspector",
        "pass  bundled files",
        "The self-test passed.",
    ]
    stored = TESTS / "fixtures" / "version1"
    replayed = copy.tetris("replay", stored / "replay-duel.json", "--json")
    assert last_json(replayed) == json.loads((stored / "replay-ends.json").read_text())["duel"]
    assert "lab" not in copy.tetris("--help")
