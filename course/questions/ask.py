"""Ask a child process for questions about a file, or to check a mend."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Sequence

from common.programs import project_file
from common.texts import explain, text
from course.assignment.settings import Assignment
from course.checker.check_file import before_their_code, results_of_child
from course.checker.child_process import Attempt, OurError, log_our_error, repeat_until_certain
from course.hints import describe
from course.hints.failure import Failure
from course.questions.question import FULL_SET, Line, Question
from course.submissions.python_files import digest
from course.support.jobs import Job
from course.support.source_files import read_source
from engine.problem import Problem


class Subject(NamedTuple):
    """The program that questions are about."""

    path: Path
    assignment: Assignment
    student: str  # any text that tells this student from the others


class QuestionSet(NamedTuple):
    """Some questions, and the reason if there are fewer than were asked for."""

    questions: list[Question]
    reason: str = ""
    is_our_error: bool = False


def questions_job(
    subject: Subject, seed: object, kinds: Sequence[str] = FULL_SET, function: str = ""
) -> Job[QuestionSet]:
    """Make questions of these kinds. The same code, student and seed give the same ones."""
    try:
        seed = f"{seed} {digest(subject.student + read_source(subject.path))}"
        results = yield from ask_child(subject, seed=seed, kinds=kinds, function=function)
    except Problem as problem:
        return QuestionSet([], explain(problem))
    except OurError as error:
        return QuestionSet([], text("question.our_error", log=log_our_error(error)), True)
    questions = [Question.from_data(each["question"]) for each in results if "question" in each]
    questions.sort(key=lambda each: each.kind == "repair")
    reason = text(f"question.why.{results[-1].get('reason', 'stopped')}")
    if results[-1]["why"]:
        reason = " ".join([reason, *describe.facts(Failure.from_data(results[-1]["why"]))])
    return QuestionSet(questions, reason if len(questions) < len(kinds) else "")


def mend_job(subject: Subject, question: Question, mend: Line) -> Job[tuple[bool, str]]:
    """Check the broken function with one line replaced. Return whether it passes, or why not."""
    function = question.position.function
    try:
        end = (yield from ask_child(subject, function=function, edits=[*question.edits, mend]))[-1]
    except OurError as error:
        return False, text("question.our_error", log=log_our_error(error))
    words = [text(f"question.mend.{end.get('reason', 'fails')}", name=function)]
    if end["why"]:
        failure = Failure.from_data(end["why"])
        words += [describe.call_description(function, failure), failure.message]
    return end.get("reason") == "passes", " ".join(filter(None, words))


def ask_child(subject: Subject, **request: object) -> Job[list[dict[str, Any]]]:
    """Return a child's results. If it hangs or dies, they end early and have no "reason"."""

    def attempt(path: Path, asked: object) -> Job[Attempt]:
        results, our_error = yield from results_of_child(
            "ask", path, subject.assignment, json.dumps(asked)
        )
        abouts = [each["about"] for each in results]
        stopped_at = "" if "end" in abouts else f"question {abouts.count('question') + 1}"
        return Attempt(results, stopped_at, our_error or before_their_code(abouts))

    control = {"seed": "", "kinds": [], "function": ""}
    results: list[dict[str, Any]] = yield from repeat_until_certain(
        partial(attempt, subject.path, request),
        partial(attempt, project_file("engine/classic.py"), control),
    )
    return results
