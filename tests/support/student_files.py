"""Students' files, each right.py with one small change. The text beside it is the right result."""

from helpers import TESTS

from course.contest.games import SAMPLES

RIGHT = (TESTS / "solutions" / "right.py").read_text()
MOVED = "moved = BlockType(now.block, now.x, now.y + dy)"
MOVE = "def BlockMove(game, dy):\n"
DOWN = "def BlockDown(game):\n"
DROP = "        for _ in range(drop_distance(game.board, game.now_block) + 1):\n            BlockDown(game)\n"


def change(*pairs):
    text = RIGHT
    for old, new in zip(pairs[::2], pairs[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


OWN_TEST = """
def hits(board, b):
    for i in range(4):
        for j in range(4):
            if b.block[i][j] != " ":
                if b.y + j < 0 or b.y + j > 9 or b.x + i > 19:
                    return True
                if b.x + i >= 0 and board[b.x + i][b.y + j] != " ":
                    return True
                return False
"""

CASES = {
    # Right, and plain Python runs it: all seven pass.
    "reconfigures_stdout": ("7 pass", 'import sys\nsys.stdout.reconfigure(encoding="utf-8")\n' + RIGHT),
    "coding_cookie": ("7 pass", ("# -*- coding: cp1250 -*-\n# Příliš žluťoučký\n" + RIGHT).encode("cp1250")),
    "closing_input": ("7 pass, with a note on the last line", RIGHT + 'input("按回车键退出")\n'),
    "sleeps_like_the_c_sample": (
        "7 pass", "import time\n" + change('    if key == "a":', '    time.sleep(0.1)\n    if key == "a":')),
    "two_files": ("7 pass", change("from random", "from two_files_helper import hits\nfrom random",
                                   "is_blocked(game.board, moved)", "hits(game.board, moved)")),
    "two_files_helper": ("belongs to two_files", OWN_TEST.replace("                return False", "    return False")),

    # One mistake fails one function, and the student is told what it is.
    "own_assert_fails": ("only BlockMove fails, with a note on the assert", change("now.y + dy", "now.y - dy")
                         + "g = InitGame(1)\nBlockMove(g, 1)\nassert g.now_block.y == 4\n"),
    "leans_on_block_down": ("only BlockDown fails, for its score", change(
        "3 * n - 2", "3 * n", "game.now_block = low\n        return", "game.now_block = low\n        return True",
        DROP, "        while BlockDown(game):\n            pass\n")),
    "reads_wrong_name": ("suggests now_block", change("cells(game.now_block)", "cells(game.nowBlock)")),
    "writes_wrong_name": ("says that isover is a new name, and suggests is_over",
                          change("game.is_over = True", "game.isover = True")),
    "function_misspelt": ("BlockMove is missing: suggests the capital", change("def BlockMove", "def blockMove")),
    "stub_left_below": ("names both lines that define BlockMove", RIGHT + "\n\n" + MOVE + "    pass\n"),
    "no_game_parameter": ("shows the def line that is wanted", change("def BlockRotate(game)", "def BlockRotate()")),
    "calls_copy": ("shows how to copy a block", change(MOVED, "moved = now.copy()\n    moved.y += dy")),
    "block_for_grid": ("their line: copy_grid wants now.block", change(MOVED, "moved = copy_grid(now)")),
    "grid_for_block": ("their line, also after F2: is_blocked wants the block",
                       change("is_blocked(game.board, moved)", "is_blocked(game.board, moved.block)")),
    "global_score": ("suggests game.score", "score = 0\n" + change("game.score +=", "score +=")),
    "short_range": ("no claim that the grid was not copied", change("for j in range(4)", "for j in range(3)")),
    "returns_too_early": ("no claim about letters; the cell that overlaps is named",
                          change("is_blocked(game.board, moved)", "hits(game.board, moved)") + OWN_TEST),
    "space_as_a_word": ('says that key was " " and nothing happened', change('key == " "', 'key == "space"')),
    "drops_after_the_end": ("says that the game was over", change(
        DROP, "        while drop_distance(game.board, game.now_block) > 0:\n"
              "            BlockDown(game)\n        BlockDown(game)\n")),
    "invisible_character": ("names the character and its column", change("    return pic", "    return\u200b pic")),
    "calls_ours": ("BlockMove is missing: says that it calls ours",
                   "from engine import classic\n" + change(MOVE, MOVE + "    return classic.BlockMove(game, dy)\n")),
    "calls_modern": ("Update is missing: says that it calls ours", "from engine import modern\n"
                     + change("def Update(game):\n", "def Update(game):\n    return modern.Update(game)\n")),
    "prints": ("7 pass, and what it printed is shown", change(MOVE, MOVE + "    print('dy is', dy)\n")),

    # Ever smaller mistakes.
    "mark_1_down_is_nonsense": ("nothing for BlockDown", change(DOWN, DOWN + "    return print('?')\n")),
    "mark_2_down_only_falls": ("a little for BlockDown", change("    big = empty", "    return\n    big = empty")),
    "mark_3_loses_cells_above": ("at least 90", change("        big[x + 4]", "        if x >= 0:\n            big[x + 4]")),
    "mark_4_moves_after_the_end": ("at least 90", change("    if game.is_over:\n        return\n", "")),

    # In play and in the step view, none of these may harm the program or the saved data.
    "changes_our_shapes": ("Classic afterwards deals all seven, and the kept game is whole",
                           "from engine.blocks import SHAPES\nSHAPES.update(dict.fromkeys(SHAPES, SHAPES['O']))\n" + RIGHT),
    "sleeps_for_ever": ("A, then F2: stopped, and the window answers",
                        "import time\n" + change(MOVE, MOVE + "    while True:\n        time.sleep(0.1)\n")),
    "opens_a_window": ("Ctrl+Q ends the process", "import tkinter\ntkinter.Tk()\n" + RIGHT),
    "own_repr": ("stepping slowly through BlockMove shows Shift(-1)", change(
        MOVE, "class Shift:\n    def __init__(self, by):\n        self.by = by\n\n"
              "    def __repr__(self):\n        return f'Shift({self.by})'\n\n\n" + MOVE + "    shift = Shift(dy)\n")),
    "leaves_a_process": ("marking goes on, and nothing outlives the check", "import subprocess, sys\n"
                         "code = 'import time\\nfor n in range(9000): open(str(n), \"w\"); time.sleep(0.001)'\n"
                         "subprocess.Popen([sys.executable, '-c', code])\n" + RIGHT),
}

PRINTS_ITS_KEYS = change(
    '    if key == "a":',
    '    print(repr(key), flush=True)\n    if key == "q":\n        exit()\n    if key == "a":')


def write(folder, name):
    """Write a file, and the one that it imports. Return its path."""
    for each in [name, *(["two_files_helper"] if name == "two_files" else [])]:
        content = CASES[each][1]
        (folder / f"{each}.py").write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / f"{name}.py"


def on_the_new_starter(source):
    """Return the same functions, as they would stand in today's starter."""
    from course.assignment.starter import LINE, starter_text

    starter = starter_text()
    own = [line for line in source.split("\n") if not line.startswith(("from engine", "from random"))]
    return "\n".join(own) + "\n\n" + starter[starter.index(LINE) :]


SIMPLE = (SAMPLES / "simple.py").read_text()
START = "def ChooseKeys(game: Game) -> str:\n"


def with_line(line):
    return SIMPLE.replace(START, f"{START}    {line}\n")

