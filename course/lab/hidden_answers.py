"""Decide which model answers are hidden from a student."""

from __future__ import annotations

from contextlib import suppress

from common.saved.store import Store
from course.assignment.settings import (
    assignment_for,
    default_assignment,
)
from course.lab.drafts import latest_file
from engine.problem import Problem


def hidden_functions(store: Store) -> set[str]:
    """Return the functions whose model answers must not be shown.

    Both the data folder's assignment and that of the Lab's latest file can hide them.
    """
    assignments = []
    with suppress(Problem):  # the Lab says what is wrong with it
        assignments.append(default_assignment(store.folder))
        if path := latest_file(store):
            assignments.append(assignment_for(path, store.folder))
    hidden = {n for a in assignments if not a.show_model for n in [*a.marks, *a.withhold]}
    return hidden | ({"with_block_fixed", "remove_full_rows"} if "BlockDown" in hidden else set())
