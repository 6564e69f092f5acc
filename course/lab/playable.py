"""Build a playable rule set from a student's functions, using ours for the missing ones.

Whatever their code does, a call either leaves a game that can be drawn or raises StudentError.
"""

from __future__ import annotations

from functools import wraps
from types import ModuleType
from typing import Any, Callable, Iterable

from course.assignment.functions import FUNCTIONS
from course.assignment.settings import numbers
from course.checker.load_solution import LoadedSolution, rule_set, wrong_def_line
from course.hints.failure import StudentError
from engine import classic
from engine.blocks import BlockType, cells
from engine.board import copy_block, empty_grid, is_blocked
from engine.game import Game
from engine.position import read_board, read_letters
from engine.rules import Rules
from engine.tracing.type_checks import is_block, is_board, is_game


def is_playable(block: Any) -> bool:
    """Return whether a value is a block with a 4 by 4 grid and at least one cell."""
    return is_block(block) and len(block.block) == len(block.block[0]) == 4 and bool(cells(block))


def problem_in_game(game: Any, rules: Rules) -> str:
    """Return the name of the hint for what is invalid in a game, or "" if it is valid."""
    if not is_board(getattr(game, "board", None), rules):
        return "board_shape"
    if not (is_game(game, rules) and is_playable(game.now_block) and is_playable(game.next_block)):
        return "block_shape"
    if not all(isinstance(getattr(game, name, None), int) for name in ("score", "lines")):
        return "numbers"
    is_outside = is_blocked(empty_grid(rules.height, rules.width), game.now_block)
    is_outside = is_outside or game.now_block.x < -100
    return "outside" if is_outside and not getattr(game, "is_over", False) else ""


def problem_after_call(name: str, game: Any, result: Any, rules: Rules) -> str:
    """Return the name of the hint for an invalid result or game after a call, or else ""."""
    returns = FUNCTIONS[name].returns
    if returns and result is None:
        return f"return_{returns}"
    if returns == "block":
        return "" if is_playable(result) else "block_shape"
    if returns == "game":
        return problem_in_game(result, rules)
    if returns == "picture" and not is_board(result, rules):
        return "board_shape"
    return problem_in_game(game, rules)


def with_validation(solution: LoadedSolution, name: str) -> Callable[..., Any]:
    """Wrap a student's function, so that it runs within limits and its result is validated."""
    function = solution.written[name]
    line = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)
    def_error, rules = wrong_def_line(solution, name), solution.assignment.rules

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if def_error:
            raise def_error
        if arguments:
            solution.use_student_classes(arguments[0])
        result = solution.limits.call(function, *arguments, **keywords)
        hint = problem_after_call(name, [*arguments, keywords.get("game")][0], result, rules)
        if hint:
            raise StudentError(hint, line, facts=numbers(rules))
        return result

    return call


def repeatable(generate: Callable[[Any], Any]) -> Callable[[Any], BlockType]:
    """Wrap a student's GenerateBlock, so that a rewound game gets the same blocks again."""
    generated: dict[int, BlockType] = {}

    @wraps(generate)
    def call(game: Any) -> BlockType:
        if getattr(game, "queue", None):
            return classic.GenerateBlock(game)  # students need not implement --blocks
        moment = game.random.getrandbits(64) if hasattr(game, "random") else -len(generated)
        return copy_block(generated.setdefault(moment, copy_block(generate(game))))

    return call


def playable(solution: LoadedSolution) -> ModuleType:
    """Return a rule set in which the student's functions replace ours."""
    asked = solution.assignment.marks.keys() & FUNCTIONS.keys()
    student_functions = {
        name: with_validation(solution, name) for name in solution.written if name in asked
    }
    if "GenerateBlock" in student_functions:
        student_functions["GenerateBlock"] = repeatable(student_functions["GenerateBlock"])
    module = rule_set(solution, student_functions)
    init_game = module.InitGame

    @wraps(init_game)
    def start(seed: int, board: Iterable[str], blocks: str, level: int, rules: Rules) -> Game:
        """Call the student's InitGame with only the seed, then set the position and the level."""
        made, game = init_game(seed), Game()
        fields = [name for name in vars(game) if hasattr(made, name)]
        vars(game).update(getattr(made, "__dict__", {}), **{n: getattr(made, n) for n in fields})
        game.start_level, game.rules = level, rules
        if board:
            game.board = read_board(board, rules)
        if blocks:
            game.queue = read_letters(blocks, rules)
            game.now_block, game.next_block = module.GenerateBlock(game), module.GenerateBlock(game)
        return game

    vars(module)["InitGame"] = start
    return module
