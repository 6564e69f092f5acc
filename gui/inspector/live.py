"""The live inspector: beside the running board, the data behind it and the latest calls."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from common.saved.bindings import seats_of
from common.texts import text
from engine.board import as_text
from engine.events import Events
from engine.match import Input, Match, play
from engine.trace import Call, record
from gui.board_view import BoardView
from gui.inspector.char_grid import CharGrid
from gui.inspector.outcome import call_text, outcome
from gui.page import Box, Page
from gui.screen import Screen
from gui.settings_screen import adjust

if TYPE_CHECKING:
    from gui.stage import Stage

GRID_CARD = Box(290, 12, 330, 606)
BLOCK_CARD = Box(630, 12, 358, 170)
CALLS_CARD = Box(630, 192, 358, 426)


def is_plain_fall(call: Call) -> bool:
    return call.first.function == "BlockDown" and call.first.game.board == call.last.game.board


class LivePanel:
    def __init__(self) -> None:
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

    def draw(self, stage: Stage) -> None:
        page, match, app = stage.page, stage.match, stage.app
        rooms = [Box(24, 14, 250, 600)]
        if len(match.games) == 2:
            rooms = Box(24, 10, 250, 606).rows(2, gap=14)
        self.boards = [BoardView(page, room, match.mode.rules, True) for room in rooms]
        for board in self.boards:
            board.has_ghost = app.settings.ghost
        titles = {
            GRID_CARD: "Update(game)",
            BLOCK_CARD: "game.now_block",
            CALLS_CARD: text("live.calls"),
        }
        for card, title in titles.items():
            page.card(card)
            page.write(card.inset(12, 0).but(height=34), title, 16, page.theme.accent, bold=True)

        self.grid = CharGrid(page, Box(298, 44, 314, 568), match.mode.rules, app.settings.text_size)

        step, size, other, close = Box(12, 630, 976, 40).columns(4)
        stage.buttons.add(step, text("live.step"), stage.step_through, "F5", size=16)
        add_size_buttons(stage, size)
        if len(match.games) == 2:
            name = text(f"seat.{seats_of(match.mode)[self.player]}")
            stage.buttons.add(other, name, partial(self.show_other_player, stage), "F3", size=16)
        stage.buttons.add(close, text("live.close"), stage.toggle_inspector, "F2", size=16)

    def show_other_player(self, stage: Stage) -> None:
        self.player = 1 - self.player
        self.calls.clear()
        stage.redraw()

    def paint(self, stage: Stage) -> None:
        page, size = stage.page, stage.app.settings.text_size
        for board, picture, game in zip(self.boards, stage.pictures, stage.match.games):
            board.paint(picture, game)
        self.grid.paint(stage.pictures[self.player], stage.match.games[self.player])
        with page.layer("live"):
            block = stage.match.games[self.player].now_block
            left, right = Box(648, 44, 330, 130).columns(2)
            rows = "\n".join(" ".join(row) for row in as_text(block.block))
            page.write(left, rows, size + 7, page.theme.warm, mono=True, bold=True)
            page.write(right, f"x = {block.x}\ny = {block.y}", size + 7, mono=True)
            self.paint_calls(page, size)

    def paint_calls(self, page: Page, size: int) -> None:
        top = CALLS_CARD.top + 36.0
        for age, call in enumerate(self.calls):
            words, is_bad = outcome(call)
            colour = page.theme.text if age == 0 else page.theme.faint
            if is_bad:
                colour = page.theme.bad
            line = text("outcome", call=call_text(call.first), words=words)
            item = page.write(Box(642, top, 334, 380), line, size, colour, "nw", wrap=True)
            top = page.extent(item).bottom + 6
            if top > CALLS_CARD.bottom:
                page.delete(item)
                return


def add_size_buttons(screen: Screen, box: Box) -> None:
    """The inspector's text size control."""
    for place, direction, key in zip(box.columns(2, gap=6), (-1, +1), ("minus", "plus")):
        change = partial(adjust, screen.app, "text_size", direction)
        screen.buttons.add(place, "Aa", change, key, size=17 + 3 * direction)
