"""What is seen when something happens on a board. A reader can skip this file.

An effect only decorates. The rules have already moved on, the board already holds the result, and
the next key acts at once.
"""

from __future__ import annotations

import math

from common.line_breaks import console_width
from common.texts import text
from common.theme import block_colour, mix
from engine.blocks import EMPTY, BlockType, cells, letter_of
from engine.board import filled_cells
from engine.game import Game
from engine.matches.events import Events, ghost_of
from gui.game.animation import Animations, Step, mover, part, slowing
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.tiles import SOLID, TileStyle, tile_image

TRAIL_MS, GLINT_MS, CLEAR_MS, SHAKE_MS = 200, 180, 320, 200
POINTS_MS, BANNER_MS, RISE_MS, SENDING_MS, GREY_MS = 800, 1100, 450, 450, 600
MAX_FLASHES = 3  # in any second. More can harm people who have epilepsy.
TRAIL_ROWS = 8
ON_A_NEW_LINE = ("combo", "empty_board", "level")


class Effects:
    """One board's effects, and the little that they remember."""

    def __init__(self, board: BoardView, animations: Animations, has_motion: bool) -> None:
        self.board, self.canvas, self.tiles = board, board.canvas, board.tiles
        self.animations, self.has_motion = animations, has_motion
        self.opponent: BoardView | None = None
        self.flash_times: list[float] = []  # in real milliseconds
        self.combo = 0  # clears in an unbroken run

    def show(self, events: Events, game: Game) -> None:
        """Start the effects for what one input has done to this board's game."""
        if events.locked or events.risen:
            self.animations.finish(self.name("fall"))  # the pile is another one now
        if events.locked and events.before:
            self.show_landing(events, events.before, game)
        if events.sent and self.opponent and self.has_motion:
            self.send(events.sent, events.cleared, self.opponent)
        if events.risen and self.has_motion:
            self.shake(delay=0 if events.locked else SENDING_MS)
        if game.is_over and self.has_motion:
            self.start("grey", GREY_MS, self.board.grey_out)
        elif game.is_over:
            self.board.grey_out(1)

    def show_landing(self, events: Events, before: Game, game: Game) -> None:
        landed = ghost_of(before)
        self.combo = self.combo + 1 if events.cleared else 0
        if self.has_motion and landed.x > before.now_block.x:
            self.trail(before.now_block, landed)
        if self.has_motion and events.cleared:
            self.clear(events.cleared)
            self.fall(events.cleared, game)
        elif self.has_motion and not events.risen and self.may_flash(spare=1):
            self.glint(landed)
        if events.cleared:
            self.points(game.score - before.score, events.cleared, landed)
        if words := banner_text(events, game, self.combo):
            self.banner(words, is_behind=not filled_cells(game.board[: game.rules.height // 2]))

    def name(self, effect: str) -> str:
        return f"{effect}-{self.tiles.tag}"

    def start(self, effect: str, ms: float, step: Step) -> None:
        self.animations.start(self.name(effect), ms, step)

    def may_flash(self, spare: int = 0) -> bool:
        """Count a flash, unless there have been too many. `spare` keeps some for what matters."""
        now = self.animations.clock.real_ms()
        self.flash_times = [time for time in self.flash_times if time > now - 1000]
        is_allowed = len(self.flash_times) + spare < MAX_FLASHES
        if is_allowed:
            self.flash_times.append(now)
        return is_allowed

    def put_behind_tiles(self, effect: str) -> None:
        self.canvas.tag_lower(self.name(effect), min(self.tiles.items.values()))

    def colour_of(self, block: BlockType) -> str:
        return self.board.fixed_colour or block_colour(letter_of(block))

    # The effects. Each draws in a layer of its own, and then starts an animation of that name.

    def trail(self, start: BlockType, landed: BlockType) -> None:
        """Leave a streak above each column of a dropped block. It fades, and draws in."""
        canvas, colour = self.canvas, self.colour_of(landed)
        tops = {y: x for x, y in reversed(cells(landed))}  # the highest cell of each column
        rows = min(TRAIL_ROWS, landed.x - start.x)

        def step(share: float) -> None:
            with canvas.layer(self.name("trail")):
                for n in range(round(rows * (1 - share))):
                    shade = mix(canvas.theme.well, colour, 0.4 * (1 - share - n / rows))
                    for y in [y for y in tops if tops[y] - n > 0]:
                        canvas.rectangle(self.tiles.box(tops[y] - n - 1, y), shade)
            self.put_behind_tiles("trail")

        self.start("trail", TRAIL_MS, step)

    def glint(self, block: BlockType) -> None:
        """Cover a block that has locked with paler tiles, which return to its colour."""
        canvas, colour, name = self.canvas, self.colour_of(block), self.name("glint")
        with canvas.layer(name):
            for x, y in self.tiles.items.keys() & cells(block):
                canvas.put_image(*self.tiles.pixel(x, y), image="")

        def step(share: float) -> None:
            pale = mix(colour, "#ffffff", 0.2 * (3 - int(share * 3)))  # each shade is a picture
            image = tile_image(canvas, TileStyle(SOLID, pale), self.tiles.size)
            canvas.itemconfigure(name, image=image)

        self.start("glint", GLINT_MS, step)

    def clear(self, rows: tuple[int, ...]) -> None:
        """Light the full rows up, and let their cells shrink away from the middle outwards."""
        canvas, width = self.canvas, self.board.rules.width
        colour = canvas.theme.flash if self.may_flash() else canvas.theme.edge
        self.animations.finish(self.name("glint"))

        def step(share: float) -> None:
            with canvas.layer(self.name("clear")):
                for y in range(width):
                    delay = 0.15 + 0.25 * abs(2 * y + 1 - width) / width
                    inset = 1 + self.tiles.cell / 2 * part(share, delay, delay + 0.3)
                    for x in rows if inset < 0.4 * self.tiles.cell else ():
                        canvas.rectangle(self.tiles.box(x, y).inset(inset, inset), colour)

        self.start("clear", CLEAR_MS, step)

    def fall(self, cleared: tuple[int, ...], game: Game) -> None:
        """Lift the fixed cells back to where they were before a clear, and let them fall."""
        movers = {}
        for count in range(1, len(cleared) + 1):  # these rows have fallen by `count`
            rows = [x + count for x in range(-count, cleared[-1]) if falls_by(x, cleared) == count]
            fixed = [(x, y) for x in rows for y, char in enumerate(game.board[x]) if char != EMPTY]
            tag = self.name(f"fallen{count}")
            self.canvas.dtag(tag, tag)
            self.tiles.add_tag(tag, fixed)
            movers[count] = mover(self.canvas, tag)

        def step(share: float) -> None:
            for count, move in movers.items():
                move(0, -count * self.tiles.cell * (1 - part(share, 0.55, 1) ** 2))

        self.start("fall", CLEAR_MS, step)

    def points(self, points: int, rows: tuple[int, ...], block: BlockType) -> None:
        """Let the points rise from the place of a clear."""
        board, middle = self.board.box, self.tiles.box(rows[0], block.y + len(block.block) // 2)
        left = min(max(board.left, middle.left - 70), board.right - 140)
        with self.canvas.layer(self.name("points")):
            place = Box(left, middle.top - 30, 140, 40)
            self.canvas.shout(place, f"+{points}", 30, self.canvas.theme.text)
        self.rise("points", POINTS_MS, distance=60)

    def banner(self, words: str, is_behind: bool) -> None:
        """Unless the pile would hide it, a banner lies behind the falling block."""
        place = self.board.box.inset(6, 0).replace(height=170).down(self.board.box.height / 6)
        with self.canvas.layer(self.name("banner")):
            self.canvas.shout(
                place, words, 64 if console_width(words) < 8 else 30, self.canvas.theme.warm
            )
        if is_behind:
            self.put_behind_tiles("banner")
        self.rise("banner", BANNER_MS, distance=24)

    def rise(self, effect: str, ms: float, distance: float) -> None:
        move, up = mover(self.canvas, self.name(effect)), distance if self.has_motion else 0
        self.start(effect, ms, lambda share: move(0, -up * slowing(part(share * ms, 0, RISE_MS))))

    def send(self, count: int, cleared: tuple[int, ...], opponent: BoardView) -> None:
        """Let a bar for each row fly from the clear to the foot of the other board."""
        canvas, cell = self.canvas, self.tiles.cell
        start_x, start_y = self.tiles.box(
            cleared[-1] if cleared else 0, 0, 1, self.tiles.columns
        ).middle
        end_x, end_y = opponent.box.middle[0], opponent.box.bottom - cell / 2

        def step(share: float) -> None:
            with canvas.layer(self.name("send")):
                for n in range(min(count, 5)):
                    way = part(share, 0.06 * n, 0.76 + 0.06 * n)
                    arc = 16 * cell * way * (1 - way)  # it is thrown, so it rises on the way
                    x, y = start_x + (end_x - start_x) * way, start_y + (end_y - start_y) * way
                    bar = Box(x - 2 * cell, y - arc - (n + 0.35) * cell, 4 * cell, 0.7 * cell)
                    canvas.rectangle(bar, canvas.theme.bad, canvas.theme.text, line=2)

        self.start("send", SENDING_MS, step)

    def shake(self, delay: float) -> None:
        """Jolt the board upwards, as rows arrive from below."""
        self.animations.finish(self.name("shake"))
        move, offsets = mover(self.canvas, self.tiles.tag), [0, -10, 5, -3, 0]
        start = delay / (delay + SHAKE_MS)

        def step(share: float) -> None:
            move(0, offsets[math.ceil(part(share, start, 1) * 4)])

        self.start("shake", delay + SHAKE_MS, step)


def falls_by(row: int, cleared: tuple[int, ...]) -> int:
    """Return how far a row falls in a clear: 0 for one that goes, or that lies below them all.

    >>> [falls_by(row, (1, 3)) for row in range(5)]
    [2, 0, 1, 0, 0]
    """
    return 0 if row in cleared else sum(row < gone for gone in cleared)


def banner_text(events: Events, game: Game, combo: int) -> str:
    """Return the words for a landing. The classic rules name nothing, so the events have to do."""
    feats = game.special_clears()
    if not feats:
        found = {"4": len(events.cleared) >= 4, "combo": combo > 1}
        feats = [(name, combo) for name in found if found[name]]
    if events.levelled:
        feats = [*feats, ("level", game.level)]
    words = ""
    for name, count in feats:
        words += ("\n" if name in ON_A_NEW_LINE else " ") + text(f"clear.{name}", count=count)
        words += "\n" if name == "back_to_back" else ""
    return "\n".join(line.strip() for line in words.strip().split("\n"))
