"""examples/one_file.py: a whole game by itself, and a model answer."""

import ast
import shutil
import sys
import time
from random import Random

from helpers import ROOT, last_json, tetris

import engine
from common.source import without_functions
from engine.computer.player import STRENGTHS, ComputerPlayer
from engine.matches.modes import SEVEN
from tools.outside import keys, running, xdotool

FILE = ROOT / "examples" / "one_file.py"
SOURCE = FILE.read_text(encoding="utf-8")


def test_it_is_short_and_marks_100():
    assert len(SOURCE.splitlines()) <= 350
    assert last_json(tetris("lab", "check", FILE, "--json").stdout)["mark"] == 100


def test_it_plays_whole_games_as_the_engine_does(screen):
    from examples import one_file

    def state(rules, game):
        return rules.Update(game), game.next_block.block, game.score, game.lines, game.is_over

    levels = set()
    for seed in range(4):
        ours, theirs, rng = engine.InitGame(seed), one_file.InitGame(seed), Random(seed)
        computer = ComputerPlayer(STRENGTHS["medium"], seed)
        while not ours.is_over:
            key = computer.next_key(ours) if ours.score < 15 else rng.choice("adws ")
            engine.GetPlayerInput(ours, key)
            one_file.GetPlayerInput(theirs, key)
            assert state(one_file, theirs) == state(engine, ours)
            levels.add((one_file.level_of(theirs.score), ours.level))
    assert levels == {(1, 1), (2, 2)}


def test_its_window_pauses_helps_ends_and_restarts_with_one_timer(screen, monkeypatch):
    import tkinter as tk

    from examples.one_file import Window

    helps = []
    monkeypatch.setattr("tkinter.messagebox.showinfo", lambda *words, parent: helps.append(words))
    root = tk.Tk()
    window = Window(root)
    root.focus_force()
    root.update()

    def press(*keysyms):
        for keysym in keysyms:
            root.event_generate("<KeyPress>", keysym=keysym)
        canvas = window.canvas
        return canvas.itemcget(canvas.find_all()[-1], "text").split("\n")[0]

    assert (press("Left", "F1", "Left"), window.game.now_block.y, len(helps)) == ("Paused", 2, 1)
    assert press("p", *["space"] * 30) == "Game over"
    assert (press("r", "d"), window.game.now_block.y) == ("P  Pause", 4)
    (timer,) = root.tk.splitlist(root.tk.call("after", "info"))
    root.after_cancel(timer)
    root.destroy()


def test_it_runs_alone_in_another_folder(real_keys, tmp_path):
    with running([sys.executable, "-I", "-S", shutil.copy(FILE, tmp_path)]) as game:
        keys("a", "space", "h")
        assert any(time.sleep(0.1) or xdotool("search", "--name", "^Help$") for _ in range(50))
        assert game.poll() is None


def test_it_is_hidden_like_our_other_answers():
    hidden = without_functions(SOURCE, set(SEVEN)).replace("# Hidden", "pass  #")
    functions = [each for each in ast.parse(hidden).body if getattr(each, "name", "") in SEVEN]
    assert [{type(line) for line in each.body} for each in functions] == [{ast.Pass}] * 7


def test_a_copy_of_it_is_noticed(tmp_path):
    renamed = SOURCE.replace("moved", "shifted").replace("# The window.", "# 窗口")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "10001.py").write_text(renamed, encoding="utf-8")
    marking = tetris("lab", "mark", "class", "--out", "out", "--json", cwd=tmp_path)
    row = last_json(marking.stdout)
    assert (row["mark"], list(row["notes"])) == (100, ["model_copy"])
