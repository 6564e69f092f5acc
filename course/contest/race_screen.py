"""The screen that plays a contest's replays as a race, for the projector."""

from __future__ import annotations

import math
from functools import partial
from pathlib import Path
from time import perf_counter

from common.saved.settings import next_choice
from common.texts import text
from course.contest.games import BLOCK_MS, BLOCKS
from course.contest.race import Leaderboard, RaceBoard, Racer, board_boxes, heats_of
from course.contest.ranking import load_contest
from course.contest.ranking_screen import PodiumScreen, RankingScreen, start_duel
from engine.problem import Problem
from gui.input.key_names import FASTER
from gui.input.keyboard import Key
from gui.widgets.box import REST, SCREEN
from gui.widgets.buttons import MAIN, Command
from gui.window import Screen, Window

TOP, MIDDLE, BOTTOM = SCREEN.inset(8, 6).rows([40, REST, 38], gap=6)
BOARDS, LEADERS = MIDDLE.columns([REST, 234], gap=8)
TITLE, TRACK, COUNT = TOP.inset(0, 14).columns([310, REST, LEADERS.width], gap=8)
FRAME_SECONDS = 1 / 30
MAX_FRAME_SECONDS = 0.08  # on a slower machine the race slows down, and the keys still work
SPEEDS = (1, 2, 4, 8, 16, 32, 64)  # blocks a second
COUNTDOWN_SECONDS, END_SECONDS = 3, 2.5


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
        if SPEEDS[0] <= self.speed * 2**direction <= SPEEDS[-1]:
            self.speed = next_choice(SPEEDS, self.speed, direction)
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
            words, box = (
                text("race.opponent", name=self.challenger.entry),
                TOP.replace(width=BOARDS.width),
            )
        elif self.countdown > 0 and not self.is_paused:
            words, size, box = str(math.ceil(self.countdown)), 110, BOARDS.centred(180, 180)
        elif self.countdown > 0 and not self.enlarged:
            words = text("race.ready", seed=self.seed)
        if words != self.sign:
            self.sign, canvas = words, self.canvas
            with canvas.layer("sign"):
                if words:
                    canvas.card(box, outline=canvas.theme.accent)
                    canvas.write(
                        box.inset(16, 4), words, size, canvas.theme.warm, "center", wrap=True
                    )
