"""Record a question's run for the step view. This never runs in the Lab's own process."""

from __future__ import annotations

from common.source import FILES
from course.assignment.functions import ASKED_FOR
from course.questions.own_code import OwnCode
from course.questions.question import Question
from course.questions.runs import game_for, make_calls
from course.running.load_solution import LoadedSolution
from engine.game import Game, quick_copy
from engine.tracing.trace import Recording, record


def record_run(solution: LoadedSolution, question: Question) -> tuple[Recording, Game, int]:
    """Return the recording, the game before it, and the step at the question's line."""
    code, game = OwnCode(solution), game_for(solution, question.position)
    before, file = quick_copy(game), code.path_of(question.line)
    elsewhere = [each.node.name for each in code.homes.values() if each.file != solution.file]
    with code.edited(solution, question.edits):
        recording = record(
            lambda: solution.limits.call(make_calls, solution, question.position, game),
            [game],
            asked_for=[*ASKED_FOR, *elsewhere],  # or helpers in other files would be passed over
        )
    for edit in question.edits:
        FILES[file][edit.number - 1] = edit.code
    places = [(step.file, step.line) for step in recording.steps]
    wanted = (file, question.line.number)
    passes = [index for index, place in enumerate(places) if place == wanted] or [0]
    return recording, before, passes[-1 if question.form == "last_value" else 0]
