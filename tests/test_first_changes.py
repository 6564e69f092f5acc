"""The five changes that docs/source.md suggests, each made in a copy and played in the window."""

import json
import subprocess
import sys

import pytest
from helpers import ROOT, TESTS, last_json

pytestmark = pytest.mark.slow

BRANCH = """    elif key == "e":                  # 5. a half turn
        BlockRotate(game)
        BlockRotate(game)
"""
ACTION = '    "half_turn": Action("e", solo="e"),\n'
SHAPE = '    "P": ["....",\n          ".##.",\n          "###.",\n          "...."],\n'
MOVE, HOLD = "\n\ndef BlockMove(", '    "hold": Action('

NEW_BRANCH = ("engine/classic.py", MOVE, BRANCH + MOVE)
NEW_ACTION = ("common/saved/bindings.py", HOLD, ACTION + HOLD)
NEW_SHAPE = ("engine/blocks.py", "SHAPES = {\n", "SHAPES = {\n" + SHAPE)
NEW_LETTER = ("engine/rules.py", '"IJLOSTZ"', '"IJLOSTZP"')

# For each mode: play, look in the inspector, leave, continue, lose, and watch the replay.
WHOLE_GAME = """
from engine.matches.match import summary
from engine.matches.modes import MODES
from engine.matches.ready_positions import POSITIONS
from tools.tour import lose, misfits
def look():
    assert misfits(window) == [], (mode, window.top.name, misfits(window))
for mode in [name for name in MODES if not MODES[name].is_demo]:
    screen = window.start_game(Setup(mode, seed=1, blocks="" if mode == "mini" else FIRST))
    screen.countdown.skip()
    press(window, "s", "s", "s", "e", "c", "space")
    look()
    press(window, "F2", "e", "w")
    look()
    press(window, "F5", "e", *["F7"] * 9, "i", *["F8"] * 30, "u", "F8", "F5", "F2", "F1")
    window.go_to_menu()
    press(window, "Return")
    while window.top.name == "loading":
        window.root.update()
    assert window.top.match == screen.match, mode
    lose(window.top)
    look()
    ended = summary(window.top.match)
    press(window, "F3", "End")
    assert summary(window.top.match) == ended, mode
    window.go_to_menu()
def help_of(mode):
    return " ".join(window.open("help", Setup(mode)).text_box.text.get("1.0", "end").split())
"""


def play_everything(copy, then, first="T"):
    return copy.in_window(f"FIRST = {first!r}\n{WHOLE_GAME}{then}")


def test_the_docs_show_these_very_changes():
    for page in ("source.md", "source.zh.md"):
        words = (ROOT / "docs" / page).read_text(encoding="utf-8")
        assert [part for part in (BRANCH, ACTION, SHAPE) if part not in words] == []


def test_a_new_key_and_a_colour_by_name(copy, screen):
    for edit in (NEW_BRANCH, NEW_ACTION, ("common/theme.py", '"T": "#b065e8"', '"T": "pink"')):
        copy.edit(*edit)
    assert copy.tetris("classic", "--blocks", "T", "--keys", "e ").split()[18:20] == [
        ".....T....",
        "....TTT...",
    ]
    saved = (TESTS / "fixtures/version1/saved/settings.json").as_posix()
    shown = play_everything(
        copy,
        "screen = window.start_game(Setup('classic', blocks='T'))\n"
        "press(window, 'e', 'space')\n"
        "print([move.key for move in screen.match.inputs], 'Half turn' in words())\n"
        "print({style.colour for place, style in screen.boards()[0].tiles.shown.items()"
        " if style.letter == 'T' and place[0] > 0})\n"
        "for mode in ('classic', 'modern'):\n"
        "    print(help_of(mode) and 'Half turn' in words())\n"
        "window.open('keys')\n"
        "print('Half turn' in words(), misfits(window))\n"
        "import json; from common.saved.bindings import read_bindings\n"
        f"keys = read_bindings(json.load(open({saved!r}))['keys'])['solo']\n"
        "print(keys['drop'], keys['half_turn'])",
    )
    assert shown.splitlines() == [
        "['e', ' '] True",
        "{'#ffc0cb'}",
        "True",
        "False",
        "True []",
        "['space', 'j'] ['e']",
    ]


def test_a_shape_of_five_cells(copy, screen):
    copy.edit(*NEW_SHAPE)
    copy.edit(*NEW_LETTER)
    shown = play_everything(
        copy,
        "for mode in ('classic', 'sprint', 'modern-demo'):\n"
        "    screen = window.start_game(Setup(mode, blocks='PP'))\n"
        "    print(len(screen.views[0].previews[0].shown))",
        first="PPP",
    )
    assert shown.split() == ["5"] * 3


