"""The live inspector: beside the running board, the data behind it and the latest calls."""

from __future__ import annotations

from collections import deque
from functools import partial

from common.saved.bindings import label, sides_of
from common.texts import text
from engine.blocks import Grid
from engine.board import as_text
from engine.matches.events import Events
from engine.matches.match import Input, Match, play
from engine.tracing.trace import Call, record
from gui.inspector.char_grid import CharGrid
from gui.inspector.outcome import call_text, outcome
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.window import Screen

GRID_CARD = Box(290, 12, 330, 606)
BLOCK_CARD = Box(630, 12, 358, 170)
CALLS_CARD = Box(630, 192, 358, 426)


def is_plain_fall(call: Call) -> bool:
    return call.first.function == "BlockDown" and call.first.game.board == call.last.game.board


class LivePanel:
    """The latest calls in a running match, drawn on that match's screen."""

    def __init__(self, screen: Screen, on_step: Action, on_close: Action) -> None:
        self.screen, self.on_step, self.on_close = screen, on_step, on_close
        self.calls: deque[Call] = deque(maxlen=12)  # the latest first
        self.player = 0  # whose data is shown

    def watch(self, match: Match, move: Input) -> list[Events]:
        """Play an input as usual, but note the calls that it leads to."""
        recording = record(lambda: play(match, move), match.games, every_line=False)
        if recording.error:
            raise recording.error
        inner = [call for call in recording.calls if call.first.function != "GetPlayerInput"]
        for call in inner or recording.calls:
            if call.first.player != self.player:
                continue
            if self.calls and is_plain_fall(call) and is_plain_fall(self.calls[0]):
                self.calls.popleft()  # or gravity would soon push out everything else
            self.calls.appendleft(call)
        return list(recording.result)

    def draw(self, match: Match) -> None:
        canvas, buttons, window = self.screen.canvas, self.screen.buttons, self.screen.window
        rooms = [Box(24, 14, 250, 600)]
        if len(match.games) == 2:
            rooms = Box(24, 10, 250, 606).rows(2, gap=14)
        self.boards = [BoardView(canvas, room, match.mode.rules, True) for room in rooms]
        for board in self.boards:
            board.has_ghost = window.settings.ghost
        titles = {
            GRID_CARD: "Update(game)",
            BLOCK_CARD: "game.now_block",
            CALLS_CARD: text("live.calls"),
        }
        for card, title in titles.items():
            canvas.card(card)
            canvas.write(
                card.inset(12, 0).replace(height=34), title, 16, canvas.theme.accent, bold=True
            )

        self.grid = CharGrid(
            canvas, Box(298, 44, 314, 568), match.mode.rules, window.settings.text_size
        )

        step, size, other, close = Box(12, 630, 976, 40).columns(4)
        buttons.add(step, text("live.step"), self.on_step, "F5", size=16)
        add_size_buttons(self.screen, size)
        if len(match.games) == 2:
            name = text(f"side.{sides_of(match.mode)[self.player]}")
            buttons.add(other, name, self.show_other_player, "F3", size=16)
        buttons.add(close, text("live.close"), self.on_close, "F2", size=16)

    def show_other_player(self) -> None:
        self.player = 1 - self.player
        self.calls.clear()
        self.screen.redraw()

    def paint(self, match: Match, pictures: list[Grid]) -> None:
        canvas, size = self.screen.canvas, self.screen.window.settings.text_size
        for board, picture, game in zip(self.boards, pictures, match.games):
            board.paint(picture, game)
        self.grid.paint(pictures[self.player], match.games[self.player])
        with canvas.layer("live"):
            block = match.games[self.player].now_block
            left, right = Box(648, 44, 330, 130).columns(2)
            rows = "\n".join(" ".join(row) for row in as_text(block.block))
            canvas.write(left, rows, size + 7, canvas.theme.warm, mono=True, bold=True)
            canvas.write(right, f"x = {block.x}\ny = {block.y}", size + 7, mono=True)
            self.paint_calls(canvas, size)

    def paint_calls(self, canvas: ScaledCanvas, size: int) -> None:
        top = CALLS_CARD.top + 36.0
        for age, call in enumerate(self.calls):
            words, is_bad = outcome(call)
            colour = canvas.theme.text if age == 0 else canvas.theme.faint
            if is_bad:
                colour = canvas.theme.bad
            line = text("outcome", call=call_text(call.first), words=words)
            item = canvas.write(Box(642, top, 334, 380), line, size, colour, "nw", wrap=True)
            top = canvas.extent(item).bottom + 6
            if top > CALLS_CARD.bottom:
                canvas.delete(item)
                return


def add_size_buttons(screen: Screen, box: Box, has_hotkeys: bool = True) -> None:
    """Add the two buttons that change the size of source code."""
    for place, direction, key in zip(box.columns(2, gap=6), (-1, +1), ("minus", "plus")):
        change = partial(screen.window.step_setting, "text_size", direction)
        words, hotkey = ("Aa", key) if has_hotkeys else (f"A {label(key)}", "")
        screen.buttons.add(place, words, change, hotkey, size=17 + 3 * direction)
