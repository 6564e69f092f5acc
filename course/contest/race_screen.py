"""Play a contest's replays side by side as a race, for the projector."""

from __future__ import annotations

import math
import tkinter as tk
from functools import partial
from pathlib import Path
from time import perf_counter

from common.replay_files import load_replay
from common.texts import text
from common.theme import BLOCK_COLOURS, block_colour, mix
from course.contest.games import BLOCK_MS, BLOCKS
from course.contest.ranking import RankingRow, load_contest
from course.contest.ranking_screen import (
    MEDALS,
    PodiumScreen,
    RankingScreen,
    start_duel,
    write_name,
)
from engine.blocks import EMPTY, Grid
from engine.board import empty_grid
from engine.classic import Update
from engine.game import Game, quick_copy
from engine.matches.match import play
from engine.problem import Problem
from engine.rules import Rules
from gui.input.key_names import FASTER
from gui.input.keyboard import Key
from gui.widgets.box import REST, SCREEN, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import SOLID, TileStyle, fill, tile_image
from gui.window import Screen, Window

TOP, MIDDLE, BOTTOM = SCREEN.inset(8, 6).rows([40, REST, 38], gap=6)
BOARDS, LEADERS = MIDDLE.columns([REST, 234], gap=8)
TITLE, TRACK, COUNT = TOP.inset(0, 14).columns([310, REST, LEADERS.width], gap=8)
FRAME_SECONDS = 1 / 30
MAX_FRAME_SECONDS = 0.08  # on a slower machine the race slows down, and the keys still work
MIN_SPEED, MAX_SPEED = 1, 64  # blocks a second
COUNTDOWN_SECONDS, END_SECONDS = 3, 2.5
MAX_BOARDS = 24
FLASH_FRAMES = 14


def heats_of(entries: list[RankingRow]) -> list[list[RankingRow]]:
    """Split the players into heats (groups that race together). The winner is in the last heat.

    Each heat is sorted by student number.
    """
    with_code = [entry for entry in entries if entry.code]
    count = math.ceil(len(with_code) / MAX_BOARDS)
    heats = [with_code[n::count] for n in reversed(range(count))]
    return [sorted(heat, key=lambda entry: entry.slug) for heat in heats]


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


