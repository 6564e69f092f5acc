"""Rough treatment: a storm of random input in the real window, and kills in the middle of saves."""

from __future__ import annotations

import gc
import subprocess
import sys
import tempfile
import time
from _tkinter import DONT_WAIT
from pathlib import Path
from random import Random
from typing import Iterator
from unittest.mock import patch

from common.saved import scores
from common.saved.store import Store
from engine.matches.match import Setup
from engine.matches.modes import MODES
from gui.window import Window
from tools.environment import ROOT
from tools.window_benchmark import fresh_window

GAME_KEYS = [*"aaddwwsqcxz", "space", "space", "Left", "Right", "Up", "Down", "Return"]
OTHER_KEYS = [
    *"pprmh",
    "Escape",
    "Escape",
    "Tab",
    "minus",
    "equal",
    *(f"F{n}" for n in range(1, 10)),
]
SAVER = """
import pathlib, sys
from common.saved import scores, store
from engine.matches.modes import MODES
MODES[sys.argv[2]] = MODES["classic"]
for score in range(100):
    result = dict(score=score, lines=0, level=1, ms=0, date="")
    scores.add_result(store.Store(pathlib.Path(sys.argv[1])), sys.argv[2], result)
    print(score, flush=True)
"""


def game_timers(window: Window) -> int:
    tk = window.root.tk
    pending = tk.splitlist(tk.call("after", "info"))
    return sum("catch_up" in str(tk.call("after", "info", each)) for each in pending)


def levels(window: Window) -> dict[str, int]:
    """Return what the window holds when it is back in one and the same state."""
    window.go_to_menu()
    window.settings.letters = False
    window.change_setting("language", "en")
    screen = window.start_game(Setup("classic", seed=1))
    window.root.update()
    window.destroy(*window.closed)
    gc.collect()
    found = {"items": len(screen.canvas.find_all()), "images": len(window.root.image_names())}
    found["objects"] = len(gc.get_objects())
    if sys.platform == "linux":
        found["MB"] = int(Path("/proc/self/statm").read_text().split()[1]) // 256
    return found


def disturb(window: Window, rng: Random) -> None:
    chance, canvas = rng.random(), window.top.canvas
    if chance < 0.01:
        x, y = rng.randrange(canvas.winfo_width()), rng.randrange(canvas.winfo_height())
        canvas.event_generate("<Button-1>", x=x, y=y)
    elif chance < 0.011:
        window.root.geometry(f"{rng.randint(600, 1024)}x{rng.randint(410, 740)}")
    elif chance < 0.019:
        window.go_to_menu()
        if rng.random() < 0.8:
            screen = window.start_game(Setup(rng.choice(list(MODES))))
            if rng.random() < 0.7:
                screen.countdown.skip()


def storm(keys: int = 100_000) -> Iterator[str]:
    rng, most_timers, seen = Random(1), 0, set()
    errors: list[BaseException] = []
    with fresh_window() as window, patch("tkinter.commondialog.Dialog.show", return_value=""):
        window.root.report_callback_exception = lambda kind, error, trace: errors.append(error)
        with patch.object(window, "close", int), patch.object(
            window.speaker, "play", str
        ):  # it may hit Quit
            for count in range(1, keys + 1):
                name = rng.choice(OTHER_KEYS if rng.random() < 0.04 else GAME_KEYS)
                window.root.event_generate("<KeyPress>", keysym=name, time=10 * count)
                if rng.random() < 0.9:
                    window.root.event_generate("<KeyRelease>", keysym=name, time=10 * count)
                for _ in range(20):  # update() would not return while a fast demo keeps Tk busy
                    window.root.tk.dooneevent(DONT_WAIT)
                disturb(window, rng)
                most_timers = max(most_timers, game_timers(window))
                seen.add(type(window.top))
                if errors:
                    raise errors[0]
                if count % (keys // 4) == 0:
                    yield f"after {count} keys: {levels(window)}"
    assert most_timers == 1, f"{most_timers} game timers at once"
    yield f"{keys} keys on {len(seen)} kinds of screen: no exception, at most one game timer"


def kills(times: int = 200) -> Iterator[str]:
    """Each victim saves scores under a mode of its own, and says when each one is safe."""
    rng, safe = Random(1), {}
    with tempfile.TemporaryDirectory() as folder:
        for number in range(times):
            command = [sys.executable, "-c", SAVER, folder, str(number)]
            with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as victim:
                assert victim.stdout
                first = victim.stdout.readline()
                time.sleep(rng.uniform(0, 0.02))
                victim.kill()
                safe[str(number)] = {int(score) for score in (first + victim.stdout.read()).split()}
            store = Store(Path(folder))
            tables = store.read("scores", scores.are_scores)["best"]
            for mode, saved in safe.items():
                assert saved and saved <= {result["score"] for result in tables[mode]}
            assert not store.warnings
    yield f"killed {times} times while saving: all {sum(map(len, safe.values()))} scores kept"
