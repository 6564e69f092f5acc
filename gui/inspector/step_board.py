"""The board at one step: the trial copy outlined, collisions crossed, full rows marked."""

from __future__ import annotations

from typing import Callable

from engine.blocks import EMPTY, Grid, cells
from engine.board import copy_grid, empty_grid
from engine.game import Game, quick_copy
from engine.tracing.trace import Step
from engine.tracing.type_checks import is_grid
from gui.inspector.outcome import collisions, owner_of, tried_block
from gui.widgets.board_view import BoardView

Update = Callable[[Game], Grid]


def working_board(step: Step) -> Grid:
    """Return the board as the code is rebuilding it in a local variable, or else the game's."""
    rules = step.game.rules
    for each in (step, *reversed(step.callers)):
        for value in reversed(list(each.variables.values())):
            if is_grid(value) and len(value[0]) == rules.width and len(value) > rules.height - 5:
                return (empty_grid(rules.height, rules.width) + copy_grid(value))[-rules.height :]
    return step.game.board


def has_landed(step: Step) -> bool:
    """Is the block that was falling now part of the board?"""
    return working_board(step) != step.start.board


def paint_game(board: BoardView, update: Update, game: Game, fixed: Grid, has_block: bool) -> None:
    """Let Update draw a game in the middle of a move: a copy that has these fixed cells.

    A student's block may be partly outside the board. Those cells are left out of the copy.
    """
    shown = quick_copy(game)
    shown.board, block = copy_grid(fixed), shown.now_block
    for x, y in cells(block):
        if not (has_block and x < len(fixed) and 0 <= y < len(fixed[0])):
            block.block[x - block.x][y - block.y] = EMPTY
    board.paint(update(shown), shown)


def paint_step(board: BoardView, update: Update, step: Step) -> None:
    canvas, game, fixed = board.canvas, step.game, working_board(step)
    is_old_block = game.now_block == step.start.now_block
    is_in_picture = owner_of(step).function == "Update"  # only once Update has put it there
    has_block = not (is_in_picture or (has_landed(step) and is_old_block))
    paint_game(board, update, game, fixed, has_block)
    for x, row in enumerate(fixed):
        if EMPTY not in row and not is_in_picture:
            canvas.rectangle(board.tiles.box(x, 0, 1, len(row)), outline=canvas.theme.warm, line=3)
    if step.trial is None or has_landed(step):
        return
    for x, y in cells(step.trial):
        canvas.rectangle(board.tiles.box(x, y).inset(1, 1), outline=canvas.theme.text, line=2)
    for x, y in collisions(game, step.trial) if tried_block(step) else []:
        place = board.tiles.box(x, y)
        canvas.rectangle(place, canvas.theme.bad, canvas.theme.text, line=2)
        canvas.write(place, "×", board.tiles.cell, "#ffffff", "center", bold=True)
