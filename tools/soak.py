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
from engine.match import Setup
from engine.modes import MODES
from gui.app import App
from gui.launch import launch
from tools.environment import ROOT
from tools.window_benchmark import window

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
for score in range(100):
    result = dict(score=score, lines=0, level=1, ms=0, date="")
    scores.add_result(store.Store(pathlib.Path(sys.argv[1])), sys.argv[2], result)
    print(score, flush=True)
"""


def game_timers(app: App) -> int:
    tk = app.root.tk
    pending = tk.splitlist(tk.call("after", "info"))
    return sum("wake" in str(tk.call("after", "info", each)) for each in pending)


def levels(app: App) -> dict[str, int]:
    """Return what the window holds when it is back in one and the same state."""
    app.go_home()
    app.settings.letters = False
    screen = launch(app, Setup("classic", seed=1))
    app.root.update()
    gc.collect()
    found = {"items": len(screen.page.find_all()), "images": len(app.root.image_names())}
    found["objects"] = len(gc.get_objects())
    if sys.platform == "linux":
        found["MB"] = int(Path("/proc/self/statm").read_text().split()[1]) // 256
    return found


def disturb(app: App, dice: Random) -> None:
    chance, page = dice.random(), app.screens[-1].page
    if chance < 0.01:
        x, y = dice.randrange(page.winfo_width()), dice.randrange(page.winfo_height())
        page.event_generate("<Button-1>", x=x, y=y)
    elif chance < 0.011:
        app.root.geometry(f"{dice.randint(600, 1024)}x{dice.randint(410, 740)}")
    elif chance < 0.019:
        app.go_home()
        if dice.random() < 0.8:
            screen = launch(app, Setup(dice.choice(list(MODES))))
            screen.timer.now = dice.choice([0, 0, screen.timer.now])  # mostly skip a countdown


def storm(keys: int = 100_000) -> Iterator[str]:
    dice, most_timers, seen = Random(1), 0, set()
    errors: list[BaseException] = []
    with window() as app, patch("tkinter.commondialog.Dialog.show", return_value=""):
        app.root.report_callback_exception = lambda kind, error, trace: errors.append(error)
        with patch.object(app, "close", int), patch.object(
            app.speaker, "play", str
        ):  # it may hit Quit
            for count in range(1, keys + 1):
                name = dice.choice(OTHER_KEYS if dice.random() < 0.04 else GAME_KEYS)
                app.root.event_generate("<KeyPress>", keysym=name, time=10 * count)
                if dice.random() < 0.9:
                    app.root.event_generate("<KeyRelease>", keysym=name, time=10 * count)
                for _ in range(20):  # update() would not return while a fast demo keeps Tk busy
                    app.root.tk.dooneevent(DONT_WAIT)
                disturb(app, dice)
                most_timers = max(most_timers, game_timers(app))
                seen.add(type(app.screens[-1]))
                if errors:
                    raise errors[0]
                if count % (keys // 4) == 0:
                    yield f"after {count} keys: {levels(app)}"
    assert most_timers == 1, f"{most_timers} game timers at once"
    yield f"{keys} keys on {len(seen)} kinds of screen: no exception, at most one game timer"


def kills(times: int = 200) -> Iterator[str]:
    """Each victim saves scores under a mode of its own, and says when each one is safe."""
    dice, safe = Random(1), {}
    with tempfile.TemporaryDirectory() as folder:
        for number in range(times):
            code = f"from engine.modes import MODES; MODES['{number}'] = MODES['classic']{SAVER}"
            command = [sys.executable, "-c", code, folder, str(number)]
            with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as victim:
                assert victim.stdout
                first = victim.stdout.readline()
                time.sleep(dice.uniform(0, 0.02))
                victim.kill()
                safe[str(number)] = {int(score) for score in (first + victim.stdout.read()).split()}
            store = Store(Path(folder))
            tables = store.read("scores", scores.are_scores)["best"]
            for mode, saved in safe.items():
                assert saved and saved <= {result["score"] for result in tables[mode]}
            assert not store.warnings
    yield f"killed {times} times while saving: all {sum(map(len, safe.values()))} scores kept"
