"""What a modern game remembers beyond a classic one, and how long it waits."""

from __future__ import annotations

from dataclasses import dataclass, field

from engine import srs
from engine.blocks import SHAPES, BlockType, Grid, Shapes, shape_grid
from engine.board import drop_distance, is_blocked
from engine.game import Game
from engine.modern_score import PLAIN, Clear
from engine.rules import Rules

PREVIEWS = 5
LOCK_DELAY_MS = 500
MAX_RESTARTS = 15
TOP_LEVEL = 15

SPEEDS = tuple(1000 * (0.8 - 0.007 * n) ** n for n in range(TOP_LEVEL))  # n is level - 1
MARATHON = Rules(speeds=SPEEDS, grades=())
SPRINT = MARATHON._replace(goal=40)


@dataclass
class ModernGame(Game):
    """A Game with a held block, a lock delay, combos and rows above the board.

    The new fields are replaced, never changed in place, so copy_game works unchanged.
    """

    above: Grid = field(default_factory=list)  # fixed cells above the board
    held: str = ""  # the letter on hold
    can_hold: bool = True
    state: int = 0  # the falling block's clockwise turns, 0 to 3
    kick: int | None = None  # the offset, 0 to 4, if the block's last movement was a turn
    lowest: int = -1  # the lowest row that the falling block has reached
    restarts: int = 0  # moves and turns on the ground since it reached that row
    waits: int = 0  # how often the timer has been told to start again
    combo: int = 0  # clears in an unbroken run
    was_difficult: bool = False  # was the latest clear four rows or a T-spin?
    last_clear: Clear = Clear()  # what the latest lock achieved
    incoming: tuple[int, ...] = ()  # in a duel: the rows of each attack that waits

    @property
    def level(self) -> int:
        return max(self.start_level, min(TOP_LEVEL, self.lines // 10 + 1))

    def shapes(self) -> Shapes:
        return self.rules.shapes or {**SHAPES, **srs.SHAPES}  # a new shape needs only one picture

    def wait_ms(self) -> float:
        if self.restarts > MAX_RESTARTS:
            return 0  # out of time: fall or lock at once, so that no kick can stall the game
        return LOCK_DELAY_MS if self.is_resting() else super().wait_ms()

    def wait_number(self) -> int:
        return self.waits

    def has_lock_delay(self) -> bool:
        return True

    def rows_above(self) -> Grid:
        return self.above

    def previews(self) -> list[Grid]:
        later = [shape_grid(letter, self.shapes()) for letter in self.queue[: PREVIEWS - 1]]
        return [self.next_block.block] + later

    def room_below(self) -> int:
        return drop_distance(self.above + self.board, self.in_tall_grid(self.now_block))

    def held_block(self) -> tuple[Grid, bool]:
        return (shape_grid(self.held, self.shapes()) if self.held else []), self.can_hold

    def incoming_rows(self) -> int:
        return sum(self.incoming)

    def special_clears(self) -> list[tuple[str, int]]:
        clear = self.last_clear
        is_special = {
            "back_to_back": clear.back_to_back,
            clear.kind: clear.kind != PLAIN,
            str(clear.rows): clear.rows == 4 or (0 < clear.rows < 4 and clear.kind != PLAIN),
            "combo": clear.combo > 1,
            "empty_board": clear.empty_board,
        }
        return [(name, clear.combo) for name in is_special if is_special[name]]

    def in_tall_grid(self, block: BlockType) -> BlockType:
        """Return the block with its row counted from the top of `above + board`."""
        return BlockType(block.block, block.x + len(self.above), block.y)

    def fits(self, block: BlockType) -> bool:
        """The classic test, on a grid that includes the rows above the board."""
        return not is_blocked(self.above + self.board, self.in_tall_grid(block))

    def is_resting(self) -> bool:
        now = self.now_block
        return not self.fits(BlockType(now.block, now.x + 1, now.y))
