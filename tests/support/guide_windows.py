"""What the guide says that its windows do. A page names one of these with <!-- check NAME -->."""

import tkinter as tk
from types import SimpleNamespace


class Student(SimpleNamespace):
    """The variables of the student's running program, and ways to use its window."""

    def press(self, *keys):
        for key in keys:
            self.root.event_generate("<KeyPress>", keysym=key)

    def timers(self):
        return self.root.tk.splitlist(self.root.tk.call("after", "info"))

    def tick(self):
        """Run the one timer now."""
        (timer,) = self.timers()
        script = self.root.tk.splitlist(self.root.tk.call("after", "info", timer))[0]
        self.root.tk.call("after", "cancel", timer)
        self.root.tk.call(script)

    def items(self, kind):
        return [item for item in self.canvas.find_all() if self.canvas.type(item) == kind]

    def words(self):
        return [self.canvas.itemcget(item, "text") for item in self.items("text")]

    def squares(self, kind="rectangle", option="fill", without=("black", "")):
        """Return the (row, column) of each coloured square."""
        found = [i for i in self.items(kind) if self.canvas.itemcget(i, option) not in without]
        return {(self.canvas.coords(i)[1] // 28, self.canvas.coords(i)[0] // 28) for i in found}

    def picture(self):
        rows = self.Update(self.game)
        return {(x, y) for x, row in enumerate(rows) for y, char in enumerate(row) if char != " "}

    def place(self, letter, x, y):
        self.game.now_block = self.BlockType(self.shape_grid(letter), x, y)

    def clear_two_rows(self):
        for row in self.game.board[-2:]:
            row[2:] = "#" * len(row[2:])
        self.place("O", 0, -1)
        self.press("space")


def given_window(s):
    s.press("Left", "space")
    assert len(s.squares()) == 4 and s.game.board[19] != [" "] * 10


def red_rectangle(s):
    assert [s.canvas.coords(item) for item in s.items("rectangle")] == [[20, 40, 120, 70]]


def still_picture(s):
    assert s.squares() == s.picture() and len(s.picture()) == 16


def circles(s):
    assert s.squares("oval") == s.picture() != set()


def keys(s):
    assert s.squares() == set() and not s.timers()
    s.press("Down", "s", "S", "Left")
    assert (s.game.now_block.x, s.game.now_block.y) == (0, 2)
    assert s.squares() == s.picture() != set()


def key_names(s):
    s.press("Return", "F1")
    assert s.printed().split() == ["Return", "F1"]


def enter_drops(s):
    s.press("Return")
    assert max(s.squares())[0] == 19


def falling(s):
    row = s.game.now_block.x
    s.tick()
    s.tick()
    assert s.game.now_block.x == row + 2 and s.squares() == s.picture() != set()


def game_over(s):
    assert s.words() == []
    s.press(*["space"] * 30)
    assert s.words() in (["Game over"], ["游戏结束"])


def faster(s):
    waits = []
    s.canvas.after = lambda ms, *_: waits.append(ms)
    for s.game.lines in (0, 5, 99):
        s.fall(s.canvas, s.game)
    assert waits == [500, 400, 100]


def side(s):
    s.clear_two_rows()
    beside = {(x - 2, y - 11) for x, y in s.squares() if y > 9}
    assert beside == set(s.cells(s.BlockType(s.game.next_block.block, 0, 0)))
    assert s.words()[1].endswith("4") and s.canvas.bbox("all")[2] <= int(s.canvas["width"])


def rows(s):
    s.clear_two_rows()
    assert s.words()[2].endswith("2")


def ghost(s):
    outline = s.squares(option="outline", without=["grey20"])
    s.press("space")
    assert outline == {(x, y) for x, y in s.picture() if x > 10} != set()


def help(s):
    def while_open(title, words):
        row = s.game.now_block.x
        s.tick()
        seen.append((words.count("\n"), s.game.now_block.x - row))

    seen = []
    s.monkeypatch.setattr("tkinter.messagebox.showinfo", while_open)
    next(each for each in s.root.winfo_children() if isinstance(each, tk.Button)).invoke()
    assert seen == [(1, 0)]
    row = s.game.now_block.x
    s.tick()
    s.press("s")
    assert s.game.now_block.x == row + 2


def pause(s):
    before = s.copy_block(s.game.now_block)
    s.press("p", "a")
    s.tick()
    assert s.game.now_block == before
    s.press("p", "a")
    assert s.game.now_block.y == before.y - 1


def restart(s):
    s.press(*["space"] * 30, "r")
    assert not s.game.is_over and s.picture() == set()
    s.tick()
    assert s.game.now_block.x == -2


def half_turn(s):
    s.place("T", 5, 3)
    s.press("e")
    assert s.picture() == {(6, 5), (7, 4), (7, 5), (7, 6)}


def new_shape(s):
    s.game.random.seed(1)
    s.game.now_block = s.GenerateBlock(s.game)  # the first block has already fallen a row
    while "U" not in s.game.now_block.block[2]:
        s.game.now_block = s.GenerateBlock(s.game)
    assert s.picture() == set()
    s.press("w", "w", "w", "w", "space")
    assert s.picture() == {(18, 3), (18, 5), (19, 3), (19, 4), (19, 5)}
    assert "pink" in [s.canvas.itemcget(item, "fill") for item in s.items("rectangle")]


def new_size(s):
    assert s.game.now_block.y == 5 and (s.canvas["width"], s.canvas["height"]) == ("560", "448")
    s.clear_two_rows()
    assert s.game.lines == 2 and s.game.board == s.empty_grid(16, 14)


def new_points(s):
    s.clear_two_rows()
    assert s.game.score == 300


def more_i(s):
    s.game.random.seed(1)
    blocks = [s.GenerateBlock(s.game).block for _ in range(4000)]
    assert 1.7 < blocks.count(s.shape_grid("I")) / blocks.count(s.shape_grid("T")) < 2.3


def kick(s):
    s.place("T", 5, 3)
    s.press("w", *["Left"] * 6, "w")
    assert s.picture() == {(6, 1), (7, 0), (7, 1), (7, 2)}


def down_and_up(s):
    s.press("a")
    s.root.event_generate("<KeyRelease>", keysym="a")
    assert s.printed().split() == ["down", "a", "up", "a"]


def pictures(s):
    assert [s.canvas.coords(item) for item in s.items("image")] == [[0, 0], [28, 0], [56, 0]]
    assert tk.PhotoImage(file="tile.png").get(14, 14) == (255, 165, 0)


def two_players(s):
    s.press("a", "Right", "Right")
    assert s.printed() == "0 a\n1 d\n1 d\n"
