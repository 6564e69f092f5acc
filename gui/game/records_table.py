"""A mode's five best results, for the screen of records and for the end of a game."""

from __future__ import annotations

import os
from functools import partial

from common.replay_files import open_replay
from common.saved import scores
from common.texts import text
from gui.widgets.box import Box
from gui.window import Screen, Window


def watch(window: Window, path: str) -> None:
    window.open("loading", open_replay(path), partial(window.open, "replay"))


def draw_records(screen: Screen, box: Box, mode: str, new_id: str = "") -> None:
    """Draw a row for each place. One that has kept its replay is a button that shows it."""
    canvas, theme, store = screen.canvas, screen.canvas.theme, screen.window.store
    results = scores.best_results(store, mode)
    for place, row in enumerate(box.rows(scores.TOP, gap=6), start=1):
        inside = row.inset(12, 0)
        if place > len(results):
            canvas.card(row, theme.back, theme.edge)
            canvas.write(inside, str(place), 15, theme.faint)
            continue
        result = results[place - 1]
        words, path = scores.result_text(mode, result), scores.replay_path(store, result)
        if os.path.isfile(path):
            screen.buttons.add(row, words, partial(watch, screen.window, path), has_label=False)
            x, y = inside.right, inside.middle[1]
            points = [canvas.px(n) for n in (x, y, x - 12, y - 8, x - 12, y + 8)]
            canvas.create_polygon(points, fill=theme.accent)
        else:
            canvas.card(row)
        colour = theme.warm if new_id and result["id"] == new_id else theme.text
        canvas.write(inside, str(place), 15, theme.faint)
        upper, lower = inside.inset(20, inside.height / 2 - 23).rows(2, gap=0)
        number, date = upper.columns(2, gap=2)
        canvas.write(number, words, 22, colour, bold=True)
        canvas.write(date, result["date"][:10], 13, theme.faint, "e")
        name, lines = scores.tidy_name(result["name"]), text("best.rows", rows=result["lines"])
        taken = canvas.extent(canvas.write(lower, name, 15, colour)).width
        if taken < lower.width - 70:  # a long name needs the whole line
            canvas.write(lower, lines, 15, theme.faint, "e" if name else "w")
