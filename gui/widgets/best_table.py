"""The table of best results, for the menu and the end screen."""

from __future__ import annotations

from common.saved import scores
from common.texts import text
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas


def draw_best(
    canvas: ScaledCanvas,
    box: Box,
    mode: str,
    results: list[scores.Result],
    new: scores.Result | None = None,
) -> None:
    """Draw the five best results, with a new one highlighted."""
    theme = canvas.theme
    canvas.card(box)
    heading, *rows = box.inset(14, 8).rows(6, gap=0)
    canvas.write(heading, text("best.title"), 16, theme.faint)
    if not results:
        canvas.write(rows[1], text("best.none"), 16, theme.faint, "center")
    for place, (row, result) in enumerate(zip(rows, results), start=1):
        colour = theme.warm if result == new else theme.text
        first, second, third = row.columns(3, gap=4)
        canvas.write(first, str(place), 16, theme.faint)
        canvas.write(first.inset(26, 0), scores.result_text(mode, result), 18, colour, bold=True)
        canvas.write(second, text("best.rows", rows=result["lines"]), 16, colour, "e")
        canvas.write(third, result["date"][:10], 16, theme.faint, "e")
