"""contest: in the window if there is one, with the race; and as a table."""

from __future__ import annotations

import json
import tempfile
from pathlib import Path
from typing import Any

from cli import console
from cli.options import Options, allow_only, whole_number
from cli.window_loader import run_window
from common.line_breaks import console_width, padded
from common.texts import text
from course.contest.ranking import Contest, Entry, load_contest
from course.results.class_run import with_progress
from course.results.results_folder import RUN_FILE
from engine.matches.match import Setup
from engine.problem import Problem


def contest(options: Options) -> int:
    """Given the results of an earlier contest, show those again."""
    allow_only(options, ["seed", "out", "roster"], "contest")
    places = list(map(Path, options.words))
    if not places:
        raise Problem("needs_players")
    if len(places) == 1 and (places[0] / RUN_FILE).exists():
        allow_only(options, [], f"contest {places[0]}")
        entries, seed = load_contest(places[0])
        show_race(options, lambda window: window.open("race", places[0]))
        return print_table(options, entries, seed)
    roster = Path(options.roster) if options.roster else None
    chosen_seed = None if options.seed is None else whole_number("--seed", options.seed)
    with tempfile.TemporaryDirectory(prefix="tetris-contest-") as folder:
        held = Contest(places, roster, chosen_seed, Path(options.out or folder))
        if not show_race(options, lambda window: window.open("contest").hold(held)):
            with_progress(held.run)
    for warning in held.warnings:
        console.complain(warning)
    return print_table(options, held.rows, held.seed) if held.is_done else 130


def show_race(options: Options, begin: Any) -> bool:
    """Return whether a window was wanted and could be opened."""
    try:
        return not options.json and run_window(options, Setup(), begin) == 0
    except Problem as problem:
        if problem.name not in ("no_display", "no_tkinter"):
            raise
        return False


def print_table(options: Options, entries: list[Entry], seed: int) -> int:
    console.complain(text("seed.is", seed=seed))
    names = [str(entry.person) for entry in entries]
    for entry, name in zip(entries, names):
        if options.json:
            print(json.dumps(entry.for_json()))
        else:
            name, scores = (
                padded(name, max(map(console_width, names))),
                " ".join(map(str, entry.scores)),
            )
            print(f"{entry.rank:3}  {name}  {entry.score:3}  ({scores})", *entry.notes.values())
    console.forget_unseen()  # without a console, the window has shown it all
    return 0
