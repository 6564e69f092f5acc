"""Make random positions that are small enough to draw in a few rows, and to think through."""

from __future__ import annotations

from random import Random
from typing import Any

from course.assignment.cases import Case, build
from course.assignment.functions import FUNCTIONS
from course.assignment.reference import REFERENCE
from course.assignment.settings import Assignment
from course.questions.question import Board, Call
from engine.blocks import EMPTY, cells
from engine.board import as_text, drop_distance, filled_cells, is_blocked
from engine.rules import Rules

ROWS, STACK_ROWS = 7, 3  # that a picture may have, and that the stack takes of them
MAX_CALLS = 4


def random_position(function: str, assignment: Assignment, rng: Random) -> Call:
    rules = assignment.rules
    if function not in FUNCTIONS:
        practice = rng.choice(assignment.own[function].practice)  # a hidden case must stay hidden
        return Call(function, on_a_low_pile(practice.case, rules, rng), [[]])
    if not FUNCTIONS[function].cases:
        return Call(function, Case("start", "steps"), [[]])
    case = Case("random", "steps", score=rng.randrange(2, 60))
    rules = rules._replace(letters=rules.letters.replace("O", "") or "O")  # its turns do not show
    is_picture = FUNCTIONS[function].returns == "picture"
    if is_picture and rng.random() < 0.5:  # the block is entering the board
        case = with_random_block(case, rules, rng)._replace(x=rng.choice([-2, -1]))
    else:
        case = near_the_floor(case, rules, rng)
    return Call(function, case, [[]] if is_picture else random_calls(function, case, rules, rng))


def on_a_low_pile(case: Case, rules: Rules, rng: Random) -> Case:
    """Return a teacher's case with a new pile, which may have holes and full rows."""
    gaps = rng.choices([0, 1, 3, 9], k=rng.randint(2, STACK_ROWS))  # for every three filled cells
    pile = ["".join(rng.choices(".#", [each, 3], k=rules.width)) for each in gaps]
    top = rules.height - (ROWS if case.has_block else STACK_ROWS + 1)
    return with_random_block(case._replace(board=pile), rules, rng)._replace(x=top)


def with_random_block(case: Case, rules: Rules, rng: Random) -> Case:
    """Return the case with a block above the board, between the walls."""
    while True:
        letter, next_letter = rng.choices(rules.letters, k=2)
        case = case._replace(letter=letter, next_letter=next_letter, turns=rng.randrange(4))
        case = case._replace(x=-4, y=rng.randint(-1, rules.width - 3))
        game = build(case, rules)
        if not is_blocked(game.board, game.now_block):
            return case


def near_the_floor(case: Case, rules: Rules, rng: Random) -> Case:
    """Return a case whose block is on or just above a low stack. It may be about to fill rows."""
    while True:
        heights = [rng.randint(0, STACK_ROWS) for _ in range(rules.width)]
        heights[rng.randrange(rules.width)] = 0
        stack = ["".join(".#"[h > row] for h in heights) for row in reversed(range(STACK_ROWS))]
        case = with_random_block(case._replace(board=stack), rules, rng)
        game = build(case, rules)
        block = game.now_block
        block.x += drop_distance(game.board, block)
        covered = cells(block)
        for x in sorted({x for x, y in covered}) if rng.random() < 0.4 else []:
            if x >= rules.height - STACK_ROWS:
                game.board[x] = [EMPTY if (x, y) in covered else "#" for y in range(rules.width)]
        block.x -= rng.choice([0, 0, 1, 2])
        if rules.height - ROWS <= block.x <= rules.height - 3 and not is_blocked(game.board, block):
            return case._replace(x=block.x, board=as_text(game.board[-STACK_ROWS:]))


def random_calls(function: str, case: Case, rules: Rules, rng: Random) -> list[list[int | str]]:
    """Return the arguments of a few calls.

    They end when the block lands, since the next is not shown, or turns, which is slow to work out.
    """
    arguments = [[each] for each in FUNCTIONS[function].random_arguments] or [[]]
    game, calls = build(case, rules), [rng.choice(arguments)]
    waiting = game.next_block
    for _ in range(rng.randrange(MAX_CALLS if calls[0] else MAX_CALLS - 1)):
        REFERENCE[function](game, *calls[-1])
        if game.next_block is not waiting or function == "BlockRotate" or calls[-1] == ["w"]:
            break
        calls.append(calls[-1] if rng.random() < 0.5 else rng.choice(arguments))
    return calls


def board_of(game: Any, case: Case) -> Board:
    """Return the picture of a game. A new block, which is far above the stack, is left out."""
    falling = tuple(cells(game.now_block))
    is_new = case.x >= 0 and all(x < 0 for x, y in falling)
    fixed = tuple(each for each in filled_cells(game.board) if each not in falling)
    return Board(fixed, () if is_new else falling, game.score)


def board_before(case: Case, rules: Rules) -> Board:
    return board_of(build(case, rules), case)


def board_after(position: Call, game: Any, picture: Any, rules: Rules) -> Board | None:
    """Return what some calls have left, if it is in or beside the rows that a picture may show."""
    case = position.case
    if position.returns_picture:
        board = Board(tuple(filled_cells(picture)), (), case.score)
    else:
        board = board_of(game, case)
    top, last = (case.x, case.x + 4) if case.x < 0 else (rules.height - ROWS, rules.height)
    fits = all(top <= x <= last and -1 <= y <= rules.width for x, y in board.fixed + board.falling)
    return board if fits else None


def usual_result(position: Call, rules: Rules) -> Board | None:
    """Return what some calls would show by the usual rules, if that can be drawn."""
    game = build(position.case, rules)
    returned = [REFERENCE[position.function](game, *each) for each in position.calls]
    return board_after(position, game, returned[-1], rules)
