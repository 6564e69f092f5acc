"""The screens and commands that the course adds to the game. tetris.py imports this file.

Each is named by its module, and imported only when it is used. So the game starts without them.
"""

from __future__ import annotations

import os
from importlib import import_module
from typing import Any, Callable

from common.add_on import ADD_ON
from common.programs import IS_EXE, project_file
from course.support import AS_PYTHON, CARRIED_GAME


def lazy(module: str, name: str) -> Callable[..., Any]:
    """Return a function that imports a function or class of the course, and calls it."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        return getattr(import_module(f"course.{module}"), name)(*arguments, **keywords)

    return call


def take_over(arguments: list[str]) -> Any:
    """Do the job of a process that no user has started with a command. Return None for others."""
    if IS_EXE and AS_PYTHON in os.environ:  # a student's program has started sys.executable
        return lazy("checker.run_script", "act_as_python")(arguments)
    if IS_EXE and project_file(CARRIED_GAME).exists():
        return lazy("hand_in.carried_game", "start_game")(arguments)
    if arguments == ["--lab-child"]:
        return lazy("checker.child_main", "main")()
    return None


ADD_ON.menu = ["student", "teacher"]
ADD_ON.screens = {
    "student": lazy("start_screens", "StudentScreen"),
    "teacher": lazy("start_screens", "TeacherScreen"),
    "lab": lazy("lab.lab_screen", "LabScreen"),
    "guide": lazy("guide.guide_screen", "GuideScreen"),
    "gradebook": lazy("gradebook.marks_screen", "MarksScreen"),
    "contest": lazy("contest.ranking_screen", "ContestForm"),
    "race": lazy("contest.race_screen", "RaceScreen"),
    "file_game": lazy("contest.file_games", "file_game"),
}
ADD_ON.commands = {
    "lab": lazy("commands", "lab"),
    "run": lazy("checker.run_script", "run_command"),
    "guide": lazy("commands", "guide"),
    "contest": lazy("contest.commands", "contest"),
}
ADD_ON.take_over = take_over
ADD_ON.file_options = ["csv", "assignment", "roster", "out", "player", "enter", "fill", "column"]
ADD_ON.file_options += ["id", "name", "main", "sheet", "earlier"]
ADD_ON.flags = ["undo", "absent"]
ADD_ON.rewrite_arguments = lazy("support.arguments", "rewrite_arguments")
ADD_ON.self_tests = lazy("self_test", "checks")
ADD_ON.hidden_functions = lazy("lab.hidden_answers", "hidden_functions")
