"""Define test cases, make random ones, and turn a game into the data that a check compares."""

from __future__ import annotations

from ast import literal_eval
from functools import lru_cache
from random import Random
from typing import Any, Dict, Iterator, NamedTuple, Sequence

from engine.blocks import EMPTY, BlockType, Grid, cells, shape_grid
from engine.board import as_text, drop_distance, empty_grid, is_blocked
from engine.game import Game
from engine.rules import Rules
from engine.srs import BACK, turned_grid

RANDOM_CASES = 40

# "board", "block" and "next_block" are rows of # and . (any letter counts as #); the rest are
# numbers. A part that is not there is not compared.
State = Dict[str, Any]
NUMBERS = ("x", "y", "score", "lines", "is_over", "next_block.x", "next_block.y", "result")


class Case(NamedTuple):
    """A test case: the game position in which a function is called."""

    name: str  # names the text that describes the case
    hint: str  # names the likely mistake, used if the result shows no more precise one
    letter: str = "T"  # the falling block, and where it is
    x: int = 5
    y: int = 3
    argument: Any = None  # dy, or the key; or a list with the repr() of each of a teacher's values
    board: Sequence[str] = ()  # the bottom rows
    turns: int = 0
    next_letter: str = "S"
    score: int = 0
    is_over: bool = False
    has_letters: bool = True  # False: every filled cell is "#"

    @property
    def has_block(self) -> bool:
        """Return False for a teacher's function that gets only the board, or only values."""
        return self.name not in ("board", "values")


def build(case: Case, rules: Rules) -> Game:
    """Return a new game in the position that a case describes."""
    grid = shape_grid(case.letter) if case.has_block else empty_grid(4, 4)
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


def arguments(case: Case) -> list[Any]:
    """Return the arguments that a case passes after the game."""
    if isinstance(case.argument, list):
        return list(map(literal_eval, case.argument))
    return [] if case.argument is None else [case.argument]


def call_values(case: Case, game: Game) -> list[Any]:
    """Return all the arguments of a case. A teacher's function may take the board, or neither."""
    first: dict[str, list[Any]] = {"board": [game.board], "values": []}
    return [*first.get(case.name, [game]), *arguments(case)]


def call_text(function: str, case: Case) -> str:
    first = {"board": ["board"], "values": []}.get(case.name, ["game"])
    first = ["seed"] if function == "InitGame" else first
    return f"{function}({', '.join([*first, *map(repr, arguments(case))])})"


def random_cases(
    seed: str, arguments: Sequence[object], rules: Rules, count: int = RANDOM_CASES
) -> Iterator[Case]:
    """Yield random cases. The same seed, such as a function's name, gives the same ones."""
    rng, rows = Random(seed), []
    for _ in range(2 * rules.height):
        marks = rng.choices(".#JS", (3, 1, 1, 1), k=rules.width)
        marks[rng.randrange(rules.width)] = "."
        rows.append("".join(marks))
    for _ in range(count):
        yield random_case(rng, arguments, rules, rows)


def random_case(rng: Random, arguments: Sequence[object], rules: Rules, rows: list[str]) -> Case:
    """Return a case with a random stack. Its block is often about to land, or to fill rows."""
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
    argument = rng.choice(arguments) if arguments else None
    board, score = as_text(game.board), rng.randrange(120)
    return case._replace(x=game.now_block.x, board=board, argument=argument, score=score)


def start_block(letter: str, rules: Rules) -> BlockType:
    """Return a block where the assignment says that a new one appears."""
    return BlockType(shape_grid(letter), -3, (rules.width - 4) // 2)


# Turn a game into the plain data that the checker compares.


def pattern(grid: Grid) -> list[str]:
    """Return a grid as strings, with "#" for a filled cell and "." for an empty one."""
    return [row_pattern(row if isinstance(row, str) else "".join(row)) for row in grid]


@lru_cache(maxsize=10_000)
def row_pattern(row: str) -> str:
    return "".join("." if char == EMPTY else "#" for char in row)


def block_state(block: Any) -> State:
    return {"block": pattern(block.block), "x": block.x, "y": block.y, "cells": cells(block)}


def numbers_of(game: Any) -> State:
    """Return a game's score, lines and is_over. A value that is not a number becomes text."""
    numbers = {name: getattr(game, name, None) for name in ("score", "lines", "is_over")}
    return {name: plain_number(value) for name, value in numbers.items()}


def plain_number(value: object) -> object:
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to print a huge one
        return float("inf")
    return value if isinstance(value, (int, float)) else repr(value)


def state_of(game: Any) -> State:
    blocks = {**block_state(game.now_block), "next_block": pattern(game.next_block.block)}
    return {"board": pattern(game.board), **blocks, **numbers_of(game)}


def differences(expected: State, actual: State) -> set[str]:
    """Return the names of the parts in which two states differ."""
    return {part for part in expected.keys() - {"cells"} if expected[part] != actual.get(part)}
