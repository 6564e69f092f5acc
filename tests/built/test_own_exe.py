"""A student's own exe, made with the built files alone. The Windows one runs under Wine."""

import os
import shutil
import subprocess
import time

import pefile
import pytest
from helpers import ROOT
from own_solution import RIGHT
from whole_programs import write_files
from wine_desktop import click, wait_until

from course.submissions.project_folder import change_project
from tools.outside import focus, keys, xdotool
from tools.wine import windows_path

GAME = """
import art, scores, tkinter
if __name__ == "__main__":
    root, game, best = tkinter.Tk(), InitGame(1), scores.load()
    tile = art.tile()
    root.title(f"Mine v1 best {best} tile {tile.width()}")
    print("This is never seen.")
    def drop(event):
        GetPlayerInput(game, " ")
        scores.save(best + sum(char != " " for row in game.board for char in row))
        root.destroy()
    root.bind("<space>", drop)
    root.bind("e", lambda event: scores.wrong())
    root.mainloop()
"""
FILES = {
    "游戏.py": RIGHT + GAME,
    "art.py": "import tkinter\ndef tile():\n    return tkinter.PhotoImage(file='图片/tile.ppm')\n",
    "scores.py": "def load():\n    return int(open('best.txt').read())\n"
    "def save(n):\n    with open('best.txt', 'w') as file: file.write(str(n))\n"
    "def wrong():\n    return 1 / 0\n",
    "图片/tile.ppm": "P6 2 1 255 aaabbb",
    "best.txt": "0",
}


def windows_named(pattern, by="--name"):
    return xdotool("search", "--onlyvisible", by, pattern).split()


def double_click(exe, environment):
    """Start an exe without pipes or a console."""
    command = ["wine", "start", "/wait", "/unix", exe] if exe.suffix else [exe]
    nowhere = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.Popen(command, env=environment, cwd="/", **nowhere)


def play(exe, environment, title, has_error=False):
    earlier = set(windows_named("."))

    def dialogs():
        return set(windows_named(".")) - set(windows_named(title)) - earlier

    game = double_click(exe, environment)
    try:
        wait_until(lambda: windows_named(title))
        assert not dialogs()
        if has_error:
            focus(windows_named(title)[0])
            keys("e")
            wait_until(dialogs)
            xdotool("windowfocus", "--sync", dialogs().pop())
            keys("Return")
            wait_until(lambda: not dialogs())
        focus(windows_named(title)[0])
        keys("space")
        assert game.wait(30) == 0
    finally:
        game.kill()


def test_a_game_of_three_files_becomes_a_windows_exe_and_remembers_its_score(
    start, windows, tmp_path
):
    desk, moved = write_files(tmp_path / "desk", FILES), tmp_path / "U 盘" / "我的 游戏.exe"
    change_project(desk, main="游戏.py")
    with start(windows_path(desk / "游戏.py")) as program:
        click(705, 29)  # Hand in
        wait_until(lambda: (desk / "游戏.exe").exists() or keys("F6") or time.sleep(3))
        wait_until(lambda: program.poll() is not None or keys("ctrl+q") or time.sleep(3))
    moved.parent.mkdir()
    shutil.move(desk / "游戏.exe", moved)
    shutil.rmtree(desk)
    assert pefile.PE(str(moved), fast_load=True).verify_checksum()
    play(moved, windows, "best 0 tile 2", has_error=True)
    play(moved, windows, "best 4 tile 2")


def test_a_new_linux_build_has_the_new_code_and_the_old_score(screen, tmp_path):
    environment = {**os.environ, "TETRIS_HOME": str(tmp_path / "data")}
    for version, best in [("v1", 0), ("v2", 4)]:
        desk = write_files(
            tmp_path / "desk", {**FILES, "游戏.py": RIGHT + GAME.replace("v1", version)}
        )
        command = [
            ROOT / "dist" / "tetris",
            "lab",
            "exe",
            desk / "游戏.py",
            "--out",
            tmp_path / "game",
        ]
        subprocess.run(command, env=environment, check=True)
        shutil.rmtree(desk)
        play(tmp_path / "game", environment, f"{version} best {best} tile 2", has_error=not best)


@pytest.mark.parametrize("name", ["tetris", "tetris.exe"])
def test_a_console_game(request, tmp_path, name):
    is_windows = name.endswith(".exe")
    environment, wine = (
        (request.getfixturevalue("windows"), ["wine"]) if is_windows else (os.environ, [])
    )
    write_files(tmp_path, {"a.py": "import sys\nprint(sys.argv[1:], 2 * int(input()))\n"})
    ours = shutil.copy(ROOT / "dist" / name, tmp_path)

    def run(*command, typed=""):
        return subprocess.run(
            [*wine, *command],
            env=environment,
            cwd=tmp_path,
            input=typed,
            capture_output=True,
            text=True,
        )

    assert run(ours, "lab", "exe", "a.py", "--out", "a.py").returncode == 2
    assert run(ours, "lab", "exe", "a.py", "--out", f"my_{name}").returncode == 0
    assert run(tmp_path / f"my_{name}", "--help", typed="21\n").stdout == "['--help'] 42\n"
    failed = run(tmp_path / f"my_{name}", typed="x\n")
    assert failed.returncode == 1 and "Line 2: print(sys.argv" in failed.stderr
    if is_windows:
        game = double_click(tmp_path / f"my_{name}", environment)
        wait_until(lambda: windows_named("conhost", "--class"))
        focus(windows_named("conhost", "--class")[0])
        keys("1", "Return")
        wait_until(lambda: keys("Return") or game.poll() is not None)
        assert game.returncode == 0
