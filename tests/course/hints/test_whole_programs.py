"""What `tetris run` and the check tell a student about mistakes in a whole program."""

import pytest
from helpers import tetris
from own_solution import change
from whole_programs import write_files

from course.checker.check_file import check_file
from course.contest.games import play_games
from course.hints.describe import hint_text
from course.support.jobs import finish

WINDOW = "import tkinter as tk\nroot = tk.Tk()\n"
TOLD = {
    "str(score), or use an f-string": 'score = 3\nprint("Score: " + score)\n',
    "Remove the () after on_key": WINDOW + "def on_key(event):\n    pass\nroot.bind('<Key>', on_key())\n",
    "Remove the () after fall": WINDOW + "def fall():\n    root.after(500, fall())\nfall()\n",
    "after(500, fall, root)": WINDOW + "def fall(c):\n    c.after(500, fall(root))\nfall(root)\n",
    "Line 3: def press(): Hint: Tk hands press one more": WINDOW + "def press():\n    pass\nroot.bind('<<Go>>', press)\nroot.update()\nroot.event_generate('<<Go>>')\n",
    "fall needs more arguments than Tk": WINDOW + "def fall(game):\n    pass\nroot.after(0, fall)\nroot.update()\n",
    "Call tk.Tk() before": "import tkinter\ntkinter.PhotoImage(width=1)\n",
    "from tkinter import messagebox": "messagebox.showinfo()\n",
    "str(score)": "open('best.txt', 'w').write(3)\n",
    "Add it to go, in line 2": "class A:\n    def go():\n        pass\nA().go()\n",
    "__init__": "class A:\n    def _init_(self, x):\n        pass\nA(3)\n",
    "Write  helper.twice": {"main.py": "import helper\ntwice()\n", "helper.py": "def twice(): pass\n"},
    "mean import helper?": {"main.py": "import helper.py\n", "helper.py": ""},
    "mean twice?": {"main.py": "from helper import twise\n", "helper.py": "def twice(): pass\n"},
    "It spells it <Left>": WINDOW + "root.bind('<left>', print)\n",
    "It spells it <Return>": WINDOW + "root.bind('<enter>', print)\n",
    "mainloop needs its ()": WINDOW + "root.mainloop\n",
    "Rename turtle.py": {"main.py": "import turtle\nturtle.forward(9)\n", "turtle.py": "import turtle\n"},
    "There is no file best.txt in the folder FOLDER.": "open('best.txt')\n",
    "There is no file a.png in the folder FOLDER.": WINDOW + "tk.PhotoImage(file='a.png')\n",
    "Tk reads only PNG and GIF": WINDOW + "tk.PhotoImage(file=__file__)\n",
    'Tk has no colour "grene"': WINDOW + "tk.Canvas().create_line(0, 0, 1, 1, fill='grene')\n",
    "This call has no option color": WINDOW + "tk.Label(color='red')\n",
    "The text '' is not a number": "int('')\n",
    "math.sqrt() cannot work with": "import math\nmath.sqrt(-1)\n",
    "scores.py, line 2: return table[0]": {"main.py": "import scores\nscores.best([])\n", "scores.py": "def best(table):\n    return table[0]\n"},
    "scores.py, line 1: def best()": {"main.py": "import scores\n", "scores.py": "def best()\n    pass\n"},
}  # fmt: skip


@pytest.mark.parametrize("words", TOLD)
@pytest.mark.slow
def test_run_names_the_mistake(screen, tmp_path, words):
    write_files(
        tmp_path, TOLD[words] if isinstance(TOLD[words], dict) else {"main.py": TOLD[words]}
    )
    last_lines = tetris("run", "main.py", cwd=tmp_path).stderr.splitlines()[-2:]
    assert words.replace("FOLDER", str(tmp_path)) in " ".join(last_lines)


def failure_in(tmp_path, function, *changes):
    (tmp_path / "main.py").write_text(change(*changes))
    return check_file(tmp_path / "main.py").failures[function]


def test_a_breakpoint_costs_no_marks(tmp_path):
    (tmp_path / "main.py").write_text(change("moved.y += dy", "breakpoint(); moved.y += dy"))
    assert check_file(tmp_path / "main.py").mark == 100


def test_a_swapped_sign(tmp_path):
    failure = failure_in(tmp_path, "BlockMove", "moved.y += dy", "moved.y =+ dy")
    assert (failure.source, hint_text(failure)[-8:]) == ("moved.y =+ dy", "write +=")


def test_text_plus_a_number_names_the_text_that_is_added_to(tmp_path):
    failure = failure_in(tmp_path, "BlockMove", "moved.y += dy", "words = 'y'; words += dy")
    assert hint_text(failure).startswith("words is text and dy is a number")


def test_a_slice_that_works_is_not_blamed_for_the_rest_of_its_line(tmp_path):
    failure = failure_in(tmp_path, "BlockMove", "moved.y += dy", "moved[0] + game.board[1:]")
    assert hint_text(failure).startswith("moved is a block, not a grid")


def test_a_slip_is_blamed_only_where_its_line_has_run(tmp_path):
    slip = ("game.is_over = True", "game.is_over == True")
    assert failure_in(tmp_path, "BlockDown", *slip).hint == "no_effect"
    failure = failure_in(tmp_path, "BlockDown", *slip, "3 * count - 2", "count")
    assert failure.hint != "no_effect" and failure.expected["score"] != failure.actual["score"]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("hight", "Did you mean drop.height?"),
        ("holes", "It has: keys, block, height, rows, board."),
    ],
)
def test_a_drop_has_its_own_attributes(tmp_path, name, hint):
    player = "from engine.computer.drops import all_drops\ndef ChooseKeys(game):\n"
    player += (
        f"    for drop in all_drops(game.board, game.now_block):\n        return drop.{name}\n"
    )
    (tmp_path / "player.py").write_text(player)
    assert hint_text(finish(play_games(tmp_path / "player.py", [1])).games[0].failure).endswith(
        hint
    )
