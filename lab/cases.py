"""The positions on which a function is tried: named ones, from plain to subtle, then random ones.

The first case that fails is the one shown. Its hint is given only if explain/results.py finds
evidence for it. The named cases are written for the classic board; fitting.py fits them to others.
"""

from __future__ import annotations

from random import Random
from typing import Iterator, NamedTuple, Sequence

from engine.blocks import EMPTY, BlockType, cells, shape_grid
from engine.board import as_text, drop_distance, empty_grid, is_blocked
from engine.game import Game
from engine.rules import Rules
from engine.srs import BACK, turned_grid
from lab.assignment import start_block

RANDOM_CASES = 40


class Case(NamedTuple):
    """A position on which a function is tried."""

    name: str  # of the text that says what is tried
    hint: str  # of the likely mistake, if the result says nothing more precise
    letter: str = "T"  # the falling block, and where it is
    x: int = 5
    y: int = 3
    argument: int | str | None = None  # dy, or the key
    board: Sequence[str] = ()  # the bottom rows
    turns: int = 0
    next_letter: str = "S"
    score: int = 0
    is_over: bool = False
    has_letters: bool = True  # False: every filled cell is "#"


def build(case: Case, rules: Rules) -> Game:
    grid = shape_grid(case.letter)
    for _ in range(case.turns):
        grid = turned_grid(grid, BACK)
    rows = [list(row.replace(".", EMPTY)) for row in case.board]
    if not case.has_letters:
        for row in grid + rows:
            row[:] = [char if char == EMPTY else "#" for char in row]
    return Game(
        board=empty_grid(rules.height - len(rows), rules.width) + rows,
        now_block=BlockType(grid, case.x, case.y),
        next_block=start_block(case.next_letter, rules),
        score=case.score,
        lines=case.score,
        is_over=case.is_over,
        random=Random(str(case)),
        rules=rules,
    )


def arguments(case: Case) -> list[int | str]:
    return [] if case.argument is None else [case.argument]


FLOOR = ["#########."] * 3  # what a negative index would find instead of the open sky
SLOT = ["####..####"]
WELL = ["#########."]
TOWER = ["....#....."]

