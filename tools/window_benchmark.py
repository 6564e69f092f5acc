"""How quick the window is, each time beside a baseline from the same run."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import tkinter as tk
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter, process_time
from typing import Callable, Iterator

from course.assignment.starter import starter_text
from engine.computer.player import STRENGTHS, ComputerPlayer
from engine.matches.match import MAX_INPUTS, TICK, Input, Setup, play, start
from engine.matches.timeline import Timeline
from gui.game.animation import FRAME_MS
from gui.game.play_screen import PlayScreen
from gui.game.replay_screen import ReplayScreen
from gui.widgets.tiles import SOLID, TileStyle, tile_image
from gui.window import Window
from tools.environment import ROOT
from tools.tour import open_window
from tools.tour import press as press_keys

STACK = ("JJ.LLSSZZT", "IOO.TTSSZZ", "IOOJ.TLLLS", "IJJJZZ.LSS") * 2
HIGH_PILE = ("JJ.LLSSZZ.", "IOO.TTSSZ.") * 4
# Stands in for mainloop: draw the window, print the CPU time so far, and leave.
STOP_WHEN_UP = (
    "import os, time, tkinter\n"
    "def up(root): root.update(); print(time.process_time(), flush=True); os._exit(0)\n"
    "tkinter.Misc.mainloop = up\n"
)


@contextmanager
def fresh_window() -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        window = open_window(Path(folder))
        try:
            yield window
        finally:
            window.close()


def ms_until_drawn(window: Window, action: Callable[[], object]) -> float:
    began = perf_counter()
    action()
    window.root.update_idletasks()
    window.root.winfo_pointerx()  # a round trip, so that the display has done its part too
    return (perf_counter() - began) * 1000


def key_against_repaint(window: Window, mode: str) -> str:
    """The baseline is a Canvas on which every cell of the same board is given its tile again."""
    screen = window.start_game(Setup(mode, seed=1, board=STACK, blocks="T"))
    screen.countdown.skip()
    for _ in range(4):
        screen.apply_input((0,), "s")
    screen.paint()
    canvas, tiles = screen.canvas, screen.views[0].board.tiles
    items, empty = len(canvas.find_all()), TileStyle(SOLID, canvas.theme.well)
    cells = {place: item for place, item in tiles.items.items() if place[0] >= 0}

    def repaint() -> None:
        for place, item in cells.items():
            canvas.itemconfigure(
                item, image=tile_image(canvas, tiles.shown.get(place, empty), tiles.size)
            )

    def press(n: int) -> None:
        window.root.event_generate("<KeyPress>", keysym="adwdaw"[n % 6])
        window.keyboard.forget()

    keys, repaints = [], []
    for _ in range(20):
        screen.gravity.deadlines = [1e12] * len(screen.match.games)  # no tick may get in between
        screen.clock.jobs.clear()
        screen.plan_tick()
        for place in cells.keys() - tiles.shown.keys():
            canvas.itemconfigure(cells[place], image="")
        window.root.update()
        keys += [ms_until_drawn(window, partial(press, n)) for n in range(30)]
        repaints += [ms_until_drawn(window, repaint) for _ in range(30)]
    assert len(screen.match.inputs) >= len(keys)
    key, full, growth = median(keys), median(repaints), len(canvas.find_all()) - items
    figures = f"{key:.2f} ms; full repaint {full:.2f} ms; ratio {key / full:.2f}"
    return f"key to drawn, {mode}: {figures}; {growth} more canvas items"


def keys() -> Iterator[str]:
    for mode in ("classic", "duel"):
        with fresh_window() as window:
            yield key_against_repaint(window, mode)


def effect_frames(window: Window, mode: str) -> list[float]:
    """Clear four rows under a high pile, and return the time that each frame takes to draw."""
    board = ("#########.",) * 4
    screen = window.start_game(Setup(mode, seed=1, board=(*HIGH_PILE, *board), blocks="I"))
    screen.countdown.skip()
    screen.clock.stop()
    press_keys(window, "w", "d", "d", "d", "d")
    window.root.update()
    frames = [ms_until_drawn(window, partial(press_keys, window, "space"))]
    assert screen.match.games[0].lines == 4
    while screen.animations.running:
        screen.clock.now += FRAME_MS
        frames.append(ms_until_drawn(window, screen.animations.show_frame))
    window.go_to_menu()
    return frames


def effects() -> Iterator[str]:
    """The baseline is an empty Canvas of the same size, whose whole area is drawn again."""
    with fresh_window() as window:
        window.root.geometry("1920x1080+0+0")
        run_for(window, 0.3)
        for mode in ("duel", "modern-duel"):
            runs = [effect_frames(window, mode) for _ in range(15)]
            drop, *frames = map(median, zip(*runs))
            empty = tk.Canvas(window.root)
            empty.place(relwidth=1, relheight=1)
            repaints = [partial(empty.configure, background=colour) for colour in ("red", "blue")]
            bare = median(ms_until_drawn(window, repaint) for repaint in repaints * 30)
            empty.destroy()
            figures = f"dearest {max(frames):.2f} ms, mean {mean(frames):.2f} ms"
            baseline = f"empty Canvas {bare:.2f} ms; ratio {max(frames) / bare:.2f}"
            yield f"frames of a clear, {mode}: {figures}; {baseline}; the drop itself {drop:.1f} ms"


def start_up() -> Iterator[str]:
    """With -S, no installed package adds its own start-up to both sides and flatters the ratio."""
    programs = {
        "empty": "tkinter.Tk().mainloop()",
        "menu": "import tetris; tetris.main(['--lang', 'en'])",
        "menu in Chinese": "import tetris; tetris.main(['--lang', 'zh'])",
        "classic": "import tetris; tetris.main(['classic', '--lang', 'en'])",
    }
    times: dict[str, list[float]] = {name: [] for name in programs}
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "TETRIS_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        for _ in range(31):
            for name, code in programs.items():
                command = [sys.executable, "-S", "-c", STOP_WHEN_UP + code]
                times[name].append(
                    1000 * float(subprocess.check_output(command, cwd=ROOT, env=environment))
                )
    empties = times.pop("empty")
    for name, runs in times.items():
        ratio = median(run / empty for run, empty in zip(runs, empties))  # neighbours in time
        figures = f"{median(runs):.0f} ms of CPU; empty Tk {median(empties):.0f} ms"
        yield f"start-up, {name}: {figures}; ratio {ratio:.2f}"


def run_for(window: Window, seconds: float) -> float:
    """Let the window run, and return the percentage of a core that it used."""
    window.root.update()
    window.root.after(round(seconds * 1000), window.root.quit)
    began = process_time()
    window.root.mainloop()
    return 100 * (process_time() - began) / seconds


def idle() -> Iterator[str]:
    with fresh_window() as window:
        screen = window.start_game(Setup("classic", seed=1))  # its block lands after 10.5 s
        ours = run_for(window, 10)
        screen.clock.every("poll", 16, screen.paint)
        yield f"CPU while a block falls: {ours:.2f}%; polling at 60 Hz {run_for(window, 5):.2f}%"
        window.go_to_menu()
        window.start_game(Setup("sprint", seed=1)).countdown.skip()
        yield f"the same in Sprint, which shows the time: {run_for(window, 18):.2f}%"


def drift() -> Iterator[str]:
    """Both clocks tick every 200 ms for 15 s. How late is the last tick?"""
    with fresh_window() as window:
        screen = window.start_game(Setup("classic", seed=1, level=4))
        window.root.update()
        ours, chained, on_tick = [], [], screen.on_tick

        def note() -> None:
            ours.append(perf_counter())
            on_tick()

        def chain() -> None:
            chained.append(perf_counter())
            screen.paint()
            if len(chained) < 76:
                window.root.after(200, chain)

        screen.on_tick = note
        screen.plan_tick()
        window.root.after(100, chain)
        run_for(window, 15.5)
    late = [1000 * (ticks[75] - ticks[0]) - 75 * 200 for ticks in (ours, chained)]
    yield f"gravity's drift in 15 s: {late[0]:+.1f} ms; chained after() {late[1]:+.1f} ms"


def hour_of_play(mode: str, tick_ms: int) -> Timeline:
    """The computer presses five keys a second, and no tick is allowed to spoil its plan."""
    match, computer = start(Setup(mode, seed=1)), ComputerPlayer(STRENGTHS["hard"])
    while match.ms < 3_600_000 and not match.is_over:
        key = computer.next_key(match.games[0])
        for _ in range(min(match.games[0].room_below(), 1000 // tick_ms) if key == " " else 0):
            play(match, Input(match.ms, (0,), TICK))
        play(match, Input(match.ms + 200, (0,), key))
    assert not match.is_over
    return Timeline(start(match.setup), match.inputs)


def seeking() -> Iterator[str]:
    for mode, tick_ms in [("classic", 200), ("modern", 7)]:
        timeline, rng = hour_of_play(mode, tick_ms), Random(1)
        with fresh_window() as window:
            whole = ms_until_drawn(window, timeline.last_match)
            screen = ReplayScreen(window, timeline)
            window.push(screen)
            jumps = [partial(screen.seek, rng.randrange(3_600_000)) for _ in range(50)]
            slowest = max(ms_until_drawn(window, jump) for jump in jumps)
        size = f"an hour of {mode}, {len(timeline.inputs)} inputs"
        yield f"slowest of 50 seeks in {size}: {slowest:.0f} ms; playing it all {whole:.0f} ms"


def opening() -> Iterator[str]:
    """Continue a game of as many inputs as a replay can hold, beside an empty data folder."""
    match = start(Setup(seed=1))
    match.inputs = [Input(n, (0,), "adw"[n % 3]) for n in range(MAX_INPUTS - 100)]
    with fresh_window() as window:
        empty = median(ms_until_drawn(window, window.go_to_menu) for _ in range(21))
        saving = ms_until_drawn(window, partial(window.unfinished.leave, match))
        match.inputs = []
        menu = median(ms_until_drawn(window, window.go_to_menu) for _ in range(21))
        yield f"the menu with the longest game: {menu:.1f} ms; with none {empty:.1f} ms"
        waits = [ms_until_drawn(window, partial(press_keys, window, "Return"))]
        while not isinstance(window.top, PlayScreen):
            waits.append(ms_until_drawn(window, window.root.tk.dooneevent))
        figures = f"{max(waits):.0f} ms; all of it {sum(waits) / 1000:.1f} s"
        yield f"longest wait while opening it: {figures}; saving it {saving:.0f} ms"


def saving_in_the_lab(solution: Path, version_seconds: float) -> str:
    """From Ctrl+S to the drawn result, for a file in which all seven functions are written."""
    starter, times, waits = starter_text(), [], []
    with fresh_window() as window:
        path = Path(window.store.folder, "mine.py")
        path.write_text(starter + solution.read_text(), encoding="utf-8")
        lab = window.open("lab", path)
        for _ in range(9):
            lab.editor.text.insert("end", "\n")
            began = perf_counter()
            waits.append(ms_until_drawn(window, lab.save_and_check))
            while lab.session.check:
                window.root.tk.dooneevent()
            window.root.update_idletasks()
            times.append(perf_counter() - began)
        assert lab.session.report.passed == 7
    limit = 2 * version_seconds + 0.5
    figures = f"{median(times):.2f} s; twice --version plus half a second {limit:.2f} s"
    return f"save to result in the Lab: {figures}; typing waits {median(waits):.0f} ms"
