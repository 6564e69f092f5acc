"""Get questions about a program, and confirm their answers by plain runs."""

import json
import os
import subprocess
import sys

import own_solution
from helpers import ROOT, TESTS
from student_files import RIGHT, change
from whole_programs import write_files

from course.assignment.cases import build
from course.assignment.settings import DEFAULT
from course.checker.check_file import check_file
from course.questions.ask import Subject, questions_job
from course.questions.question import FULL_SET
from course.support.jobs import finish
from tools.made_up_class import solution

CLASS_STYLE = '''
from engine.blocks import BlockType, cells, shape_grid
from random import Random

ROWS, COLUMNS = 20, 10
POINTS = {0: 0, 1: 1, 2: 4, 3: 7, 4: 10}


class Game:
    def __init__(self, seed=None):
        self.random, self.score, self.lines, self.is_over = Random(seed), 0, 0, False
        self.board = [[" "] * COLUMNS for _ in range(ROWS)]

    def fits(self, block):
        """Is there room?"""
        return all(
            0 <= y < COLUMNS and x < ROWS and (x < 0 or self.board[x][y] == " ")  # 空格
            for x, y in cells(block)
        )

    def try_block(self, grid, down, across):
        new = BlockType(grid, self.now_block.x + down, self.now_block.y + across)
        if self.is_over or not self.fits(new):
            return False
        self.now_block = new
        return True

    def land(self):
        rows = [[" "] * COLUMNS for _ in range(4)] + self.board
        for x, y in cells(self.now_block):
            rows[x + 4][y] = "#"
        kept = [row for row in rows if " " in row]
        gone = len(rows) - len(kept)
        self.board = ([[" "] * COLUMNS for _ in range(gone)] + kept)[4:]
        self.score += POINTS[gone]
        self.lines += gone
        self.is_over = cells(self.now_block)[0][0] + gone < 0
        self.now_block, self.next_block = self.next_block, GenerateBlock(self)


def Update(game):
    covered = cells(game.now_block)
    return [
        ["#" if (x, y) in covered else c for y, c in enumerate(row)]
        for x, row in enumerate(game.board)
    ]


def BlockMove(game, dy):
    game.try_block(game.now_block.block, 0, dy)


def BlockRotate(game):
    game.try_block([list(row) for row in zip(*game.now_block.block)][::-1], 0, 0)


def GenerateBlock(game):
    return BlockType(shape_grid(game.random.choice("IJLOSTZ")), -3, 3)


def InitGame(seed=None):
    game = Game(seed)
    game.now_block, game.next_block = GenerateBlock(game), GenerateBlock(game)
    return game


def BlockDown(game):
    if not game.is_over and not game.try_block(game.now_block.block, 1, 0):
        game.land()


def GetPlayerInput(game, key):
    if key in {"a", "d"}:
        BlockMove(game, -1 if key == "a" else 1)
    elif key == "w":
        BlockRotate(game)
    elif key == "s":
        BlockDown(game)
    elif key == " ":
        while game.try_block(game.now_block.block, 1, 0):
            pass
        BlockDown(game)
'''
STYLES = {
    **{each.stem: {"main.py": each.read_text()} for each in (TESTS / "solutions").glob("*.py")},
    "starter": {"main.py": solution()},
    "no_engine": {"main.py": own_solution.RIGHT},
    "methods": {"main.py": CLASS_STYLE},
    "several_files": {
        "main.py": "from game.data import *\nfrom game.rules import *\n",
        "game/__init__.py": "",
        "game/data.py": own_solution.DATA,
        "game/rules.py": "from game.data import *\n" + own_solution.SEVEN,
    },
}
WRONG = [
    ("now.y + dy", "now.y - dy"),
    ("now.y + dy", "now.y + 2 * dy"),
    ("now.x, now.y + dy", "now.x + dy, now.y"),
    ("is_blocked(game.board, moved)", "is_blocked(game.board, now)"),
    ("game.now_block = moved", "now = moved"),
    ("now.block[j][3 - i]", "now.block[3 - j][i]"),
    ("for j in range(4)", "for j in range(3)"),
    ("BlockType(copy_grid(now.block), now.x", "BlockType(now.block, now.x"),
    ("pic = copy_grid(game.board)", "pic = game.board"),
    ("if x >= 0 and not game.is_over", "if True"),
    ("    return pic", "        return pic"),
    ("3 * n - 2", "3 * n"),
    ("game.score +=", "game.score ="),
    ("big[x + 4][y]", "big[x + 3][y]"),
    ('if " " in row]', 'if row.count(" ") > 1]'),
    ("game.now_block = game.next_block", "game.now_block = GenerateBlock(game)"),
    ("game.now_block = game.next_block", "pass"),
    ("game.now_block) + 1)", "game.now_block))"),
    ('key == "d"', 'key == "a"'),
    ("game.next_block = GenerateBlock(game)\n    return game", "return game.score"),
]
WRONG_SOLUTIONS = [{"main.py": change(*pair)} for pair in WRONG]
ONLY_MOVE = (
    RIGHT[: RIGHT.index("def Update")]
    + RIGHT[RIGHT.index("def BlockMove") : RIGHT.index("def BlockRotate")]
)


def subject_of(folder, files, assignment=DEFAULT):
    files = {"main.py": files} if isinstance(files, str) else files
    return Subject(write_files(folder, files) / "main.py", assignment, "a student")


def ask(subject, seed=0, kinds=FULL_SET, function=""):
    return finish(questions_job(subject, seed, kinds, function))


def confirm(subject, questions):
    """Assert that each answer is what a plain run of the program gives, in another process."""
    asked = []
    for question in questions:
        game = build(question.position.case, subject.assignment.rules)
        start = {**vars(game.now_block), "board": game.board, "score": game.score}
        asked.append({**question._asdict(), "start": start})
    done = subprocess.run(
        [sys.executable, str(TESTS / "support" / "plain_runs.py"), str(subject.path)],
        input=json.dumps(asked),
        capture_output=True,
        text=True,
        env={**os.environ, "PROJECT": str(ROOT)},
    )
    assert done.returncode == 0, done.stderr
    wanted = [each.boards if each.kind == "repair" else each.answer for each in questions]
    assert json.loads(done.stdout.splitlines()[-1]) == json.loads(json.dumps(wanted))


def confirm_repair(subject, question):
    """Assert that one line differs, and that `lab check` fails the function for it."""
    path = subject.path.parent / question.line.file
    original = path.read_text("utf-8")
    pairs = list(zip(original.split("\n"), question.broken.split("\n")))
    assert [n for n, (old, new) in enumerate(pairs, start=1) if old != new] == [
        question.line.number
    ]
    assert pairs[question.line.number - 1][0].strip().startswith(question.answer)
    path.write_text(question.broken, "utf-8")
    only = subject.assignment._replace(marks={question.position.function: 1})
    status = check_file(subject.path, only).statuses[question.position.function]
    path.write_text(original, "utf-8")
    assert status == "fail"
