"""The demo and duel screens for students' players. Their code runs in child processes."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Sequence

from common.files import FileName
from common.saved.bindings import KeyTable
from common.tasks import Task
from common.texts import text
from course.checker.child_process import ChildProcess, OurError
from course.contest.games import BLOCKS, Answer, RemotePlayer, failure_lines_of_player
from course.contest.player_main import position_of
from engine.computer.player import STRENGTHS
from engine.matches.match import TICK, Setup, start
from engine.matches.timeline import Timeline
from gui.dialogs import Message
from gui.game.duel import DuelScreen
from gui.game.play_screen import PlayScreen
from gui.game.saving import GameSaver
from gui.input.key_names import FASTER
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.panels import Label
from gui.window import Screen, Window

PACE, POLL_MS = STRENGTHS["hard"], 4
Files = Sequence["Path | None"]  # for each side


def file_game(
    window: Window, setup: Setup, paths: Sequence[FileName | None], names: Sequence[str] = ()
) -> Screen:
    """Return the screen for a demo or a duel in which files play."""
    files = [Path(path) if path else None for path in paths]
    names = names or [file.stem if file else "" for file in files]
    return (FileDuel if len(files) == 2 else FileDemo)(window, setup, files, tuple(names))


class FileGame(PlayScreen):
    """A match played by students' files. As in the contest, gravity does not move their blocks."""

    def __init__(self, window: Window, setup: Setup, files: Files, names: tuple[str, ...]) -> None:
        self.setup, self.files, self.names = setup, files, names
        self.players: dict[int, RemotePlayer] = {}
        self.working_sides: set[int] = set()  # the sides whose player has not failed
        super().__init__(window, self.new_timeline(), GameSaver(window, can_continue=False))

    def new_timeline(self) -> Timeline:
        """Start a new match. The files are loaded again, so edits take effect."""
        self.close_players()
        self.players = {side: RemotePlayer(file) for side, file in enumerate(self.files) if file}
        match = start(self.setup)
        match.names = self.names
        return Timeline(match, [])

    def close_players(self) -> None:
        for player in self.players.values():
            player.close()

    def on_close(self) -> None:
        self.close_players()
        super().on_close()

    def begin(self) -> None:
        super().begin()
        self.working_sides = set(self.players)
        self.retried_sides: set[int] = set()
        self.position = position_of(self.match.games[0], 1)  # the last one sent to a player
        for side in self.players:  # this replaces the built-in computer player's timer
            self.clock.at(("computer", side), self.match.ms, partial(self.ask, side))

    def apply_input(self, players: tuple[int, ...], game_key: str) -> None:
        if game_key == TICK:
            players = tuple(side for side in players if side not in self.working_sides)
        if players:
            super().apply_input(players, game_key)

    def ask(self, side: int) -> None:
        """Ask one side's player for the keys for its current block."""
        player = self.players[side]
        self.position = position_of(self.match.games[side], self.match.locks[side] + 1)
        self.wait(side, Task(player.wait_for(partial(player.ask, self.position))))

    def wait(self, side: int, answer: Task[bool, Answer]) -> None:
        """Handle the answer if it has come, or else look again a little later."""
        if answer.step():
            self.on_answer(side, answer.result)
        else:
            again = partial(self.wait, side, answer)
            self.clock.after(("computer", side), POLL_MS * self.clock.speed, again)

    def on_answer(self, side: int, answer: Answer) -> None:
        player = self.players[side]
        if answer.failure and player.stops and side not in self.retried_sides:
            self.retried_sides.add(side)  # its process may have been killed, so try a new one
            player.close()
            self.players[side] = RemotePlayer(player.report.file)
            self.ask(side)
        elif answer.failure:
            if player.our_error:
                player.report.error_log = self.window.store.log(OurError(player.our_error))
            self.working_sides.remove(side)
            report, number = player.report, self.match.locks[side] + 1
            self.show_failure(side, failure_lines_of_player(report, answer.failure, number))
        else:
            self.schedule_key(side, answer.keys + " ")

    def show_failure(self, side: int, lines: list[str]) -> None:
        self.window.notify(" ".join([f"{self.names[side]}:", *lines]), is_brief=False)

    def schedule_key(self, side: int, keys: str) -> None:
        pause = PACE.drop_ms if keys == " " else PACE.key_ms
        self.clock.after(("computer", side), pause, partial(self.press, side, keys))

    def press(self, side: int, keys: str) -> None:
        """Press the first key. Then schedule the next one, or ask about the next block."""
        locks = self.match.locks[side]
        self.apply_input((side,), keys[0])
        self.paint()
        if self.match.is_over:
            return
        if keys[1:] and self.match.locks[side] == locks:
            self.schedule_key(side, keys[1:])
        else:
            self.ask(side)


class FileDuel(FileGame, DuelScreen):
    """A duel with students' players. If a player fails, gravity moves its blocks from then on."""


class FileDemo(FileGame):
    """A demo of one player. It shows the keys last chosen, and can step through that choice."""

    program: ChildProcess | None = None
    keys = "…"  # until the first answer

    def title(self) -> str:
        return self.names[0]

    def game_keys(self) -> KeyTable:
        return {}

    def on_other_key(self, key: Key) -> None:
        if key.name in FASTER:
            self.change_speed(FASTER[key.name])
        else:
            super().on_other_key(key)

    def on_answer(self, side: int, answer: Answer) -> None:
        self.keys = f'"{answer.keys}"'
        super().on_answer(side, answer)

    def help_setup(self) -> Setup:
        return Setup("classic")

    def ask(self, side: int) -> None:
        """Ask for the next keys, or end the game after BLOCKS blocks, as the contest does."""
        if self.match.locks[side] < BLOCKS:
            super().ask(side)
        else:
            words = text("player.done", count=BLOCKS, score=self.match.games[0].score)
            self.show_message("result.finished", words)

    def show_failure(self, side: int, lines: list[str]) -> None:
        self.show_message("lab.fault", "\n".join(lines))

    def show_message(self, title: str, words: str) -> None:
        commands = [
            Command("lab.inspect", self.step_through, "F5"),
            Command("result.again", self.restart, "r"),
            Command("back", self.leave, "Escape"),
        ]
        self.window.push(Message(self.window, title, words, commands))

    def step_through(self, advice: str = "") -> None:
        """Step through the player's latest choice, in a separate window and process."""
        if self.program:
            self.program.close()
        if self.window.top is self:
            (self.show_result if self.match.is_over else self.pause)()
        file, settings = self.players[0].report.file.resolve(), self.window.settings
        self.program = ChildProcess("choice", file, self.position, settings=settings)

    def on_close(self) -> None:
        if self.program:
            self.program.close()
        super().on_close()

    def draw(self) -> None:
        self.label: Label | None = None
        super().draw()

    def draw_side(self, room: Box) -> None:
        canvas, (controls, above) = self.canvas, room.cut_bottom(82)
        card, (speed, step) = above.cut_bottom(100)[0], controls.rows(2, gap=6)
        canvas.card(card)
        heading, value = card.inset(12, 8).rows(2, gap=0)
        self.heading = Label(canvas, heading, 15, canvas.theme.faint)
        self.label = Label(canvas, value, 26, canvas.theme.warm)
        self.draw_speed(speed)
        self.buttons.add(step, text("player.step"), self.step_through, "F5", size=17)

    def paint(self) -> None:
        super().paint()
        if self.label:
            number = self.position["number"]
            self.heading.paint(text("player.returned", number=number, count=BLOCKS))
            self.label.paint(self.keys)