def test_another_board_size_score_and_speed(copy, screen):
    for old, new in [
        ("height: int = 20", "height: int = 24"),
        ("width: int = 10", "width: int = 13"),
        ("row_points: int = 3", "row_points: int = 12"),
        ("(500, 400, 300, 200)  #", "(900, 700, 300, 100)  #"),
    ]:
        copy.edit("engine/rules.py", old, new)
    copy.edit("engine/modern_score.py", "(0, 100, 300, 500, 800)", "(0, 1, 2, 3, 4)")
    shown = play_everything(
        copy,
        "from engine.matches.match import Input, play\n"
        "from engine.matches.ready_positions import ready_timeline\n"
        "for name in POSITIONS:\n"
        "    match = ready_timeline(name).last_match()\n"
        "    (events,) = play(match, Input(0, (0,), POSITIONS[name].try_key))\n"
        "    print(name, events.turned, len(events.cleared), events.ended)\n"
        "print(help_of('classic'), help_of('modern'))",
    )
    *positions, words = shown.splitlines()
    assert positions == [
        "wall False 0 False",
        "refused_turn False 0 False",
        "four_rows False 4 False",
        "gap False 2 False",
        "saved False 1 False",
        "end False 0 True",
        "kick True 0 False",
        "t_spin True 0 False",
    ]
    facts = ["13 columns wide and 24 rows high", "scores 10, 22, 34, 46", "900, 700, 300, 100 ms"]
    facts += ["24 rows and 13 columns", "scores 1, 2, 3, 4, times"]
    assert [fact for fact in facts if fact not in words] == []


def refusal(copy, *arguments):
    command = [sys.executable, "-X", "utf8", "tetris.py", *map(str, arguments)]
    done = subprocess.run(command, cwd=copy.folder, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_a_game_from_before_a_change_of_size_is_kept_and_never_played_wrongly(copy, screen):
    stored = TESTS / "fixtures" / "version1"
    copy.edit("engine/rules.py", "height: int = 20", "height: int = 12")
    assert "20x10 IJLOSTZ, and this program has 12x10" in refusal(
        copy, "replay", stored / "replay-classic.json", "--json"
    )
    played = copy.tetris("classic", "--keys", "a ", "--record", "new.json", "--json")
    assert last_json(copy.tetris("replay", "new.json", "--json")) == last_json(played)
    assert json.loads((copy.folder / "new.json").read_text())["rules"] == "12x10 IJLOSTZ"
    kept = copy.folder / "data" / "unfinished.json"
    kept.parent.mkdir()
    kept.write_bytes((stored / "saved" / "unfinished.json").read_bytes())
    shown = copy.in_window(
        "print('Continue' in words())\n"
        "window.open('positions')\n"
        "press(window, 'Return', 'a')\n"
        "print(window.top.walk.step.function)"
    )
    assert (shown.split(), kept.exists()) == (["False", "GetPlayerInput"], True)


def action(line):
    return ("common/saved/bindings.py", HOLD, f"    {line},\n{HOLD}")


HALF_DONE = [
    (
        [NEW_BRANCH],
        'asks about "e", but no key gives it that. Add a line to ACTIONS in common/saved',
    ),
    ([NEW_ACTION], "Add a branch to the one in engine/classic.py"),
    ([NEW_BRANCH, action('"flip": Action("e", solo="r")')], '"flip" needs another key. R has'),
    ([NEW_BRANCH, action('"flip": Action("e", solo="x")')], '"flip" needs another key. X is'),
    ([NEW_BRANCH, action('"flip": Action("e", solo="Enter")')], 'names the key "Enter"'),
    ([action('"flip": Action("w", solo="e")')], "one character which no other action has"),
    ([NEW_SHAPE], "Add it to letters, in engine/rules.py"),
    ([NEW_LETTER], "Draw one in SHAPES, in engine/blocks.py"),
    ([NEW_LETTER, (*NEW_SHAPE[:2], 'SHAPES = {"P": ["##", "##", "#."],')], "P must be square"),
    ([("common/theme.py", '"#f0c929"', '"pnik"')], 'common/theme.py has the colour "pnik"'),
    ([("engine/rules.py", "width: int = 10", "width: int = 3")], "width of at least 4. Its Rules"),
]


def test_a_half_done_change_fails_at_the_start_and_names_the_place(copy, screen):
    for edits, message in HALF_DONE:
        for edit in edits:
            copy.edit(*edit)
        assert message in refusal(copy)
        for file, _, _ in edits:
            (copy.folder / file).write_bytes((ROOT / file).read_bytes())
