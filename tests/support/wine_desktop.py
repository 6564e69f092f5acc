"""Use the Windows exe's window and its file dialogs under Wine, by real keys and clicks."""

import time

from tools.outside import TITLE, focus, keys, xdotool
from tools.wine import windows_path


def wait_until(is_done):
    give_up = time.perf_counter() + 60
    while not is_done():
        assert time.perf_counter() < give_up
        time.sleep(0.2)
    time.sleep(1)  # for the window to show it


def main_window():
    return xdotool("search", "--onlyvisible", "--name", TITLE).split()[0]


def click(x, y):
    """Click a point of the screen, which is 1000 units wide."""
    width = int(xdotool("getwindowgeometry", main_window()).split()[-1].split("x")[0])
    place = [str(round(each * width / 1000)) for each in (x, y)]
    xdotool("mousemove", "--window", main_window(), *place, "click", "1")
    time.sleep(0.5)


def write(*fields):
    for words in fields:
        xdotool("type", "--delay", "20", words)
        keys("Tab")


def answer(title, path, *places):
    """Click until one of Windows' file dialogs opens, and type a path into it."""

    def dialog():
        return xdotool("search", "--onlyvisible", "--name", title).split()

    def open_it():
        for place in places:
            click(*place)
        time.sleep(1.5)
        return dialog()

    wait_until(lambda: dialog() or open_it())
    xdotool("windowfocus", "--sync", dialog()[0])
    keys("Home", "shift+End")
    xdotool("type", "--delay", "10", windows_path(path).replace("/", "\\"))
    keys("Return")
    wait_until(lambda: not dialog())
    focus(main_window())
