"""Find the assignment that the reader works on, and the model answers that it hides."""

from __future__ import annotations

from contextlib import suppress

from common.saved.store import Store
from course.assignment.settings import DEFAULT, Assignment, assignment_for, default_assignment
from course.lab.document import latest_file
from engine.problem import Problem
from gui.window import Window


def assignments_in_use(store: Store) -> list[Assignment]:
    """Return DEFAULT, the data folder's assignment and that of the Lab's file. The last counts."""
    assignments = [DEFAULT]
    with suppress(Problem):  # the Lab says what is wrong with it
        assignments.append(default_assignment(store.folder))
        if path := latest_file(store):
            assignments.append(assignment_for(path, store.folder))
    return assignments


def hidden_functions(window: Window) -> set[str]:
    """Return the functions whose model answers must not be shown, unless a lecturer has asked."""
    assignments = [] if window.remembered.get("shows_answers") else assignments_in_use(window.store)
    hidden = {n for a in assignments if not a.show_model for n in [*a.marks, *a.withhold]}
    hidden |= {name for each in assignments for name in each.own_tasks}  # ours would be wrong
    return hidden | ({"with_block_fixed", "remove_full_rows"} if "BlockDown" in hidden else set())
