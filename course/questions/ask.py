"""Choose a set of questions about a file, or check a mend. Its code runs in a child process."""

from __future__ import annotations

from functools import partial
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any, Callable, Iterator, NamedTuple, Sequence

from common.programs import project_file
from common.texts import explain, text
from course.assignment.settings import Assignment
from course.checker.child_process import (
    Attempt,
    ChildProcess,
    OurError,
    attempt_with,
    log_our_error,
    repeat_until_certain,
)
from course.checker.private_files import Places
from course.checker.remote_program import RemoteProgram, in_child
from course.hints import describe
from course.hints.failure import Failure
from course.questions.kinds import MAKERS, OLD_MAKERS
from course.questions.question import FULL_SET, Line, Question, listings_of
from course.questions.runs import Runner, check_edited, load, own_code_of, random_position
from course.submissions.python_files import digest
from course.support.jobs import Job
from course.support.source_files import read_source
from engine.problem import Problem

MAX_SET_LINES = 85  # of all the listings together, so that they fit on a page
MAX_TRIES = 2  # questions of one kind about one function that do not fit the set
Talk = Callable[[RemoteProgram, Places], Iterator[Any]]


class Subject(NamedTuple):
    """The program that questions are about."""

    path: Path
    assignment: Assignment
    student: str  # any text that tells this student from the others
    top: Path | None = None  # a folder with only this student's files, if there is one
    secret: str = ""  # the gradebook's part of the seed
    has_old_sheets: bool = False  # printed by release 1.0.0, so its choice of questions must stay


class QuestionSet(NamedTuple):
    """Some questions, and the reason if there are fewer than were asked for."""

    questions: list[Question]
    reason: str = ""
    is_our_error: bool = False


def questions_job(
    subject: Subject, seed: object, kinds: Sequence[str] = FULL_SET, function: str = ""
) -> Job[QuestionSet]:
    """Make questions of these kinds. The same code, student and seed give the same ones."""

    def talk(program: RemoteProgram, own_files: Places) -> Iterator[Any]:
        runner = Runner(program, own_files)
        rng = Random(own_seed)  # a new one for each attempt
        functions = [name for name in runner.written if function in ("", name)]
        yield from choose_questions(runner, functions, kinds, rng, subject.has_old_sheets)
        yield "few" if functions else "nothing_written", None

    try:
        own_seed = f"{subject.secret}{seed} {digest(subject.student + read_source(subject.path))}"
        *questions, (why, failure) = yield from ask_child(subject, talk)
    except Problem as problem:
        problem.facts["file"] = subject.path.name  # the reason may be printed on a sheet
        return QuestionSet([], explain(problem))
    except OurError as error:
        log_our_error(error)
        return QuestionSet([], text("question.our_error"), True)
    questions.sort(key=lambda each: each.kind == "repair")
    reason = " ".join([text(f"question.why.{why}"), *(describe.facts(failure) if failure else [])])
    return QuestionSet(questions, reason if len(questions) < len(kinds) else "")


def mend_job(subject: Subject, question: Question, mend: Line) -> Job[tuple[bool, str]]:
    """Check the broken function with one line replaced. Return whether it passes, or why not."""
    function, edits = question.position.function, [*question.edits, mend]

    def talk(program: RemoteProgram, own_files: Places) -> Iterator[Any]:
        load(program)
        code = own_code_of(program, own_files)
        if any((code.path_of(each), each.number) not in code.homes for each in edits):
            yield "outside", None
        elif result := check_edited(program, function, edits):
            yield "passes" if result.status == "pass" else "fails", result.failure
        else:
            yield "syntax", None

    try:
        why, failure = (yield from ask_child(subject, talk))[-1]
    except OurError as error:
        log_our_error(error)
        return False, text("question.our_error")
    words = [text(f"question.mend.{'fails' if why == 'stopped' else why}", name=function)]
    if failure:
        needs_picture = failure.case and failure.case.name in ("game", "board")
        case = "" if needs_picture else describe.call_description(function, failure)
        words += [case, failure.message]
    return why == "passes", " ".join(filter(None, words))


def ask_child(subject: Subject, talk: Talk) -> Job[list[Any]]:
    """Return what `talk` yields. The last item says how it ended, with a Failure or None."""

    def attempt(path: Path, top: Path | None, talk: Talk) -> Job[Attempt]:
        def talk_to(child: ChildProcess) -> Iterator[Any]:
            read_source(child.file)
            program = in_child(child, child.file, subject.assignment)
            try:
                for number, item in enumerate(talk(program, Places(child.own_files or []))):
                    child.begin(f"question {number + 2}")
                    yield item
            except Failure as failure:
                yield "not_loaded", failure

        return attempt_with(ChildProcess("ask", path, None, subject.assignment, top), talk_to)

    def control(program: RemoteProgram, own_files: Places) -> Iterator[Any]:
        position = random_position("Update", program.assignment, Random(0))
        yield Runner(program, own_files).run(position)

    found = yield from repeat_until_certain(
        partial(attempt, subject.path, subject.top, talk),
        partial(attempt, project_file("engine/classic.py"), None, control),
    )
    return [*found.result, ("stopped", None)] if found.stopped else list(found.result)


def choose_questions(
    runner: Runner, functions: list[str], kinds: Sequence[str], rng: Random, is_old: bool
) -> Iterator[Question]:
    """Yield a question of each kind, or else of another kind, spread over the functions.

    A repair is made first, so that the others can avoid showing its answer. Functions that have
    no board to show come last. A full set has a plain prediction only as the last resort.
    """
    makers = OLD_MAKERS if is_old else MAKERS
    chosen: list[Question] = []
    hopeless: set[tuple[str, str]] = set()
    for wanted in sorted(kinds, key=lambda kind: kind != "repair"):
        asked = [each.position.function for each in chosen]
        broken = [each.position.function for each in chosen if each.kind == "repair"]
        order = rng.sample(functions, len(functions))
        order.sort(key=lambda name: (not runner.has_cases(name), asked.count(name)))
        first = "surprise" if wanted == "predict" and kinds == FULL_SET and not is_old else wanted
        pairs = product(dict.fromkeys([first, *makers]), order)
        for kind, function in sorted(pairs, key=lambda pair: pair[1] in broken):
            if (kind, function) not in hopeless:
                made = islice(makers[kind](runner, function, rng), MAX_TRIES)
                taken = [] if is_old else [each.answer for each in chosen]
                new = (each for each in made if each.kind != "trace" or each.answer not in taken)
                if question := next((each for each in new if fits(each, chosen)), None):
                    chosen.append(question)
                    yield question
                    break
                hopeless.add((kind, function))


def fits(question: Question, chosen: list[Question]) -> bool:
    """Return whether a question is new, and fits on the page.

    It may show a repair's answer only if it is about the same function, which is the last resort.
    """
    function = question.position.function
    for other in chosen:
        is_same = (other.line, other.form) == (question.line, question.form)
        if is_same and (question.kind != "predict" or other.position == question.position):
            return False
        if question.gives_away(other) and function != other.position.function:
            return False
    return sum(map(len, listings_of([question, *chosen]))) <= MAX_SET_LINES