class RaceScreen(Screen):
    """A screen that shows one heat at a time: its boards and a leaderboard."""

    has_focused_button = False
    button_size = 17

    def __init__(self, window: Window, folder: Path) -> None:
        self.folder = folder
        self.entries, self.seed = load_contest(folder)
        self.heats = heats_of(self.entries)
        if not self.heats:
            raise Problem("no_players")
        self.boards: list[RaceBoard] = []
        self.speed = 8
        self.begin_heat(0)
        super().__init__(window)

    def begin_heat(self, number: int) -> None:
        self.heat, self.racers = number, [Racer(self.folder, entry) for entry in self.heats[number]]
        self.order = list(self.racers)  # the leader first
        self.ms, self.countdown, self.seconds_since_end = 0.0, float(COUNTDOWN_SECONDS), 0.0
        self.is_paused = True
        self.enlarged: Racer | None = None
        self.challenger: Racer | None = None  # it waits for an opponent to be clicked

    @property
    def is_over(self) -> bool:
        return self.ms > 0 and all(racer.is_finished for racer in self.racers)

    # Time.

    def on_enter(self) -> None:
        self.last_frame = perf_counter()
        self.after(1, self.on_frame)

    def on_close(self) -> None:
        self.boards = []  # frees their images now, while Tk is still there

    def on_frame(self) -> None:
        seconds, self.last_frame = perf_counter() - self.last_frame, perf_counter()
        if not self.is_paused:
            self.advance(min(seconds, MAX_FRAME_SECONDS))
        if self.window.top is self:
            self.paint()
            self.canvas.update_idletasks()
            rest = self.last_frame + FRAME_SECONDS - perf_counter()
            self.after(max(1, int(1000 * rest)), self.on_frame)

    def advance(self, seconds: float) -> None:
        """Advance the countdown, the race, or the wait before the podium."""
        if self.countdown > 0:
            if math.ceil(self.countdown) != math.ceil(self.countdown - seconds):
                self.window.play_sound("turn")
            self.countdown -= seconds
        elif not self.is_over:
            self.run(seconds * self.speed * BLOCK_MS)
        elif self.heat == len(self.heats) - 1 and self.seconds_since_end < END_SECONDS:
            self.seconds_since_end += seconds
            if self.seconds_since_end >= END_SECONDS:
                self.go_on()

    def run(self, ms: float) -> None:
        """Advance every racer by `ms` of game time, and sort them by score."""
        self.ms, leader = self.ms + ms, self.order[0]
        for racer in self.racers:
            racer.advance(self.ms)
        is_final = self.is_over  # then the contest's own ranks break ties
        self.order.sort(key=lambda racer: (-racer.game.score, racer.entry.rank * is_final))
        if self.order[0] is not leader:
            self.window.play_sound("clear3")
        if self.is_over:
            self.window.play_sound("level")
            self.redraw()

    # What the presenter does.

    def go_on(self) -> None:
        """Start or pause the race. If it is over, go to the next heat or the podium."""
        if not self.is_over:
            self.is_paused = not self.is_paused
        elif self.heat + 1 < len(self.heats):
            self.begin_heat(self.heat + 1)
        else:
            self.seconds_since_end = END_SECONDS
            self.window.push(PodiumScreen(self.window, self.folder, self.entries))
        self.redraw()

    def change_speed(self, direction: int) -> None:
        speed = self.speed * 2 if direction > 0 else self.speed // 2
        if MIN_SPEED <= speed <= MAX_SPEED:
            self.speed = speed
            self.redraw()

    def run_again(self) -> None:
        self.begin_heat(0 if self.seconds_since_end else self.heat)
        self.redraw()

    def enlarge(self, racer: Racer | None) -> None:
        self.enlarged, self.challenger = racer, None
        self.redraw()

    def challenge(self) -> None:
        """Choose the enlarged racer for a duel. The next click chooses its opponent."""
        self.enlarged, self.challenger = None, self.enlarged
        self.redraw()

    def on_click(self, x: float, y: float) -> None:
        clicked = [board.racer for board in self.boards if board.box.contains(x, y)]
        if clicked and self.challenger:
            pair = [self.challenger.entry, clicked[0].entry]
            self.enlarge(None)
            start_duel(self.window, self.folder, pair)
        elif clicked:
            self.enlarge(None if self.enlarged else clicked[0])
        else:
            super().on_click(x, y)

    def on_key(self, key: Key) -> None:
        if key.name in FASTER:
            self.change_speed(FASTER[key.name])
        elif key.is_repeat:
            return
        elif key.name in ("Return", "p", "Next"):  # a presenter's remote sends Page Down
            self.go_on()
        else:
            self.buttons.press_hotkey(key.name)

    def go_back(self) -> None:
        if self.enlarged or self.challenger:
            self.enlarge(None)
        elif not (self.is_paused or self.is_over):
            self.go_on()  # only pause: a key pressed by mistake must not end a race
        else:
            self.window.pop()

    # Drawing.

    def draw(self) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        heat = text("race.heat", number=self.heat + 1, count=len(self.heats))
        canvas.write(TITLE, heat if self.heats[1:] else text("race"), 24, bold=True)
        canvas.rectangle(TRACK, theme.edge)
        self.track = canvas.rectangle(TRACK, theme.accent)
        self.blocks = canvas.write(COUNT, "", 18, theme.faint, "e")
        if self.enlarged:
            self.draw_enlarged(self.enlarged)
        else:
            places = board_boxes(len(self.racers), BOARDS)
            self.boards = [RaceBoard(canvas, *each) for each in zip(places, self.racers)]
        self.leaderboard = Leaderboard(canvas, LEADERS, self.order)
        self.draw_buttons()
        self.sign = ""
        self.paint()

    def draw_enlarged(self, racer: Racer) -> None:
        canvas, (board, side) = self.canvas, BOARDS.split([3, 2])
        self.boards = [RaceBoard(canvas, board, racer)]
        facts, duel, notes = side.inset(0, 38).rows([110, 44, REST], gap=20)
        self.facts = canvas.write(facts, "", 20, align="nw")
        self.buttons.add(duel, text("race.challenge"), self.challenge, "d")
        words = "\n".join(racer.entry.notes.values())
        canvas.write(notes, words, 15, canvas.theme.faint, "nw", wrap=True)

    def draw_buttons(self) -> None:
        window, first = self.window, "resume" if self.is_paused else "pause"
        if self.is_over:
            first = "race.next" if self.heats[self.heat + 1 :] else "race.podium"
        elif self.countdown == COUNTDOWN_SECONDS and self.is_paused:
            first = "class.start"
        commands = [
            Command(first, self.go_on, "space", MAIN),
            Command("race.again", self.run_again, "r"),
            Command("race.table", lambda: window.push(RankingScreen(window, self.folder)), "t"),
            Command("back", self.go_back, "Escape"),
        ]
        speed, row = BOTTOM.columns([300, REST], gap=6)
        self.buttons.add_row(row, commands)
        value, faster = text("race.speed", count=self.speed), partial(self.change_speed, +1)
        self.buttons.add(speed, text("speed"), faster, value=value, adjust=self.change_speed)

    def paint(self) -> None:
        canvas, leader = self.canvas, self.order[0]
        for board in self.boards:
            board.paint(self.ms, is_leading=board.racer is leader and leader.game.score > 0)
        self.leaderboard.paint(self.order)
        done = min(BLOCKS, int(self.ms / BLOCK_MS))
        canvas.move_to(self.track, TRACK.replace(width=TRACK.width * done / BLOCKS))
        canvas.itemconfigure(self.blocks, text=text("race.blocks", done=done, count=BLOCKS))
        if racer := self.enlarged:
            facts = text("race.facts", rows=racer.game.lines, fours=racer.fours)
            canvas.itemconfigure(self.facts, text=facts)
        self.paint_sign()

    def paint_sign(self) -> None:
        """Show a message over the boards: the introduction, the countdown, or whom to click."""
        words, size, box = "", 20, BOARDS.centred(580, 120)
        if self.challenger:
            words = text("race.opponent", name=self.challenger.entry)
            box = TOP.replace(width=BOARDS.width)
        elif self.countdown > 0 and not self.is_paused:
            words, size, box = str(math.ceil(self.countdown)), 110, BOARDS.centred(180, 180)
        elif self.countdown > 0 and not self.enlarged:
            words = text("race.ready", seed=self.seed)
        if words != self.sign:
            self.sign, canvas, theme = words, self.canvas, self.canvas.theme
            with canvas.layer("sign"):
                if words:
                    canvas.card(box, outline=theme.accent)
                    canvas.write(box.inset(16, 4), words, size, theme.warm, "center", wrap=True)