NAMED = {
    "Update": [
        Case("open", hint="draw_block", letter="L", board=["##..JJ...."]),
        Case("corner", hint="draw_cells_only", letter="O", x=17, y=7, board=["#######..."] * 2),
        Case("corner", hint="left_edge", letter="O", x=17, y=-1),
        Case("above", hint="negative_index", letter="T", x=-3),
        Case("entering", hint="top_edge", letter="T", x=-2),
    ],
    "BlockMove": [
        Case("open", hint="move", argument=-1),
        Case("open", hint="move", argument=+1),
        Case("beside_stack", hint="stack", letter="O", x=17, y=3, argument=-1,
             board=["...#......"] * 2),
        Case("beside_stack", hint="letters_are_filled", letter="O", x=17, y=3, argument=+1,
             board=["......J..."] * 2),
        Case("near_wall", hint="left_edge", letter="O", x=5, y=0, argument=-1),
        Case("at_wall", hint="left_wall", letter="O", x=5, y=-1, argument=-1),
        Case("near_wall", hint="right_edge", letter="O", x=5, y=6, argument=+1),
        Case("at_wall", hint="right_wall", letter="O", x=5, y=7, argument=+1),
        Case("on_floor", hint="floor_edge", letter="O", x=17, y=3, argument=+1),
        Case("overhang", hint="cells_only", letter="T", x=16, y=3, argument=+1,
             board=["...#..#..."] * 2),
        Case("above", hint="above_is_free", letter="T", x=-3, y=3, argument=-1),
        Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, argument=-1,
             board=FLOOR),
        Case("above_at_wall", hint="walls_go_on", letter="O", x=-3, y=-1, argument=-1),
        Case("above_at_wall", hint="walls_go_on", letter="O", x=-3, y=7, argument=+1),
        Case("top_row", hint="top_edge", letter="O", x=-2, y=4, argument=-1, board=TOWER * 20),
        Case("over", hint="over", argument=-1, is_over=True),
    ],
    "BlockRotate": [
        Case("open", hint="turn", letter="L"),
        Case("open", hint="turn", letter="I"),
        Case("open", hint="turn", letter="O"),
        Case("beside_stack", hint="stack", letter="I", x=15, y=3,
             board=["#####.####"] * 4, turns=1),
        Case("beside_stack", hint="letters_are_filled", letter="I", x=15, y=3,
             board=["JJJJJ.LLLL"] * 4, turns=1),
        Case("near_wall", hint="left_edge", letter="I", x=5, y=0, turns=1),
        Case("at_wall", hint="left_wall", letter="I", x=5, y=-1, turns=1),
        Case("near_wall", hint="right_edge", letter="I", x=5, y=6, turns=1),
        Case("at_wall", hint="right_wall", letter="I", x=5, y=7, turns=1),
        Case("near_floor", hint="floor_edge", letter="I", x=16),
        Case("on_floor", hint="floor", letter="I", x=17),
        Case("above", hint="above_is_free", letter="T", x=-3),
        Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, board=FLOOR),
        Case("above_at_wall", hint="walls_go_on", letter="I", x=-3, y=-1, turns=1),
        Case("top_row", hint="top_edge", letter="I", x=-3, y=2, board=TOWER * 20),
        Case("over", hint="over", is_over=True),
    ],
    "BlockDown": [
        Case("open", hint="fall"),
        Case("near_floor", hint="floor_edge", letter="O", x=16),
        Case("near_wall", hint="left_edge", letter="O", x=5, y=-1),
        Case("near_wall", hint="right_edge", letter="O", x=5, y=7),
        Case("on_stack", hint="land", letter="O", x=16, y=3, board=TOWER),
        Case("on_stack", hint="letters_are_filled", letter="O", x=16, y=3, board=["....J....."]),
        Case("on_floor", hint="floor", letter="O", x=17),
        Case("overhang", hint="fix_cells_only", letter="T", x=16, y=3,
             board=["...#.#....", "...###...."]),
        Case("corner", hint="left_edge", letter="O", x=17, y=-1),
        Case("corner", hint="right_edge", letter="O", x=17, y=7),
        Case("almost_full", hint="almost_full", letter="O", x=17, y=3,
             board=[".###..####", "####..###."]),
        Case("one_row", hint="remove_row", letter="O", x=17, y=3, board=SLOT),
        Case("one_row", hint="remove_row", letter="O", x=16, y=3, board=[*SLOT, *TOWER], score=7),
        Case("two_rows", hint="scan_again", letter="O", x=17, y=3, board=SLOT * 2),
        Case("four_rows", hint="scan_again", letter="I", x=16, y=7, board=WELL * 4, turns=1),
        Case("gap", hint="gap", letter="I", x=16, y=7,
             board=[*WELL, ".########.", *WELL, *WELL], turns=1),
        Case("tall_stack", hint="top_row_empty", letter="O", x=17, y=3,
             board=["#........."] * 19 + SLOT),
        Case("above", hint="above_is_free", letter="T", x=-3),
        Case("above_full_floor", hint="negative_index", letter="T", x=-3, y=3, board=FLOOR),
        Case("just_fits", hint="ends_early", letter="O", x=-1, y=3, board=TOWER * 18),
        Case("sticks_out", hint="ends_late", letter="O", x=-2, y=3, board=TOWER * 19),
        Case("top_row", hint="top_edge", letter="O", x=-3, y=3, board=TOWER * 20),
        Case("top_row_full", hint="clear_top_row", letter="I", x=-2, y=3,
             board=["###....###", *TOWER * 19]),
        Case("saved", hint="saved_cells", letter="O", x=-2, y=3, board=SLOT + TOWER * 19),
        Case("over", hint="over", is_over=True),
    ],
    "GetPlayerInput": [
        Case("open", hint="key_move", argument="a"),
        Case("open", hint="key_move", argument="d"),
        Case("open", hint="key_turn", argument="w"),
        Case("open", hint="key_down", argument="s"),
        Case("open", hint="key_drop", argument=" "),
        Case("on_floor", hint="key_drop", letter="O", x=17, y=3, argument=" "),
        Case("two_rows", hint="key_drop", letter="O", x=5, y=3, argument=" ", board=SLOT * 2),
        Case("above", hint="key_drop", letter="I", x=-3, y=3, argument=" ", next_letter="I"),
        Case("sticks_out", hint="key_drop", letter="O", x=-3, y=3, argument=" ", board=TOWER * 19),
        Case("open", hint="other_key", argument="x"),
        Case("open", hint="other_key", argument="q"),
        Case("over", hint="over", argument=" ", is_over=True),
    ],
}  # fmt: skip
ARGUMENTS: dict[str, Sequence[int | str]] = {"BlockMove": (-1, +1), "GetPlayerInput": "adws "}


def random_cases(function: str, rules: Rules) -> Iterator[Case]:
    rng, rows = Random(function), []
    for _ in range(2 * rules.height):
        marks = rng.choices(".#JS", (3, 1, 1, 1), k=rules.width)
        marks[rng.randrange(rules.width)] = "."
        rows.append("".join(marks))
    for _ in range(RANDOM_CASES):
        yield random_case(rng, function, rules, rows)


def random_case(rng: Random, function: str, rules: Rules, rows: list[str]) -> Case:
    """A stack of ragged rows, and a block that is often about to land, and often to fill rows."""
    while True:
        letter, next_letter = rng.choices(rules.letters, k=2)
        board = rng.choices(rows, k=rng.randrange(rules.height + 1))
        case = Case("random", "steps", letter, -3, rng.randrange(-2, rules.width - 1), board=board)
        case = case._replace(turns=rng.randrange(4), next_letter=next_letter)
        game = build(case, rules)
        if not is_blocked(game.board, game.now_block):
            break
    room = drop_distance(game.board, game.now_block)
    game.now_block.x += rng.choice([room, rng.randint(0, room)])
    covered = cells(game.now_block)
    for x in sorted({x for x, y in covered if x >= 0}):
        if rng.random() < 0.4:
            game.board[x] = ["." if (x, y) in covered else "#" for y in range(rules.width)]
    argument = rng.choice(ARGUMENTS[function]) if function in ARGUMENTS else None
    board, score = as_text(game.board), rng.randrange(120)
    return case._replace(x=game.now_block.x, board=board, argument=argument, score=score)
