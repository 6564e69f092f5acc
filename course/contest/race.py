"""Run a race, in which several replays advance together, and draw its boards and leaderboard."""

from __future__ import annotations

import math
import tkinter as tk
from pathlib import Path

from common.replay_files import load_replay
from common.texts import text
from common.theme import BLOCK_COLOURS, block_colour, mix
from course.contest.games import BLOCK_MS, BLOCKS
from course.contest.ranking import RankingRow
from engine.blocks import EMPTY, Grid
from engine.board import empty_grid
from engine.classic import Update
from engine.game import Game, quick_copy
from engine.matches.match import play
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import SOLID, TileStyle, fill, tile_image

MAX_BOARDS = 24

MEDALS = ["#f0c929", "#b9c2d6", "#d98a4a"]
FLASH_FRAMES = 14


def heats_of(entries: list[RankingRow]) -> list[list[RankingRow]]:
    """Split the players into heats (groups that race together). The winner is in the last heat.

    Each heat is sorted by student number.
    """
    with_code = [entry for entry in entries if entry.code]
    count = math.ceil(len(with_code) / MAX_BOARDS)
    return [
        sorted(with_code[n::count], key=lambda entry: entry.slug) for n in reversed(range(count))
    ]


class Racer:
    """One player in a race: the replay of its game with the median score."""

    def __init__(self, folder: Path, entry: RankingRow) -> None:
        timeline = load_replay(folder / entry.replay())
        self.entry, self.inputs, self.match = entry, timeline.inputs, timeline.match_at(0)
        self.game = self.match.games[0]
        self.fours = 0  # how often it has removed four rows at once

    @property
    def is_finished(self) -> bool:
        return self.game.is_over or len(self.match.inputs) == len(self.inputs)

    @property
    def dropout_reason(self) -> str:
        """Return "full" or "error" if the player has dropped out, or else ""."""
        if not self.is_finished or self.match.ms > (BLOCKS - 1) * BLOCK_MS:
            return ""
        return "full" if self.game.is_over else "error"

    def advance(self, ms: float) -> None:
        """Play the replay's inputs up to the time `ms`."""
        while not self.is_finished and self.inputs[len(self.match.inputs)].ms <= ms:
            events = play(self.match, self.inputs[len(self.match.inputs)])
            self.fours += len(events[0].cleared) == 4

    def shown(self, ms: float) -> Game:
        """Return a copy of the game to draw. A block falls during the second half of its time."""
        game, fraction = quick_copy(self.game), 2 * (ms % BLOCK_MS) / BLOCK_MS - 1
        if fraction > 0 and not self.is_finished:
            game.now_block.x += int(fraction * game.room_below())
        return game


# Draw the two parts of the race screen: a board for each player, and the leaderboard.


def write_name(canvas: ScaledCanvas, box: Box, name: str, size: float, align: str) -> None:
    """Write a name, cut short if it is too long. A smaller font could not be read from far away."""
    shown, font = name[:40], canvas.font(size, bold=True)
    while len(shown) > 2 and canvas.measure(font, shown) > canvas.px(box.width):
        shown = shown[:-2] + "…"
    canvas.write(box, shown, size, align=align, bold=True)


def board_boxes(count: int, room: Box) -> list[Box]:
    """Return a box for each board, in the grid that makes the boards largest."""

    def cell_size(columns: int) -> float:
        return min(room.width / columns / 11, room.height / math.ceil(count / columns) / 25)

    rows = math.ceil(count / max(range(1, count + 1), key=cell_size))
    columns = math.ceil(count / rows)
    height = min(room.height, rows * (2.1 * room.width / columns + 60))
    room = room.inset(0, (room.height - height) / 2)
    return [box for row in room.rows(rows, gap=4) for box in row.columns(columns, gap=4)][:count]


class RaceBoard:
    """One racer's board, with a name above it and a score below."""

    def __init__(self, canvas: ScaledCanvas, box: Box, racer: Racer) -> None:
        self.canvas, self.box, self.racer = canvas, box, racer
        size = max(13, min(28, box.width / 7, box.height / 14))
        line = box.replace(height=size + 7)
        write_name(canvas, line, str(racer.entry), size, "center")
        room = box.inset(3, line.height + 1)
        self.board = BoardImage(canvas, room, racer.game.rules)
        board = self.board.box
        self.frame = canvas.rectangle(board.inset(-1, -1), line=2)
        self.score = canvas.write(
            line.replace(top=board.bottom + 3), "", size + 2, align="center", bold=True
        )
        self.banner = canvas.write(board.rows(2)[0], "", board.width / 3.4, "", "center", bold=True)
        self.fours, self.flash = racer.fours, 0
        self.appearance: object = None

    def paint(self, ms: float, is_leading: bool) -> None:
        canvas, racer = self.canvas, self.racer
        self.flash = FLASH_FRAMES if racer.fours > self.fours else max(0, self.flash - 1)
        self.fours = racer.fours
        game, grey = racer.shown(ms), mix(BLOCK_COLOURS["#"], canvas.theme.well, 0.6)
        self.board.paint(Update(game), grey if racer.dropout_reason else "")
        banner = (
            text(f"race.{racer.dropout_reason}")
            if racer.dropout_reason
            else "+10"
            if self.flash
            else ""
        )
        if self.appearance != (appearance := (game.score, banner, is_leading)):
            self.appearance, theme = appearance, canvas.theme
            canvas.itemconfigure(
                self.score, text=game.score, fill=theme.warm if is_leading else theme.text
            )
            canvas.itemconfigure(
                self.banner, text=banner, fill=theme.bad if racer.dropout_reason else theme.warm
            )
            canvas.itemconfigure(self.frame, outline=theme.warm if banner == "+10" else theme.faint)


