"""The assignment: seven functions that play Tetris on a grid of characters.

Words
    grid        a list of rows; a row is a list of characters; " " is empty
    board       the grid of the cells that have landed: 20 rows of 10
    block       a 4x4 grid of its own, and where its top left corner is
    x, y        x is the ROW, growing downwards; y is the column
    now_block   the block that is falling; next_block comes after it
    blocked     beyond a wall, below the floor, or on a filled cell
    fix         write a block into the board, where it stays

Every move has the same plan: try it on a copy, and keep the copy only if it fits.
The numbered comments are the assignment's steps. Press F2 in the game to watch them run.

The examples are real, and the tests run them. They use a small board:

    >>> show(Update(example("T")))
    |......|
    |.TTT..|
    |..T...|
    |......|
"""

from __future__ import annotations

from random import Random
from typing import Iterable

from engine.blocks import EMPTY, BlockType, Grid, cells, shape_grid
from engine.board import as_text, copy_grid, drop_distance, empty_grid, is_blocked, put_block
from engine.game import Game
from engine.position import read_board, read_letters
from engine.rules import CLASSIC, Rules


def InitGame(
    seed: int | None = None,
    *,
    board: Iterable[str] = (),
    blocks: str = "",
    level: int = 1,
    rules: Rules = CLASSIC,
) -> Game:
    """Return a new game. The same seed always deals the same blocks.

    `board` gives rows that are already there, and `blocks` letters to deal first.

    >>> game = InitGame(seed=1)
    >>> len(game.board), len(game.board[0]), game.score
    (20, 10, 0)
    """
    game = Game(random=Random(seed), rules=rules, start_level=level)  # 1. a new game
    game.board = read_board(board, rules)                             # 2. its board
    game.queue = read_letters(blocks, rules)
    game.now_block = GenerateBlock(game)                              # 3. two blocks
    game.next_block = GenerateBlock(game)
    return game


def GetPlayerInput(game: Game, key: str) -> None:
    """Call the function that a key stands for. Any other key does nothing.

    >>> game = example("T")
    >>> for key in "dd ":
    ...     GetPlayerInput(game, key)
    >>> show(game.board)
    |......|
    |......|
    |...TTT|
    |....T.|
    """
    if key == "a":                    # 1. left or right
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, +1)
    elif key == "w":                  # 2. turn
        BlockRotate(game)
    elif key == "s":                  # 3. one row down
        BlockDown(game)
    elif key == " ":                  # 4. all the way down, and once more to fix it
        for _ in range(drop_distance(game.board, game.now_block) + 1):
            BlockDown(game)


def BlockMove(game: Game, dy: int) -> None:
    """Shift the falling block one column: -1 is left, +1 is right.

    >>> game = example("T")
    >>> BlockMove(game, -1)
    >>> BlockMove(game, -1)  # refused: there is the wall
    >>> show(Update(game))
    |......|
    |TTT...|
    |.T....|
    |......|
    """
    if game.is_over:
        return
    now = game.now_block
    moved = BlockType(now.block, now.x, now.y + dy)  # 1-2. a shifted copy
    if not is_blocked(game.board, moved):            # 3. does the copy fit?
        game.now_block = moved                       # 4. then keep it


def BlockRotate(game: Game) -> None:
    """Turn the falling block a quarter turn anticlockwise.

    >>> game = example("T")
    >>> BlockRotate(game)
    >>> show(Update(game))
    |......|
    |..T...|
    |..TT..|
    |..T...|
    """
    if game.is_over:
        return
    now = game.now_block
    turned = BlockType(copy_grid(now.block), now.x, now.y)  # 1. a copy
    size = len(now.block)                                   # 2. turn its grid
    for i in range(size):
        for j in range(size):
            turned.block[i][j] = now.block[j][size - 1 - i]
    if not is_blocked(game.board, turned):                  # 3. does the copy fit?
        game.now_block = turned                             # 4. then keep it


