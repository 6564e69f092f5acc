"""All that is shown of one player, and where it goes in a solo game and in a duel."""

from __future__ import annotations

from random import Random

from common.saved.bindings import actions_of, people_of, sides_of
from common.saved.scores import Result, is_race, result_text, time_text
from common.saved.settings import Settings
from common.texts import text, text_or
from common.theme import BLOCK_COLOURS, LEVEL_COLOURS, PLAYER_COLOURS
from engine.blocks import Grid
from engine.game import Game
from engine.matches.events import is_near_top
from engine.matches.match import HUMAN, Match
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.panels import BlockView, Label, block_card, draw_table, key_rows, titled_number

# The large number beside a single board, and the small ones. number_text works each one out.
NUMBERS = "score", ["level", "rows"]
RACE_NUMBERS = "time", ["rows", "pace"]

MARGIN = 10  # above and below a board
SIDE, GAP = 294, 28  # the room on each side of a single board, and its distance from it
DUEL_SIDE, DUEL_GAP = 156, 56  # the room outside each board of a duel, and that between the two
BAR_HEIGHT = 34  # of the row of buttons under a duel


class PlayerView:
    """One player's board, and the blocks and numbers around it."""

    def __init__(self, board: BoardView) -> None:
        self.board = board
        self.previews: list[BlockView] = []
        self.hold: list[BlockView] = []  # one, or none
        self.numbers: dict[str, Label] = {}
        self.score_to_beat = float("inf")  # above it, "Best" follows the score
        self.bar: tuple[int, Box] | None = None  # the item for waiting rows, and its room

    def paint(self, picture: Grid, game: Game, locks: int, ms: float) -> None:
        next_colour = ""
        if self.board.fixed_colour:
            self.board.falling_colour, next_colour = random_colour(locks), random_colour(locks + 1)
        self.board.paint(picture, game)
        self.board.colour_walls(self.wall_colour(game))
        for view, grid in zip(self.previews, game.previews()):
            view.paint(grid, next_colour)
        for view in self.hold:
            held, can_swap = game.held_block()
            view.paint(held, "" if can_swap else BLOCK_COLOURS["#"])
        for name, label in self.numbers.items():
            if name != "best":
                label.paint(number_text(name, game, locks, ms))
            elif game.score > self.score_to_beat:
                label.paint(str(game.score), self.board.canvas.theme.good)
        if self.bar:
            item, room = self.bar
            height = min(game.incoming_rows() * self.board.tiles.cell, room.height)
            self.board.canvas.move_to(item, room.cut_bottom(height)[0])

    def wall_colour(self, game: Game) -> str:
        """Red warns of a pile near the top. It does not blink, so it needs no timer."""
        theme = self.board.canvas.theme
        if game.is_over:
            return theme.faint
        if is_near_top(game):
            return theme.bad
        return LEVEL_COLOURS[(game.level - 1) % len(LEVEL_COLOURS)]


def number_text(name: str, game: Game, locks: int, ms: float) -> str:
    """Return a number to show beside the board. `locks` counts the blocks that have landed."""
    if name == "score":
        return str(game.score)
    if name == "level":
        return str(game.level)
    if name == "rows":
        return f"{game.lines} / {game.rules.goal}" if game.rules.goal else str(game.lines)
    if name == "time":
        return time_text(ms) if game.is_over else time_text(ms).partition(".")[0]
    if name == "pace":
        return f"{1000 * locks / max(ms, 1000):.2f}"
    raise KeyError(f"number_text needs a branch for {name!r}")


def random_colour(block_number: int) -> str:
    """In the classic duel a falling block's colour is left to chance."""
    return BLOCK_COLOURS[Random(block_number).choice("IJLOSTZ")]


def has_hold(match: Match) -> bool:
    return "hold" in actions_of(match.mode)


def player_name(match: Match, player: int) -> str:
    seat, people = match.setup.seats[player], people_of(match.mode, match.setup.seats)
    if seat != HUMAN:
        return match.names[player] or text(f"player.{seat}")
    return text("player.you" if len(people) == 1 else f"side.{sides_of(match.mode)[player]}")


def about_match(match: Match) -> str:
    """Return the seed, with which others can play the same blocks, and whether it was practice."""
    seed = text("seed.is", seed=match.setup.seed)
    return f"{seed}  ·  {text('practice.short')}" if match.is_practice else seed


def draw_board(
    canvas: ScaledCanvas, room: Box, match: Match, settings: Settings, player: int = 0
) -> BoardView:
    """Draw a player's empty board, as large as fits, with room above it for a new block."""
    game = match.games[player]
    above = max(2, *[len(shape) - 2 for shape in game.shapes().values()])
    spare = max(0, room.height - room.width / game.rules.width * (game.rules.height + above))
    board = BoardView(canvas, room.inset(0, spare / 2), game.rules, settings.letters, above)
    board.has_ghost = settings.ghost
    if len(match.games) == 2 and not has_hold(match):
        board.fixed_colour = PLAYER_COLOURS[player]
    board.grey_out(1 if game.is_over else 0)
    return board


