"""A function's local variables: plain values as a line of text, and grids drawn as grids."""

from __future__ import annotations

import math
import re
import reprlib
from typing import Any

from common.source import lines_of
from common.theme import block_colour
from engine import srs
from engine.blocks import EMPTY, Cell, Grid
from engine.board import filled_cells
from engine.game import Game
from engine.rules import Rules
from engine.tracing.trace import Step
from engine.tracing.type_checks import is_block, is_drop, is_grid
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas

CLASSIC_TURN = re.compile(r"\[i\]\[j\] = now\.block\[j\]\[(3|size - 1) - i\]")


def short(value: Any, start: Game) -> str:
    """Return a value as text. Of a game, add the plain fields that this call has changed."""
    if isinstance(value, Game):
        plain = {name: v for name, v in vars(value).items() if isinstance(v, (int, str))}
        changed = [name for name in plain if plain[name] != vars(start).get(name)]
        names = list(dict.fromkeys(["score", "lines", "is_over", *changed]))[:5]
        return f"Game({', '.join(f'{name}={getattr(value, name, None)!r}' for name in names)})"
    if isinstance(value, Rules):
        return f"Rules(height={value.height}, width={value.width}, …)"
    if is_drop(value):
        parts = [f"{name}={getattr(value, name, None)!r}" for name in ("keys", "height", "rows")]
        return f"Drop({', '.join(parts)})"
    return reprlib.repr(value)


def turn_marks(step: Step, grid: Grid) -> dict[Cell, str]:
    """In BlockRotate, number the cells so that each has the same number before and after."""
    if step.function != "BlockRotate":
        return {}
    before = step.start.now_block.block
    numbered = [[EMPTY] * len(row) for row in before]
    for number, (i, j) in enumerate(filled_cells(before), start=1):
        numbered[i][j] = str(number)
    turn = step.variables.get("turn", srs.BACK) if step.file == "engine/modern.py" else srs.BACK
    candidates = [numbered]
    if len(numbered) == len(numbered[0]):
        candidates.append(srs.turned_grid(numbered, turn))
    for candidate in candidates:
        if filled_cells(candidate) == filled_cells(grid):
            return {(i, j): candidate[i][j] for i, j in filled_cells(grid)}
    return {}


def copied_cell(step: Step, grid_is_trial: bool) -> Cell | None:
    """While the classic turn's loops run: the cell being written, or the one that it comes from."""
    i, j = step.variables.get("i"), step.variables.get("j")
    if step.function != "BlockRotate" or not (isinstance(i, int) and isinstance(j, int)):
        return None
    if not any(map(CLASSIC_TURN.search, lines_of(step.file))):
        return None  # these rules turn a block in another way
    return (i, j) if grid_is_trial else (j, len(step.start.now_block.block) - 1 - i)


def draw_variables(
    canvas: ScaledCanvas, box: Box, step: Step, size: int, apart: Box | None
) -> None:
    """Write the plain values in a box. The grids go below them, or else `apart`."""
    grids = {name: v for name, v in step.variables.items() if is_grid(v) or is_block(v)}
    grids.update({f"{name}.board": v.board for name, v in step.variables.items() if is_drop(v)})
    plain = {name: v for name, v in step.variables.items() if name not in grids}
    if step.function in ("InitGame", "BlockDown"):  # they deal it
        grids["next_block"] = step.game.next_block.block
    entries = [f"{name} = {short(value, step.start)}" for name, value in plain.items()]
    if apart:
        entries = [re.sub(r"game = Game\((.*)\)", r"\1", each) for each in entries]
        canvas.write(box, ", ".join(entries).replace(" = ", "="), size, mono=True, wrap=True)
        rows = apart.rows(max(2, math.ceil(len(grids) / 2)), gap=4)
        places, size = [place for row in rows for place in row.columns(2, gap=6)], 14
    else:
        words = "    ".join(each.replace(" ", "\xa0") for each in entries)  # never wrap inside one
        line = box.replace(height=box.height * 0.4) if grids else box
        item = canvas.write(line, words, size, align="nw", mono=True, wrap=True)
        top = canvas.extent(item).bottom + 4
        places = box.replace(top=top, height=box.bottom - top).columns(max(3, len(grids)))
    for place, (name, value) in zip(places, grids.items()):
        title = f"{name}  x={value.x} y={value.y}" if is_block(value) and not apart else name
        heading, below = place.cut_top(size + 6, gap=2)
        canvas.write(heading, title, size, canvas.theme.accent, mono=True)
        grid = value.block if is_block(value) else value
        ring = copied_cell(step, name != "now") if is_block(value) else None
        draw_grid(canvas, below, grid, turn_marks(step, grid), ring)


def draw_grid(
    canvas: ScaledCanvas, box: Box, grid: Grid, marks: dict[Cell, str], ring: Cell | None
) -> None:
    theme, cell = canvas.theme, min(30, box.height / len(grid), box.width / len(grid[0]))
    canvas.rectangle(
        Box(box.left, box.top, cell * len(grid[0]), cell * len(grid)), theme.well, theme.edge
    )
    for i, row in enumerate(grid):
        for j, char in enumerate(row):
            place = Box(box.left + j * cell, box.top + i * cell, cell, cell)
            fill = block_colour(char) if char != EMPTY else ""
            if cell >= 12:
                canvas.rectangle(place, fill, theme.edge)
                words = marks.get((i, j), char)
                canvas.write(place, words, cell * 0.62, "#000", "center", bold=True, mono=True)
            elif fill:
                canvas.rectangle(place, fill)
    if ring:
        place = Box(box.left + ring[1] * cell, box.top + ring[0] * cell, cell, cell)
        canvas.rectangle(place, outline=theme.warm, line=3)
