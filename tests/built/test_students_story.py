"""A student's own game, written and debugged with the Windows exe alone, in Chinese, under Wine."""

import subprocess
import time

from helpers import ROOT
from own_solution import RIGHT
from wine_desktop import answer, click, main_window, wait_until

from tools.outside import focus, keys, xdotool
from tools.wine import windows_path

# As they are typed: the editor indents by itself, and \b goes back one level.
MEDIA = """import tkinter, wave, winsound
def tile():
made = tkinter.PhotoImage(width=20, height=20)
made.put('orange', to=(0, 0, 20, 20))
made.write('tile.png')
return tkinter.PhotoImage(file='tile.png')
def beep():
with wave.open('beep.wav', 'wb') as file:
file.setparams((1, 1, 8000, 0, 'NONE', ''))
file.writeframes(bytes([96] * 9 + [160] * 9) * 40)
\bwinsound.PlaySound('beep.wav', winsound.SND_FILENAME + winsound.SND_ASYNC)
"""
SCORES = "def save(score):\nwith open('best.txt', 'w') as file: file.write(str(score))\n"
WINDOW = """
import media, scores, tkinter
def fall():
BlockMove(game, 1)
canvas.create_image(20 * game.now_block.y, 20 * game.now_block.x, image=tile)
if game.is_over: scores.save(game.score); media.beep(); root.destroy()
else: root.after(1, fall)
\bif __name__ == '__main__':
game, root = InitGame(), tkinter.Tk()
canvas, tile = tkinter.Canvas(root), media.tile()
canvas.pack(); root.after(1, fall); root.mainloop()
"""
ONE_KEY = (
    "import msvcrt\nif __name__ == '__main__':\n    open('key.txt', 'w').write(msvcrt.getwch())\n"
)


def type_code(code):
    for line in code.splitlines():
        keys(*["BackSpace"] * line.count("\b"))
        xdotool("type", "--delay", "15", line.lstrip("\b"))
        keys("Return")


def all_windows():
    return set(xdotool("search", "--onlyvisible", "--name", ".").split())


def test_a_bug_in_the_timer_is_found_with_a_breakpoint_and_a_step_back(start, tmp_path):
    main = tmp_path / "我的游戏.py"
    main.write_text(RIGHT, encoding="utf-8")
    with start(windows_path(main), "--lang", "zh"):  # as when the file is dropped on the exe
        for name, code, plus in [("media.py", MEDIA, 217), ("scores.py", SCORES, 407)]:
            answer("空白文件", tmp_path / name, (plus, 66))
            type_code(code)
        click(100, 66)
        keys("ctrl+End")
        type_code(WINDOW)
        keys(*["Up"] * 7, "F9")  # a breakpoint on the line after the bug
        before = all_windows()
        keys("F5")
        wait_until((tmp_path / "tile.png").exists)
        time.sleep(5)
        focus(main_window())
        keys("F6", "Escape")  # one step back, and then to that line in the editor
        wait_until(lambda: all_windows() == before)
        assert not (tmp_path / "best.txt").exists()
        keys("Down", "F9", "Up", "shift+End")
        xdotool("type", "    BlockDown(game)")
        keys("F5")
        wait_until((tmp_path / "beep.wav").exists)
    assert "def fall():\n    BlockDown(game)\n    canvas" in main.read_text("utf-8")
    assert (tmp_path / "best.txt").read_text() == "0"


def press_a_key_in_the_console(tmp_path):
    def consoles():
        return xdotool("search", "--onlyvisible", "--class", "conhost").split()

    wait_until(lambda: (tmp_path / "key.txt").exists() and consoles())
    focus(consoles()[0])
    keys("x")
    wait_until(lambda: not consoles())  # it has printed nothing, so it closes at once
    assert (tmp_path / "key.txt").read_text() == "x"
    (tmp_path / "key.txt").unlink()


def test_a_program_that_reads_single_keys_gets_a_console(start, windows, tmp_path):
    (tmp_path / "keys.py").write_text(ONE_KEY)
    with start(windows_path(tmp_path / "keys.py")):
        keys("F5")
        press_a_key_in_the_console(tmp_path)
        command = [
            "wine",
            "start",
            windows_path(ROOT / "dist" / "tetris.exe").replace("/", "\\"),
            "run",
            "keys.py",
        ]
        subprocess.run(
            command,
            env=windows,
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        press_a_key_in_the_console(tmp_path)