# One board.


def solo_room(screen: Box) -> Box:
    return screen.inset(SIDE + GAP + MARGIN, MARGIN)


def solo_sides(screen: Box, board: BoardView) -> tuple[Box, Box]:
    """Return the room on the left of a single board, and that on its right."""
    side = screen.inset(0, 16).replace(width=SIDE)
    return side.replace(left=board.box.left - GAP - SIDE), side.replace(left=board.box.right + GAP)


def solo_view(
    canvas: ScaledCanvas, screen: Box, match: Match, settings: Settings, best: Result | None
) -> PlayerView:
    """Draw the board in the middle. The score, the next blocks and the rest go on its right."""
    game, mode, theme = match.games[0], match.setup.mode, canvas.theme
    view = PlayerView(draw_board(canvas, solo_room(screen), match, settings))
    left, right = solo_sides(screen, view.board)
    main, others = RACE_NUMBERS if is_race(mode) else NUMBERS
    _, right = right.cut_top(40)
    top, below = right.cut_top(104)
    view.numbers[main] = titled_number(canvas, top, text(f"panel.{main}"), 64, theme.warm)

    count = len(game.previews())
    blocks, numbers = below.split([4, 5], gap=22)
    blocks = blocks.replace(height=48 + 58 * count)
    view.previews = block_card(canvas, blocks, text("panel.next"), count, settings.letters)
    names = others if match.mode.is_demo else ["best", *others]
    for name, box in zip(names, numbers.replace(height=76 * len(names)).rows(len(names))):
        view.numbers[name] = titled_number(canvas, box, text_or(name.title(), f"panel.{name}"))
    if "best" in names:
        view.numbers["best"].paint(result_text(mode, best) if best else "–")
    if not (match.is_practice or is_race(mode)):
        view.score_to_beat = best["score"] if best else 0
    if has_hold(match):
        box = Box(left.right - blocks.width, blocks.top, blocks.width, 110)
        view.hold = block_card(canvas, box, text("panel.hold"), 1, settings.letters)
    return view


# Two boards.


def duel_view(
    canvas: ScaledCanvas, screen: Box, match: Match, settings: Settings, player: int
) -> PlayerView:
    """Draw one half of a duel. The halves are mirrored, so that the boards are side by side."""
    game, theme, is_left = match.games[player], canvas.theme, player == 0
    room = screen.inset(DUEL_SIDE + 2 * MARGIN, MARGIN).cut_bottom(BAR_HEIGHT, gap=4)[1]
    width = min(
        room.height / (game.rules.height + 2) * game.rules.width, (room.width - DUEL_GAP) / 2
    )
    room = room.inset(room.width / 2 - width - DUEL_GAP / 2, 0).columns(2, DUEL_GAP)[player]
    view = PlayerView(draw_board(canvas, room, match, settings, player))

    board, align = view.board.box, "e" if is_left else "w"
    left = board.left - 14 - DUEL_SIDE if is_left else board.right + 14
    name, rest = room.replace(left=left, width=DUEL_SIDE).cut_top(36, gap=6)
    canvas.write(name, player_name(match, player), 22, PLAYER_COLOURS[player], align, bold=True)
    for number, colour in [("score", theme.warm), ("rows", theme.text)]:
        box, rest = rest.cut_top(58, gap=4)
        title = text(f"panel.{number}")
        view.numbers[number] = titled_number(canvas, box, title, 30, colour, align)

    count = len(game.previews())
    blocks = rest.replace(height=44 + 48 * count if count > 1 else 104)
    if has_hold(match):
        outer, blocks = blocks.columns(2, gap=6)[:: 1 if is_left else -1]
        hold = outer.replace(height=84)
        view.hold = block_card(canvas, hold, text("panel.hold"), 1, settings.letters)
        bar = board.replace(left=board.right + 12 if is_left else board.left - 22, width=10)
        view.bar = canvas.rectangle(Box(0, 0, 0, 0), theme.bad), bar
    view.previews = block_card(canvas, blocks, text("panel.next"), count, settings.letters)

    if side := people_of(match.mode, match.setup.seats).get(player):
        rows = key_rows(settings.keys, match.mode, side, most=2 if side == "solo" else 1)
        table = rest.cut_bottom(16 + 21 * len(rows))[0].inset(-12, 0)
        draw_table(canvas, table, rows, 14, is_quiet=True)
    return view
