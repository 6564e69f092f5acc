"""All that is shown of one player, and where it goes in a solo game and in a duel."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random

from common.saved.bindings import ACTIONS, sides_of
from common.saved.scores import is_race, time_text
from common.saved.settings import Settings
from common.texts import text
from common.theme import BLOCK_COLOURS, PLAYER_COLOURS
from engine.blocks import Grid
from engine.game import Game
from engine.matches.match import HUMAN, Match
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.panels import BlockView, Label, block_card, key_rows, number_card, table_card


@dataclass
class PlayerView:
    """One player's board, and the cards around it."""

    board: BoardView
    banner: Label  # special clears, and the countdown
    previews: list[BlockView] = field(default_factory=list)
    hold: list[BlockView] = field(default_factory=list)  # one, or none
    numbers: dict[str, Label] = field(default_factory=dict)
    bar: int | None = None  # the canvas item that shows an opponent's waiting rows

    def paint(self, picture: Grid, game: Game, locks: int, ms: float) -> None:
        next_colour = ""
        if self.board.fixed_colour:
            self.board.falling_colour, next_colour = random_colour(locks), random_colour(locks + 1)
        self.board.paint(picture, game)
        for view, grid in zip(self.previews, game.previews()):
            view.paint(grid, next_colour)
        for view in self.hold:
            held, can_swap = game.held_block()
            view.paint(held, "" if can_swap else BLOCK_COLOURS["#"])
        for name, label in self.numbers.items():
            label.paint(number_text(name, game, locks, ms))
        if self.bar:
            rows = min(game.incoming_rows(), game.rules.height)
            place = self.board.tiles.box(game.rules.height - rows, 0, rows)
            self.board.canvas.move_to(self.bar, place.replace(left=place.left - 16, width=10))


def number_text(name: str, game: Game, locks: int, ms: float) -> str:
    if name == "time":
        return time_text(ms)
    if name == "pace":
        return f"{1000 * locks / max(ms, 1000):.2f}"
    if name == "rows":
        return f"{game.lines} / {game.rules.goal}" if game.rules.goal else str(game.lines)
    return str(game.score if name == "score" else game.level)


def random_colour(block_number: int) -> str:
    """In the classic duel a falling block's colour is left to chance."""
    return BLOCK_COLOURS[Random(block_number).choice("IJLOSTZ")]


def has_hold(match: Match) -> bool:
    return ACTIONS["hold"] in match.mode.keys


def board_and_banner(canvas: ScaledCanvas, room: Box, game: Game, settings: Settings) -> PlayerView:
    board = BoardView(canvas, room, game.rules, settings.letters)
    board.has_ghost = settings.ghost
    place = board.box.replace(top=board.box.top + 60, height=110).inset(6, 0)
    return PlayerView(board, Label(canvas, place, 26, canvas.theme.warm, "center"))


def solo_view(canvas: ScaledCanvas, match: Match, settings: Settings, best: str) -> PlayerView:
    """The board in the middle, and the blocks to come and the numbers on its right."""
    game, letters = match.games[0], settings.letters
    view = board_and_banner(canvas, Box(350, 20, 300, 644), game, settings)
    names = ["time", "rows", "pace"] if is_race(match.setup.mode) else ["score", "rows", "level"]
    if has_hold(match):
        view.hold = block_card(canvas, Box(200, 104, 130, 104), text("panel.hold"), 1, letters)
        next_box, boxes = Box(670, 104, 124, 330), Box(804, 104, 166, 330).rows(4)
    else:
        next_box = Box(670, 104, 300, 130)
        boxes = [box for row in Box(670, 244, 300, 190).rows(2) for box in row.columns(2)]
    view.previews = block_card(canvas, next_box, text("panel.next"), len(game.previews()), letters)
    for box, name in zip(boxes, names):
        view.numbers[name] = number_card(canvas, box, text(f"panel.{name}"))
    number_card(canvas, boxes[-1], text("panel.best")).paint(best)
    return view


def duel_view(canvas: ScaledCanvas, match: Match, settings: Settings, player: int) -> PlayerView:
    """Half the screen: the board, and beside it the player's name, blocks, numbers and keys."""
    game, letters, left = match.games[player], settings.letters, 500 * player
    view = board_and_banner(canvas, Box(left + 26, 14, 260, 598), game, settings)
    side = Box(left + 298, 14, 190, 36)
    canvas.write(side, player_name(match, player), 22, PLAYER_COLOURS[player], bold=True)
    if has_hold(match):
        next_box, rest = side.replace(top=56, height=300, width=84), Box(left + 390, 56, 98, 300)
        hold_box, *boxes = rest.rows(3, gap=8)
        view.hold = block_card(canvas, hold_box, text("panel.hold"), 1, letters)
        view.bar = canvas.rectangle(Box(0, 0, 0, 0), canvas.theme.bad)
    else:
        next_box, *boxes = side.replace(top=56, height=300).rows(3, gap=8)
        view.board.fixed_colour = PLAYER_COLOURS[player]
    view.previews = block_card(canvas, next_box, text("panel.next"), len(game.previews()), letters)
    for box, name in zip(boxes, ["score", "rows"]):
        view.numbers[name] = number_card(canvas, box, text(f"panel.{name}"))
    if match.setup.seats[player] == HUMAN:
        rows = key_rows(settings.keys, match.mode, sides_of(match.mode)[player], most=1)
        table_card(canvas, side.replace(top=364, height=248), rows, size=15, split=0.62)
    return view


def player_name(match: Match, player: int) -> str:
    seat, side = match.setup.seats[player], sides_of(match.mode)[player]
    return match.names[player] or text(f"side.{side}" if seat == HUMAN else f"player.{seat}")
