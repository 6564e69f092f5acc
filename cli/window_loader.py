"""Load Tk only for a command that needs it, so that --keys and `lab check` work without it."""

from __future__ import annotations

import importlib
from typing import Any, Callable

from cli.options import Options
from common.saved.settings import Settings
from engine.matches.match import Setup
from engine.problem import Problem


def need_tkinter() -> None:
    try:
        importlib.import_module("tkinter")
    except ImportError:
        raise Problem("no_tkinter") from None


def run_window(
    options: Options,
    defaults: Setup,
    begin: Callable[[Any], object],
    settings: Settings | None = None,
) -> int:
    """Open the window, and call `begin` with it to show the first screen."""
    need_tkinter()
    from cli import in_window

    return in_window.run(options, defaults, begin, settings)
