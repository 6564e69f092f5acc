"""Today's rules, under the assignment's seven names. Read it beside classic.py.

What differs
    kick        a blocked turn tries four other places before it gives up (srs.py)
    bag         all seven blocks are dealt in a shuffled order, then shuffled again
    hold        one block can be put aside, once between two locks
    lock delay  a block that has landed can still be moved for half a second
    T-spin      a T turned into a tight spot scores extra (modern_score.py)
    above       cells fixed above the board are kept

There is no clock here either. The window asks the game how long to wait (modern_game.py).
"""

from __future__ import annotations

from random import Random
from typing import Iterable

from engine import classic, srs
from engine.blocks import BlockType, cells, letter_of, shape_grid
from engine.board import empty_grid, filled_cells
from engine.modern_game import MARATHON, MAX_RESTARTS, PREVIEWS, ModernGame
from engine.modern_score import Clear, is_difficult, points, spin_kind
from engine.position import read_board, read_letters
from engine.rules import Rules


def InitGame(
    seed: int | None = None,
    *,
    board: Iterable[str] = (),
    blocks: str = "",
    level: int = 1,
    rules: Rules = MARATHON,
) -> ModernGame:
    """Return a new game, with a fresh bag."""
    game = ModernGame(random=Random(seed), rules=rules, start_level=level)
    game.board = read_board(board, rules)
    game.above = empty_grid(rules.height, rules.width)
    game.queue = read_letters(blocks, rules)
    game.next_block = GenerateBlock(game)
    take_next_block(game)
    return game


def GetPlayerInput(game: ModernGame, key: str) -> None:
    """Call the function that a key stands for. q and c are new, and s never locks."""
    if game.is_over:
        return
    if key == "a":                    # 1. left or right
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, +1)
    elif key == "w":                  # 2. turn, either way
        BlockRotate(game, srs.CLOCKWISE)
    elif key == "q":
        BlockRotate(game, srs.BACK)
    elif key == "s":                  # 3. one row down, for a point
        soft_drop(game)
    elif key == " ":                  # 4. all the way down, for two points a row
        distance = game.room_below()
        game.score += 2 * distance
        for _ in range(distance + 1):
            BlockDown(game)
    elif key == "c":                  # 5. hold
        hold(game)


def BlockMove(game: ModernGame, dy: int) -> None:
    """Shift the falling block one column. On the ground, that restarts the lock delay."""
    if game.is_over:
        return
    now = game.now_block
    moved = BlockType(now.block, now.x, now.y + dy)  # 1-2. a shifted copy
    if game.fits(moved):                             # 3. does the copy fit?
        steer(game, moved, kick=None)                # 4. then keep it


def BlockRotate(game: ModernGame, turn: int = srs.CLOCKWISE) -> None:
    """Turn the falling block, in the first of five places where it fits.

    >>> game = InitGame(blocks="T")
    >>> for key in "ssswaaaa":
    ...     GetPlayerInput(game, key)
    >>> BlockRotate(game)  # the wall is in the way, so the T is kicked to the right
    >>> classic.show(Update(game)[1:4])
    |..........|
    |TTT.......|
    |.T........|
    """
    if game.is_over:
        return
    now = game.now_block
    grid = srs.turned_grid(now.block, turn)                  # 1. turn the grid
    offsets = srs.kicks(letter_of(now), game.state, turn)
    for kick, (right, up) in enumerate(offsets):             # 2. try each offset
        turned = BlockType(grid, now.x - up, now.y + right)
        if game.fits(turned):                                # 3. does the copy fit?
            game.state = (game.state + turn) % 4             # 4. then keep it
            steer(game, turned, kick)
            return


def BlockDown(game: ModernGame) -> None:
    """Lower the falling block one row, or lock it: its lock delay has run out."""
    if game.is_over:
        return
    now = game.now_block
    lower = BlockType(now.block, now.x + 1, now.y)   # 1-2. a lower copy
    if not game.fits(lower):                         # 3. is the copy blocked?
        clear = lock(game)                           # 4.1 then fix it and remove rows
        game.score += points(clear, game.level)      # 4.2 score at the old level
        game.lines += clear.rows
        if is_finished(game):                        # 4.3 is that the end?
            game.is_over = True
        else:
            game.can_hold = True                     # 4.4 the next block falls
            take_next_block(game)
    else:
        keep(game, lower, kick=None)                 # 5. it fits: keep the copy