class Leaderboard:
    """A list of the racers by score. Its rows slide to their places as the scores change."""

    def __init__(self, canvas: ScaledCanvas, box: Box, order: list[Racer]) -> None:
        self.canvas = canvas
        self.step = min(44, box.height / len(order))
        self.tops: dict[Racer, float] = {}  # in pixels, below the first place
        self.items: dict[Racer, tuple[int, int]] = {}  # the bar and the score
        size, theme = min(20, self.step * 0.62), canvas.theme
        for place, racer in enumerate(order):
            row = box.replace(top=box.top + place * self.step, height=self.step - 2)
            badge = row.replace(width=28)
            self.card = row.replace(left=row.left + 31, width=row.width - 31)
            if place < len(MEDALS):
                canvas.card(badge, MEDALS[place])
            colour = "#121826" if place < len(MEDALS) else theme.faint
            canvas.write(badge, str(place + 1), size, colour, "center", bold=True)
            with canvas.layer(f"row{id(racer)}"):
                canvas.rectangle(self.card, theme.card)
                bar = canvas.rectangle(self.card.replace(width=0), theme.chosen)
                name, score = self.card.inset(6, 0).split([3, 1], gap=0)
                write_name(canvas, name, str(racer.entry), size, "w")
                self.items[racer] = bar, canvas.write(score, "", size, theme.warm, "e", bold=True)
            self.tops[racer] = canvas.px(place * self.step)

    def paint(self, order: list[Racer]) -> None:
        canvas, most = self.canvas, max(40, order[0].game.score)
        for place, racer in enumerate(order):
            gap, tag = canvas.px(place * self.step) - self.tops[racer], f"row{id(racer)}"
            if gap:
                move = math.copysign(math.ceil(abs(gap) / 3), gap)
                canvas.move(tag, 0, move)
                self.tops[racer] += move
                if gap < 0:
                    canvas.tag_raise(tag)  # a row that moves up is drawn on top
            bar, score = self.items[racer]
            left, top, _, bottom = canvas.coords(bar)
            width = canvas.px(self.card.width * racer.game.score / most)
            canvas.coords(bar, left, top, left + width, bottom)
            canvas.itemconfigure(score, text=racer.game.score)


# Draw a board as one image. 24 BoardViews would be thousands of images: too many for Windows.


def copy_into(target: tk.PhotoImage, source: tk.PhotoImage, *corners: int) -> None:
    target.tk.call(target, "copy", source, "-to", *corners)  # a method only from Python 3.13 on


class BoardImage:
    """A double-buffered board: changes go to a hidden image, which is then shown in one step."""

    def __init__(self, canvas: ScaledCanvas, room: Box, rules: Rules) -> None:
        self.canvas, self.colour = canvas, ""
        self.size = size = canvas.px(
            min(room.width / rules.width, room.height / rules.height) - 0.5
        )
        width, height = size * rules.width, size * rules.height
        self.buffer = tk.PhotoImage(master=canvas, width=width, height=height)
        self.visible = tk.PhotoImage(master=canvas, width=width, height=height)
        self.empty = tk.PhotoImage(master=canvas, width=size, height=size)
        fill(self.empty, canvas.theme.grid_line, 0, 0, size, size)
        fill(self.empty, canvas.theme.well, 0, 0, size - 1, size - 1)
        for image in (self.buffer, self.visible):
            copy_into(image, self.empty, 0, 0, width, height)
        self.picture = empty_grid(rules.height, rules.width)
        across, down = width / canvas.zoom, height / canvas.zoom
        self.box = Box(room.middle[0] - across / 2, room.top, across, down)
        canvas.create_image(
            canvas.px(self.box.left), canvas.px(room.top), image=self.visible, anchor="nw"
        )

    def paint(self, picture: Grid, colour: str) -> None:
        """Show a picture in one colour. If `colour` is "", each letter has its own colour."""
        if (picture, colour) == (self.picture, self.colour):
            return
        for x, row in enumerate(picture):
            for y, char in enumerate(row):
                if char != self.picture[x][y] or colour != self.colour:
                    copy_into(self.buffer, self.tile(char, colour), y * self.size, x * self.size)
        copy_into(self.visible, self.buffer, 0, 0)
        self.picture, self.colour = picture, colour

    def tile(self, char: str, colour: str) -> tk.PhotoImage:
        if char == EMPTY:
            return self.empty
        return tile_image(self.canvas, TileStyle(SOLID, colour or block_colour(char)), self.size)
