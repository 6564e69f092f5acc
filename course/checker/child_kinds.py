"""List the kinds of child process. A student's code runs only in one of these."""

from __future__ import annotations

from typing import Any, NamedTuple

ORDER_FILE = "order.json"  # in the child's own temporary folder


class Kind(NamedTuple):
    """What one kind of child does."""

    main: str  # a function of the course. It is called with the order and the channel.
    is_shown: bool = False  # a user sees it, and may keep it running
    may_be_free: bool = False  # it is not confined when its own author starts it
    keyboard: str = ""  # where input() reads: the Lab's "pane", or a "console" of its own


KINDS = {
    "check": Kind("checker.case_runner.main"),
    "teacher": Kind("checker.teachers_file.main"),
    "choose": Kind("contest.player_main.main"),
    "ask": Kind("questions.child_main.main"),
    "run": Kind("lab.child_main.run", is_shown=True, may_be_free=True),
    "debug": Kind("lab.child_main.run", is_shown=True, may_be_free=True, keyboard="pane"),
    "console": Kind("lab.child_main.run", is_shown=True, may_be_free=True, keyboard="console"),
    "play": Kind("lab.child_main.open_window", is_shown=True, may_be_free=True),
    "demo": Kind("lab.child_main.open_window", is_shown=True, may_be_free=True),
    "step": Kind("lab.child_main.open_window", is_shown=True),
    "question": Kind("lab.child_main.open_window", is_shown=True),
    "choice": Kind("lab.child_main.open_window", is_shown=True),
}


class Order(NamedTuple):
    """All that a child is told when it starts."""

    kind: str
    file: str
    task: Any  # plain data, such as the breakpoints or the function to step through
    own_files: list[str] | None  # the folders and files that it may read. None: it is not confined.
    language: str
    pipes: list[str]  # the addresses of the channel's two ends
