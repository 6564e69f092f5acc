"""All that is shown of one player, and where it goes in a solo game and in a duel."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from common.saved.bindings import seats_of
from common.saved.scores import clock, is_race
from common.saved.settings import Settings
from common.texts import text
from common.theme import BLOCK_COLOURS, PLAYER_COLOURS
from engine import srs
from engine.blocks import Grid, shape_grid
from engine.game import Game
from engine.match import HUMAN, Match
from engine.modern_game import ModernGame
from engine.modern_score import PLAIN, Clear
from gui.board_view import BoardView
from gui.page import Box, Page
from gui.panels import BlockView, Label, block_card, key_rows, number_card, table_card


@dataclass
class PlayerView:
    board: BoardView
    banner: Label  # special clears, and the countdown
    previews: list[BlockView] = field(default_factory=list)
    hold: list[BlockView] = field(default_factory=list)  # one, or none
    numbers: dict[str, Label] = field(default_factory=dict)
    waiting_rows: int = 0  # the height of the bar of incoming rows, as last drawn
    bar: int | None = None

    def paint(self, picture: Grid, game: Game, locks: int, ms: float) -> None:
        next_colour = ""
        if self.board.fixed_colour:
            self.board.falling_colour, next_colour = random_colour(locks), random_colour(locks + 1)
        self.board.paint(picture, game)
        for view, grid in zip(self.previews, game.previews()):
            view.paint(grid, next_colour)
        for name, label in self.numbers.items():
            if name != "best":
                label.paint(number_text(name, game, locks, ms))
        if isinstance(game, ModernGame):
            self.paint_modern(game)

    def paint_modern(self, game: ModernGame) -> None:
        held = shape_grid(game.held, srs.SHAPES) if game.held else []
        for view in self.hold:
            view.paint(held, "" if game.can_hold else BLOCK_COLOURS["#"])
        rows = min(sum(game.incoming), game.rules.height)
        if self.bar and rows != self.waiting_rows:
            self.waiting_rows, page = rows, self.board.page
            top, left = self.board.box.bottom - rows * self.board.tiles.cell, self.board.box.left
            corners = (left - 16, top, left - 6, self.board.box.bottom)
            page.coords(self.bar, [page.px(n) for n in corners])
            page.itemconfigure(self.bar, state="normal" if rows else "hidden")


def number_text(name: str, game: Game, locks: int, ms: float) -> str:
    if name == "time":
        return clock(ms)
    if name == "pace":
        return f"{1000 * locks / max(ms, 1000):.2f}"
    if name == "rows":
        return f"{game.lines} / {game.rules.goal}" if game.rules.goal else str(game.lines)
    return str(game.score if name == "score" else game.level)


@lru_cache(maxsize=16)
def random_colour(block_number: int) -> str:
    """In the classic duel a falling block's colour is left to chance."""
    return BLOCK_COLOURS[Random(block_number).choice("IJLOSTZ")]


def clear_name(clear: Clear) -> str:
    """Return what to announce for a modern lock; for an ordinary one, nothing."""
    words = [text("clear.back_to_back")] if clear.back_to_back else []
    if clear.kind != PLAIN:
        words.append(text(f"clear.{clear.kind}"))
    if clear.rows == 4 or (clear.rows and clear.kind != PLAIN):
        words.append(text(f"clear.{clear.rows}"))
    extras = [text("clear.combo", count=clear.combo)] if clear.combo > 1 else []
    extras += [text("clear.empty_board")] if clear.empty_board else []
    return "\n".join(filter(None, [" ".join(words), *extras]))


def board_and_banner(page: Page, room: Box, game: Game, settings: Settings) -> PlayerView:
    board = BoardView(page, room, game.rules, settings.letters)
    board.has_ghost = settings.ghost
    place = board.box.but(top=board.box.top + 60, height=110).inset(6, 0)
    return PlayerView(board, Label(page, place, 26, page.theme.warm, "center"))


def solo_view(page: Page, match: Match, settings: Settings, best: str) -> PlayerView:
    """The board in the middle, and the blocks to come and the numbers on its right."""
    game, letters = match.games[0], settings.letters
    view = board_and_banner(page, Box(350, 20, 300, 644), game, settings)
    names = ["time", "rows", "pace"] if is_race(match.setup.mode) else ["score", "rows", "level"]
    if isinstance(game, ModernGame):
        view.hold = block_card(page, Box(200, 104, 130, 104), text("panel.hold"), 1, letters)
        next_box, boxes = Box(670, 104, 124, 330), Box(804, 104, 166, 330).rows(4)
    else:
        next_box = Box(670, 104, 300, 130)
        boxes = [box for row in Box(670, 244, 300, 190).rows(2) for box in row.columns(2)]
    view.previews = block_card(page, next_box, text("panel.next"), len(game.previews()), letters)
    for box, name in zip(boxes, [*names, "best"]):
        view.numbers[name] = number_card(page, box, text(f"panel.{name}"))
    view.numbers["best"].paint(best)
    return view


def duel_view(page: Page, match: Match, settings: Settings, player: int) -> PlayerView:
    """Half the page: the board, and beside it the player's name, blocks, numbers and keys."""
    game, letters, left = match.games[player], settings.letters, 500 * player
    view = board_and_banner(page, Box(left + 26, 14, 260, 598), game, settings)
    side = Box(left + 298, 14, 190, 36)
    page.write(side, player_name(match, player), 22, PLAYER_COLOURS[player], bold=True)
    if isinstance(game, ModernGame):
        next_box, rest = side.but(top=56, height=300, width=84), Box(left + 390, 56, 98, 300)
        hold_box, *boxes = rest.rows(3, gap=8)
        view.hold = block_card(page, hold_box, text("panel.hold"), 1, letters)
        view.bar = page.rectangle(Box(0, 0, 0, 0), page.theme.bad)
        page.itemconfigure(view.bar, state="hidden")
    else:
        next_box, *boxes = side.but(top=56, height=300).rows(3, gap=8)
        view.board.fixed_colour = PLAYER_COLOURS[player]
    view.previews = block_card(page, next_box, text("panel.next"), len(game.previews()), letters)
    for box, name in zip(boxes, ["score", "rows"]):
        view.numbers[name] = number_card(page, box, text(f"panel.{name}"))
    if match.setup.seats[player] == HUMAN:
        rows = key_rows(settings.keys, match.mode, seats_of(match.mode)[player], most=1)
        table_card(page, side.but(top=364, height=248), rows, size=15, split=0.62)
    return view


def player_name(match: Match, player: int) -> str:
    seat = match.setup.seats[player]
    return text(f"seat.{seats_of(match.mode)[player]}" if seat == HUMAN else f"player.{seat}")