# Draw the two parts of the race screen: a board for each player, and the leaderboard.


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
        below = line.replace(top=board.bottom + 3)
        self.frame = canvas.rectangle(board.inset(-1, -1), line=2)
        self.score = canvas.write(below, "", size + 2, align="center", bold=True)
        self.banner = canvas.write(board.rows(2)[0], "", board.width / 3.4, "", "center", bold=True)
        self.fours, self.flash = racer.fours, 0
        self.appearance: object = None

    def paint(self, ms: float, is_leading: bool) -> None:
        canvas, theme, racer = self.canvas, self.canvas.theme, self.racer
        self.flash = FLASH_FRAMES if racer.fours > self.fours else max(0, self.flash - 1)
        self.fours = racer.fours
        banner, banner_colour, tile_colour = "+10" if self.flash else "", theme.warm, ""
        if racer.dropout_reason:
            banner, banner_colour = text(f"race.{racer.dropout_reason}"), theme.bad
            tile_colour = mix(BLOCK_COLOURS["#"], theme.well, 0.6)
        self.board.paint(Update(racer.shown(ms)), tile_colour)
        appearance = (racer.game.score, banner, is_leading)
        if appearance != self.appearance:
            self.appearance, score_colour = appearance, theme.warm if is_leading else theme.text
            canvas.itemconfigure(self.score, text=racer.game.score, fill=score_colour)
            canvas.itemconfigure(self.banner, text=banner, fill=banner_colour)
            canvas.itemconfigure(self.frame, outline=theme.warm if banner == "+10" else theme.faint)


class Leaderboard:
    """A list of the racers by score. Its rows slide to their places as the scores change."""

    def __init__(self, canvas: ScaledCanvas, box: Box, order: list[Racer]) -> None:
        self.canvas, self.top, self.step = canvas, box.top, min(44, box.height / len(order))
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

    def paint(self, order: list[Racer]) -> None:
        canvas, most = self.canvas, max(40, order[0].game.score)
        for place, racer in enumerate(order):
            bar, score = self.items[racer]
            left, top, _, bottom = canvas.coords(bar)
            width = canvas.px(self.card.width * racer.game.score / most)
            canvas.coords(bar, left, top, left + width, bottom)
            canvas.itemconfigure(score, text=racer.game.score)
            gap, tag = canvas.px(self.top + place * self.step) - top, f"row{id(racer)}"
            if gap:
                canvas.move(tag, 0, math.copysign(math.ceil(abs(gap) / 3), gap))
            if gap < 0:
                canvas.tag_raise(tag)  # a row that moves up is drawn on top


# Draw a board as one image. 24 BoardViews would be thousands of images: too many for Windows.


def copy_into(target: tk.PhotoImage, source: tk.PhotoImage, *corners: int) -> None:
    target.tk.call(target, "copy", source, "-to", *corners)  # a method only from Python 3.13 on


class BoardImage:
    """A double-buffered board: changes go to a hidden image, which is then shown in one step."""

    def __init__(self, canvas: ScaledCanvas, room: Box, rules: Rules) -> None:
        self.canvas, self.colour = canvas, ""
        cell = min(room.width / rules.width, room.height / rules.height)
        self.size = size = canvas.px(cell - 0.5)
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
        canvas.put_image(canvas.px(self.box.left), canvas.px(room.top), self.visible)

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