def BlockDown(game: Game) -> None:
    """Lower the falling block one row. If it cannot fall, it lands.

    >>> game = example("T", board=["##.###"])
    >>> BlockDown(game)
    >>> show(Update(game))
    |......|
    |......|
    |.TTT..|
    |##T###|
    >>> BlockDown(game)
    >>> show(game.board)
    |......|
    |......|
    |......|
    |.TTT..|
    >>> game.score
    1
    """
    if game.is_over:
        return
    now = game.now_block
    lower = BlockType(now.block, now.x + 1, now.y)   # 1-2. a lower copy
    if is_blocked(game.board, lower):                # 3. is the copy blocked?
        grid = with_block_fixed(game.board, now)     # 4.1 fix the block
        count = remove_full_rows(grid)               # 4.2 remove full rows
        game.board = grid[-len(game.board):]
        game.lines += count
        game.score += game.rules.points(count)
        top = min(x for x, y in cells(now))          # 4.3 its highest row
        if top + count < 0:                          # 4.4 still above the board?
            game.is_over = True
        else:
            game.now_block = game.next_block         # 4.5 the next block falls
            game.next_block = GenerateBlock(game)    # 4.6 and a new one waits
    else:
        game.now_block = lower                       # 5. it fits: keep the copy


def GenerateBlock(game: Game) -> BlockType:
    """Return a new block, just above the middle of the board.

    >>> block = GenerateBlock(InitGame(seed=1))
    >>> block.x, block.y
    (-3, 3)
    """
    if game.queue:                                   # 1. choose a letter
        letter = game.queue.pop(0)
    else:
        letter = game.random.choice(game.rules.letters)
    grid = shape_grid(letter, game.shapes())         # 2. a grid of its own
    middle = (game.rules.width - len(grid)) // 2     # 3. at the start position
    return BlockType(grid, x=1 - len(grid), y=middle)


def Update(game: Game) -> Grid:
    """Return the picture: the board with the falling block in it. The window paints it.

    >>> show(Update(example("S", board=["#....#"])))
    |......|
    |..SS..|
    |.SS...|
    |#....#|
    """
    picture = copy_grid(game.board)                  # 1. a copy of the board
    if not game.is_over:                             # 2. add the falling block
        put_block(picture, game.now_block)
    return picture                                   # 3. hand it over


# Two helpers of BlockDown.


def with_block_fixed(board: Grid, block: BlockType) -> Grid:
    """Return a new grid of the board and the block.

    If the block sticks out at the top, the grid gets extra rows to hold those cells:
    a clear may yet bring them down.
    """
    extra = max(0, -block.x)
    grid = empty_grid(extra, len(board[0])) + copy_grid(board)
    put_block(grid, block, shift=extra)
    return grid


def remove_full_rows(grid: Grid) -> int:
    """Remove every full row, let the rows above fall, and return how many went.

    >>> grid = [["T", " "], ["#", "#"], ["#", "#"]]
    >>> remove_full_rows(grid)
    2
    >>> show(grid)
    |..|
    |..|
    |T.|
    """
    count = 0
    x = len(grid) - 1
    while x >= 0:
        if EMPTY in grid[x]:
            x -= 1
        else:  # x stays the same: the row that falls into this place may be full too
            full_row = grid.pop(x)
            grid.insert(0, [EMPTY] * len(full_row))
            count += 1
    return count


# Two helpers of the examples.


def example(letter: str, board: Iterable[str] = ()) -> Game:
    """Return a game for the examples: 4 rows of 6, with the block already in sight."""
    game = InitGame(seed=1, board=board, blocks=letter, rules=Rules(height=4, width=6))
    game.now_block.x = 0
    return game


def show(grid: Grid) -> None:
    """Print a grid between its walls, with "." for an empty cell."""
    for row in as_text(grid):
        print(f"|{row}|")
