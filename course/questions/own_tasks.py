"""Make the question about a teacher's own function: find the line that we have broken."""

from __future__ import annotations

from random import Random
from typing import Iterator

from course.checker.check_function import check_function
from course.questions.kinds import MAX_CHECKS, MAX_LISTING, mistaken_lines
from course.questions.question import Call, Question
from course.questions.runs import Runner, check_edited, load
from course.support.source_files import definitions_used


def own_repair(runner: Runner, function: str, rng: Random) -> Iterator[Question]:
    """Break a line of a function that passes, so that it fails a practice case."""
    program, code = runner.program, runner.code
    has_passed = check_function(program, function).status == "pass"
    load(program)
    used = {n for tree in code.trees.values() for n in definitions_used(tree, [function], set())}
    homes = {id(each): each for each in code.homes.values() if each.name in used}.values()
    home = next((each for each in homes if each.name == function), None)
    if not has_passed or not home or len(listing := code.listing(list(homes))) > MAX_LISTING:
        return
    lines = code.lines(home.file, home.node)[1:]
    edits = [(line, edit) for line in lines for edit in mistaken_lines(line)]
    for line, edit in rng.sample(edits, min(MAX_CHECKS, len(edits))):
        result = check_edited(program, function, [edit])
        load(program)
        if result and result.failure and result.failure.case:
            position = Call(function, result.failure.case, [])
            yield Question(
                "repair", "repair", position, line, line.code.strip(),
                edits=[edit], listing=listing, has_files=len(code.trees) > 1,
                broken=code.text_with(line, edit), task=program.assignment.purpose(function),
            )  # fmt: skip
