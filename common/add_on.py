"""What an optional folder, such as course/, adds to the game.

The game never imports that folder. It reads ADD_ON, which stays empty if the folder is not there.
"""

from __future__ import annotations

from typing import Any, Callable


class AddOn:
    """Extra screens, commands and options. course/table.py fills them in."""

    def __init__(self) -> None:
        self.screens: dict[str, Callable[..., Any]] = {}  # for window.open(name)
        self.menu: list[str] = []  # the screens that the first screen offers
        self.commands: dict[str, Callable[[Any], int]] = {}  # tetris NAME
        self.file_options: list[str] = []  # --NAME FILE
        self.flags: list[str] = []  # --NAME
        # Is this process there for another job, such as a check? Then do it, and return a status.
        self.take_over: Callable[[list[str]], int | None] = lambda arguments: None
        self.rewrite_arguments: Callable[[list[str]], list[str]] = list  # before they are parsed
        self.self_tests: Callable[[], dict[str, Callable[[Any], None]]] = dict
        self.hidden_functions: Callable[[Any], set[str]] = lambda window: set()  # in the inspector


ADD_ON = AddOn()
