"""Say in plain words what a call did, and what a step is for."""

from __future__ import annotations

from typing import Any

from common.source import lines_of, step_number
from common.texts import has, text
from engine.blocks import BlockType, Cell, cells, letter_of
from engine.board import is_free
from engine.game import Game
from engine.matches.events import find_events
from engine.tracing.trace import ASKED_FOR, Call, Step
from engine.tracing.type_checks import is_block


def collisions(game: Game, block: BlockType) -> list[Cell]:
    """Return the cells of a block that are beyond a wall, below the floor or on a filled cell."""
    above = game.rows_above()
    return [(x, y) for x, y in cells(block) if not is_free(above + game.board, x + len(above), y)]


def obstacle(game: Game, block: BlockType | None) -> str:
    """Return a phrase such as "cell (7, -1) is beyond the wall", or "" if the block fits."""
    for x, y in collisions(game, block) if block else []:
        if not 0 <= y < game.rules.width:
            return text("outcome.wall", x=x, y=y)
        return text("outcome.floor" if x >= game.rules.height else "outcome.filled", x=x, y=y)
    return ""


def call_text(step: Step) -> str:
    """Return a call as it was made, without the game: BlockMove(-1)."""
    if step.function == "InitGame":  # the rest of its arguments only set up a position
        return f"InitGame({step.variables.get('seed', '')})"
    values = [v for v in step.variables.values() if isinstance(v, (int, str))]
    shown = [f"{value:+}" if type(value) is int else repr(value) for value in values]
    return f"{step.function}({', '.join(shown)})"


def chain_text(step: Step) -> str:
    """Return the calls that led to a line, each with the line at which it stands."""
    return "  ›  ".join(f"{each.function}:{each.line}" for each in (*step.callers, step))


def outcome(call: Call) -> tuple[str, bool]:
    """Return what came of a call, and whether it was a refusal or the end."""
    if call.first.function in ("InitGame", "Update"):
        return text(f"outcome.{call.first.function}"), False
    before, after = call.first.game, call.last.game
    events, block = find_events(before, after), after.now_block
    made: Any = call.last.variables.get("return")
    if call.first.function == "GenerateBlock" and is_block(made):
        return text("outcome.dealt", letter=letter_of(made)), False
    if events.ended:
        return text("outcome.ended"), True
    if events.cleared:
        rows = ", ".join(map(str, events.cleared))
        return text("outcome.cleared", rows=rows, points=after.score - before.score), False
    if events.locked:
        return text("outcome.locked"), False
    if events.turned or events.moved:
        name = "outcome.turned" if events.turned else "outcome.moved"
        return text(name, x=block.x, y=block.y), False
    reason = obstacle(after, call.last.trial)
    if reason:
        return text("outcome.refused", reason=reason), True
    return text("outcome.same" if after == before else "outcome.changed"), False


def owner_of(step: Step) -> Step:
    """Return the step of the innermost of the seven functions that is running."""
    outermost, *inner = *step.callers, step
    return [outermost, *[each for each in inner if each.function in ASKED_FOR]][-1]


def tried_block(step: Step) -> BlockType | None:
    """Return the copy that is being tested. In steps 1 and 2 it is still being made."""
    owner = owner_of(step)
    return None if step_number(owner.file, owner.line) in ("1", "2", "1-2") else step.trial


def step_sentence(step: Step) -> str:
    """Return the assignment's step for a line. In a helper, that is its caller's step."""
    owner = owner_of(step)
    number = step_number(owner.file, owner.line)
    prefix = "step.modern" if owner.file == "engine/modern.py" else "step"
    for key in (f"{prefix}.{owner.function}.{number}", f"step.{owner.function}.{number}"):
        if has(key):
            return text("step", number=number, words=text(key))
    above = reversed(lines_of(owner.file)[: owner.line])
    comment = next(
        (line.partition(f"# {number}. ")[2] for line in above if f"# {number}. " in line), ""
    )
    if comment:  # a step that a reader has added
        return text("step", number=number, words=comment)
    return text(f"does.{owner.function}")
