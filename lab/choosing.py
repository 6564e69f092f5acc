"""Which assignment holds for a student's file, and what of ours it keeps out of sight."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from common.files import FileName, file_errors, read_bytes
from common.saved.drafts import latest_file
from common.saved.store import Store
from engine.problem import Problem
from lab.assignment import Assignment, carried_assignment, default_assignment
from lab.source_files import MAX_BYTES, decode_source


def assignment_for(path: Path, data_folder: FileName) -> Assignment:
    """Return the one that a file carries, or else the data folder's."""
    source = ""
    with suppress(Problem):  # the check says why it cannot be read
        source = decode_source(read_bytes(path, MAX_BYTES))
    with file_errors(path):
        carried = carried_assignment(source)
    return carried or default_assignment(data_folder)


def hidden_functions(store: Store) -> set[str]:
    """Return those of which our version is not shown, by the data folder or the Lab's file."""
    assignments = []
    with suppress(Problem):  # the Lab says what is wrong with it
        assignments.append(default_assignment(store.folder))
        if path := latest_file(store):
            assignments.append(assignment_for(path, store.folder))
    hidden = {n for a in assignments if not a.show_model for n in [*a.marks, *a.withhold]}
    return hidden | ({"with_block_fixed", "remove_full_rows"} if "BlockDown" in hidden else set())
