"""What an optional folder, such as course/, adds to the game.

The game never imports that folder. It reads ADD_ON, which stays empty if the folder is not there.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Callable


@dataclass
class AddOn:
    """Extra screens, commands and options. course/table.py fills them in."""

    screens: dict[str, Callable[..., Any]] = field(default_factory=dict)  # for window.open(name)
    menu: list[str] = field(default_factory=list)  # the screens that the first menu offers
    commands: dict[str, Callable[[Any], int]] = field(default_factory=dict)  # tetris NAME
    flags: dict[str, Callable[[Any], int]] = field(default_factory=dict)  # tetris --NAME
    file_options: list[str] = field(default_factory=list)  # --NAME FILE
    rewrite_arguments: Callable[[list[str]], list[str]] = list  # before they are parsed
    self_tests: Callable[[], dict[str, Callable[[Any], None]]] = dict
    hidden_functions: Callable[[Any], set[str]] = lambda window: set()  # in the inspector


ADD_ON = AddOn()
