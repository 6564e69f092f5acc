"""The command `lab mark`, which marks a whole class."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from cli import console
from cli.options import Options, allow_only
from course.assignment.commands import teachers_assignment
from course.gradebook.mark_class import Marking
from course.results.class_run import exit_status, with_progress
from engine.problem import Problem


def mark(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["assignment", "roster", "out"], "lab mark")
    if not options.out:
        raise Problem("needs_out")
    roster = Path(options.roster) if options.roster else None
    marking = Marking(paths[0], roster, teachers_assignment(options), Path(options.out))
    with_progress(marking.run)
    for row in marking.rows if options.json else []:
        print(json.dumps(row.for_json()))
    for warning in marking.warnings:
        console.complain(warning)
    print(marking.summary_line(), file=sys.stderr if options.json else sys.stdout)
    return exit_status(marking.rows)
