"""Open the window for a command."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Callable

from cli import console
from cli.options import Options
from common.texts import explain
from engine.match import Setup, summary
from engine.problem import Problem

if TYPE_CHECKING:
    from gui.app import App

NO_GAME: dict[str, object] = {"mode": None, "seed": None, "winner": None, "players": []}


def need_tkinter() -> None:
    try:
        import tkinter  # noqa: F401
    except ImportError:
        raise Problem("no_tkinter") from None


def run_window(options: Options, defaults: Setup, begin: Callable[[App], object]) -> int:
    """Show the first screen with `begin`, and return when the window has closed."""
    need_tkinter()
    from common.saved.settings import load_settings
    from common.saved.store import Store, data_folder
    from gui import window
    from gui.app import App

    store = Store(data_folder())
    settings = load_settings(store)
    settings.language = options.lang or settings.language
    settings.muted = settings.muted or options.mute
    app = App(store, settings)
    app.defaults, app.record_to = defaults, options.record
    window.close_on_signals(app.root, app.close)
    try:
        begin(app)
    except Exception as error:
        app.on_error(type(error), error, None)
    app.defaults = defaults._replace(board=(), blocks="")  # a position is for the first game only
    app.root.mainloop()

    console.forget_unseen()
    for problem in store.warnings:
        console.complain(explain(problem))
    if options.json:
        print(json.dumps(summary(app.last_match) if app.last_match else NO_GAME))
    return 0
