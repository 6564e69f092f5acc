"""Mistakes that beginners make: what is replaced in right.py, by what, and what they must be told."""

IF_FITS = "if not is_blocked(game.board, moved):"
MOVED = "moved = BlockType(now.block, now.x, now.y + dy)"
KEEP = "game.now_block = moved"
PIC = "pic = copy_grid(game.board)"
DRAW = 'pic[x][y] = "#"'
EACH_CELL = "for x, y in cells(game.now_block):"
TURN = "r.block[i][j] = now.block[j][3 - i]"
NEW = 'return BlockType(shape_grid(game.random.choice("IJLOSTZ")), -3, 3)'
CHOICE = 'game.random.choice("IJLOSTZ")'
GAME = "game = Game(random=Random(seed))"
KEY_A = 'if key == "a":'

MISTAKES = {
    "comma_index": (DRAW, 'pic[x, y] = "#"', "Write pic[x][y]"),
    "round_index": (DRAW, 'pic(x)[y] = "#"', "pic is a grid, not a function"),
    "axes_swapped_in_update": (DRAW, 'pic[y][x] = "#"', "changed places"),
    "compares_for_assigning": (KEEP, "game.now_block == moved", "not == or +"),
    "sets_a_local": (KEEP, "now_block = moved", "write game.now_block"),
    "sets_the_alias": (KEEP, "now = moved", "write game.now_block"),
    "keeps_the_grid": (KEEP, "game.now_block = moved.block", "A block was needed, but there is a grid"),
    "board_without_game": (PIC, "pic = copy_grid(board)", "Write game.board"),
    "game_for_board": (PIC, "pic = copy_grid(game)", "Write game.board instead"),
    "helper_not_called": (PIC, "pic = copy_grid", "copy_grid is named but not called"),
    "draws_on_the_board": (PIC, "pic = game.board", "share nothing"),
    "rows_as_strings": (PIC, 'pic = ["".join(row) for row in game.board]', "pic[x] is a string"),
    "loops_over_the_block": (EACH_CELL, "for x, y in game.now_block:", "Use cells(block)"),
    "cells_as_a_method": (EACH_CELL, "for x, y in game.now_block.cells():", "cells(game.now_block)"),
    "cells_of_the_game": (EACH_CELL, "for x, y in cells(game):", "Write game.now_block instead"),
    "unpacks_a_row": (EACH_CELL, "for x, y in game.now_block.block:", "needs pairs"),
    "returns_in_the_loop": ("    return pic", "        return pic", "inside the loop"),
    "arguments_swapped": (IF_FITS, "if not is_blocked(moved, game.board):", "wrong order"),
    "argument_left_out": (IF_FITS, "if not is_blocked(moved):", "is_blocked(board, block)"),
    "test_not_called": (IF_FITS, "if not is_blocked:", "is_blocked is named but not called"),
    "test_inverted": (IF_FITS, "if is_blocked(game.board, moved):", "did not move"),
    "tests_the_old_block": (IF_FITS, "if not is_blocked(game.board, now):", "already filled"),
    "block_in_wrong_order": (MOVED, "moved = BlockType(now.x, now.y + dy, now.block)", "BlockType(grid, x, y)"),
    "block_without_grid": (MOVED, "moved = BlockType(now.x, now.y + dy)", "BlockType(block, x, y)"),
    "x_of_the_game": (MOVED, "moved = BlockType(now.block, game.x, game.y + dy)", "game.now_block.x"),
    "deepcopy_not_imported": (MOVED, "moved = copy.deepcopy(now); moved.y += dy", "import copy"),
    "copies_only_the_grid": (MOVED, "moved = copy_grid(now.block); moved.y += dy", "only a block has .y"),
    "adds_to_the_block": (MOVED, "moved = now + dy", "a block with a whole number"),
    "indexes_the_block": (TURN, "r[i][j] = now.block[j][3 - i]", "write r.block[i][j]"),
    "four_minus_i": (TURN, "r.block[i][j] = now.block[j][4 - i]", "the index 4 - i is 4"),
    "loop_without_range": ("for i in range(4):", "for i in 4:", "range(...)"),
    "rows_as_indexes": ("for i in range(4):", "for i in range(now.block):", "range(len("),
    "random_not_imported": (CHOICE, 'random.choice("IJLOSTZ")', "game.random"),
    "small_letters": (CHOICE, 'game.random.choice("ijlostz")', "capital letters"),
    "number_for_letter": (CHOICE, "game.random.randint(0, 6)", "letter must be a string"),
    "random_called": (CHOICE, 'game.random("IJLOSTZ")', "game.random.choice"),
    "returns_only_the_grid": (NEW, f"return shape_grid({CHOICE})", "there is a grid"),
    "fraction_for_middle": (NEW, NEW.replace("-3, 3", "-3, (10 - 4) / 2"), "its y is 3.0"),
    "class_not_called": (GAME, "game = Game", "Game is named but not called"),
    "no_game_made": (GAME, "pass", "make it first"),
    "generate_without_game": ("game.now_block = GenerateBlock(game)", "game.now_block = GenerateBlock()", "GenerateBlock(game)"),
    "generate_not_called": ("game.now_block = GenerateBlock(game)", "game.now_block = GenerateBlock", "GenerateBlock is named but not called"),
    "width_and_height": ("game.board = empty_grid(20, 10)", "game.board = empty_grid(10, 20)", "10 rows of 20"),
    "small_true": ("game.is_over = True", "game.is_over = true", "Did you mean True"),
    "flag_called": ("    if game.is_over:\n        return\n    now = game.now_block\n    moved", "    if game.is_over():\n        return\n    now = game.now_block\n    moved", "Leave out the round brackets"),
    "length_as_in_java": ("n = len(big) - len(keep)", "n = big.length - keep.length", "len(keep)"),
    "count_never_set": ("n = len(big) - len(keep)", "n += len(big) - len(keep)", "before it has a value"),
    "rows_not_refilled": ("(empty_grid(n, 10) + keep)[4:]", "keep[4:]", "19 rows of 10"),
    "score_without_a_clear": ("    if n > 0:\n        game.score", "    if n >= 0:\n        game.score", "Removing none adds nothing"),
    "maths_notation": ("3 * n - 2", "3n - 2", "3 * n"),
    "key_without_quotes": (KEY_A, "if key == a:", 'write "a"'),
    "capital_key": (KEY_A, 'if key == "A":', 'key was "a", and nothing happened'),
    "or_with_a_string": (KEY_A, 'if key == "a" or "A":', "always true"),
    "keys_in_a_dictionary": (KEY_A, 'if {"a": 1, "d": 2, "w": 3, "s": 4, " ": 5}[key] == 1:', "has no key 'x'"),
    "move_without_game": ("BlockMove(game, -1)", "BlockMove(-1)", "BlockMove(game, dy)"),
    "move_as_a_method": ("BlockMove(game, -1)", "game.BlockMove(-1)", "is a function, not a part of game"),
    "rotate_not_called": ("        BlockRotate(game)\n", "        BlockRotate\n", "BlockRotate is named but not called"),
    "assigns_in_an_if": (KEY_A, 'if key = "a":', "write =="),
    "no_colon": (KEY_A, 'if key == "a"', "needs a colon"),
    "chinese_quotes": (KEY_A, "if key == “a”:", "full-width"),
    "else_if": ('elif key == "d":', 'else if key == "d":', "elif"),
    "and_as_in_c": ("x >= 0 and not", "x >= 0 && not", "Write and"),
    "open_bracket": (PIC, "pic = copy_grid(game.board", "bracket"),
    "def_indented": ("\ndef BlockMove(game, dy):\n    if game.is_over:\n        return\n    now = game.now_block\n    " + MOVED + "\n    " + IF_FITS + "\n        " + KEEP, "\n    def BlockMove(game, dy):\n        game.now_block.y += dy", "left margin"),
    "python_style_name": ("def BlockRotate", "def block_rotate", "must be exactly BlockRotate"),
    "self_parameter": ("def Update(game)", "def Update(self, game)", "def Update(game):"),
}
