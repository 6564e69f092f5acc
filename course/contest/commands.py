"""The command `contest`: print the ranking, and show the race if a window can be opened."""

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
from course.contest.ranking import Contest, RankingRow, load_contest
from course.submissions.class_run import exit_status, with_progress
from course.submissions.results_folder import RUN_FILE
from engine.matches.match import Setup
from engine.problem import Problem


def contest(options: Options) -> int:
    """Run a contest. Given the results folder of an earlier one, show those results again."""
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
        new_contest = Contest(places, roster, chosen_seed, Path(options.out or folder))
        if not show_race(options, lambda window: window.open("contest").run_contest(new_contest)):
            with_progress(new_contest.run)
    for warning in new_contest.warnings:
        console.complain(warning)
    return print_table(options, new_contest.rows, new_contest.seed) if new_contest.is_done else 130


def show_race(options: Options, begin: Any) -> bool:
    """Open the window, unless --json was given. Return whether it could be opened."""
    try:
        return not options.json and run_window(options, Setup(), begin) == 0
    except Problem as problem:
        if problem.name not in ("no_display", "no_tkinter"):
            raise
        return False


def print_table(options: Options, entries: list[RankingRow], seed: int) -> int:
    console.complain(text("seed.is", seed=seed))
    names = [str(entry.person) for entry in entries]
    for entry, name in zip(entries, names):
        if options.json:
            print(json.dumps(entry.for_json()))
        else:
            rank, score, *scores = ["-" if n is None else str(n) for n in entry.numbers()]
            name = padded(name, max(map(console_width, names)))
            print(f"{rank:>3}  {name}  {score:>3}  ({' '.join(scores)})", *entry.notes.values())
    console.forget_unseen()  # without a console, the window has already shown this
    return exit_status(entries)