def GenerateBlock(game: ModernGame) -> BlockType:
    """Return the next block from the bag.

    >>> game = ModernGame(rules=MARATHON)
    >>> sorted(letter_of(GenerateBlock(game)) for _ in range(7))
    ['I', 'J', 'L', 'O', 'S', 'T', 'Z']
    """
    if len(game.queue) < PREVIEWS:                   # 1. running low? shuffle a new bag
        bag = list(game.rules.letters)
        game.random.shuffle(bag)
        game.queue += bag
    return new_block(game, game.queue.pop(0))        # 2. deal the first in line


Update = classic.Update  # the picture is made in just the same way


# The new keys.


def soft_drop(game: ModernGame) -> None:
    """Lower the falling block one row if it can fall. Unlike BlockDown, never lock it."""
    if not game.is_resting():
        BlockDown(game)
        game.score += 1
        restart_wait(game)


def hold(game: ModernGame) -> None:
    """Swap the falling block with the one on hold, or with the next one."""
    if not game.can_hold:
        return
    game.can_hold = False
    comes_back, game.held = game.held, letter_of(game.now_block)
    if comes_back:
        begin(game, new_block(game, comes_back))
    else:
        take_next_block(game)


# A block begins to fall, is moved by the player, and locks.


def new_block(game: ModernGame, letter: str) -> BlockType:
    grid = shape_grid(letter, game.shapes())
    return BlockType(grid, x=-2, y=(game.rules.width - len(grid)) // 2)


def take_next_block(game: ModernGame) -> None:
    begin(game, game.next_block)
    game.next_block = GenerateBlock(game)


def begin(game: ModernGame, block: BlockType) -> None:
    """Let a new block start to fall. If there is no room for it, the game is over."""
    game.now_block = block
    game.state, game.kick, game.restarts = 0, None, 0
    game.lowest = lowest_row(block)
    game.is_over = not game.fits(block)
    restart_wait(game)


def keep(game: ModernGame, block: BlockType, kick: int | None) -> None:
    """Use a copy as the falling block. A new lowest row gives it all its restarts back."""
    game.now_block = block
    game.kick = kick
    if lowest_row(block) > game.lowest:
        game.lowest = lowest_row(block)
        game.restarts = 0


def steer(game: ModernGame, block: BlockType, kick: int | None) -> None:
    """Keep a moved or turned copy, and restart the lock delay if it is on the ground."""
    was_resting = game.is_resting()
    if was_resting or block.x < game.now_block.x:  # a kick upwards counts too
        game.restarts += 1
    keep(game, block, kick)
    if was_resting or game.is_resting():
        restart_wait(game)


def restart_wait(game: ModernGame) -> None:
    if game.restarts <= MAX_RESTARTS:
        game.waits += 1


def lock(game: ModernGame) -> Clear:
    """Fix the falling block, remove full rows as classic.py does, and say what that achieved."""
    tall, block = game.above + game.board, game.in_tall_grid(game.now_block)
    kind = spin_kind(tall, block, game.state, game.kick)
    grid = classic.with_block_fixed(tall, block)[-len(tall):]
    rows = classic.remove_full_rows(grid)
    game.above, game.board = grid[:len(game.above)], grid[len(game.above):]

    back_to_back = game.was_difficult and is_difficult(rows, kind)
    game.combo = game.combo + 1 if rows else 0
    if rows:
        game.was_difficult = is_difficult(rows, kind)
    empty_board = rows > 0 and not filled_cells(grid)
    game.last_clear = Clear(rows, kind, back_to_back, game.combo, empty_board)
    return game.last_clear


def is_finished(game: ModernGame) -> bool:
    """Has the block locked wholly above the board, or is the goal reached?"""
    return lowest_row(game.now_block) < 0 or game.rules.is_goal(game.lines)


def lowest_row(block: BlockType) -> int:
    return max(x for x, y in cells(block))
