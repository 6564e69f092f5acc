"""Which assignment holds for a student's file, and what of ours it keeps out of sight."""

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
    """Return those of which our version is not shown, by the data folder or the Lab's file."""
    assignments = []
    with suppress(Problem):  # the Lab says what is wrong with it
        assignments.append(default_assignment(store.folder))
        if path := latest_file(store):
            assignments.append(assignment_for(path, store.folder))
    hidden = {n for a in assignments if not a.show_model for n in [*a.marks, *a.withhold]}
    return hidden | ({"with_block_fixed", "remove_full_rows"} if "BlockDown" in hidden else set())
