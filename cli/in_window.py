"""The commands that open the window. Only this file and self_test.py need Tk."""

from __future__ import annotations

import json
from typing import Callable

from cli import console
from cli.options import Options
from common.saved.settings import Settings, load_settings
from common.saved.store import Store, data_folder
from common.texts import explain
from engine.matches.match import Setup, summary
from gui import system
from gui.app import App
from gui.window import Window

NO_GAME: dict[str, object] = {"mode": None, "seed": None, "winner": None, "players": []}


def run(
    options: Options, defaults: Setup, begin: Callable[[Window], object], settings: Settings | None
) -> int:
    """Show the first screen with `begin`, and return when the window has closed."""
    store = Store(data_folder())
    settings = settings or load_settings(store)
    settings.language = options.lang or settings.language
    settings.muted = settings.muted or bool(options.mute)
    app = App(store, settings)
    window = app.window
    window.defaults, window.record_to = defaults, options.record
    system.close_on_signals(window.root, window.close)
    try:
        begin(window)
    except Exception as error:
        app.on_error(type(error), error, None)
    window.defaults = defaults._replace(board=(), blocks="")  # those are for the first game only
    if not window.is_closed:
        window.root.mainloop()

    console.forget_unseen()
    for problem in store.warnings:
        console.complain(explain(problem))
    if options.json:
        print(json.dumps(summary(window.last_match) if window.last_match else NO_GAME))
    return 0
