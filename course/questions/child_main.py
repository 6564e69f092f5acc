"""Choose a set of questions, or check a mend, inside the child process."""

from __future__ import annotations

import json
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any, Callable, Iterator, Sequence

from course.assignment.functions import FUNCTIONS
from course.checker.child_main import MAX_PROCESS_CPU_SECONDS, ChildChecker
from course.checker.child_process import child_folder
from course.checker.conditions import check_conditions
from course.checker.load_solution import LoadedSolution, load_solution
from course.hints.failure import StudentError, failure_of
from course.questions.kinds import MAKERS
from course.questions.own_code import OwnCode
from course.questions.question import KINDS, Line, Question, listings_of
from course.questions.runs import Runner

MAX_SET_LINES = 85  # of all the listings together, so that they fit on one page
MAX_TRIES = 2  # questions of one kind about one function that do not fit the set
Load = Callable[[], LoadedSolution]


def main(file: str, results_file: str, request: str) -> None:
    """Answer a request from ask.py. The last result is about "end"."""
    with open(results_file, "wb", buffering=0) as results:
        checker = ChildChecker(results, MAX_PROCESS_CPU_SECONDS)
        with check_conditions(Path(file), str(child_folder())):
            assignment, asked = checker.begin(), json.loads(request)

            def load() -> LoadedSolution:
                return load_solution(Path(file), assignment, on_statement=checker.on_statement)

            try:
                (check_mend if "edits" in asked else send_questions)(checker, load, **asked)
            except StudentError as error:
                checker.report("end", failure_of(error, file), reason="not_loaded")


def send_questions(
    checker: ChildChecker, load: Load, seed: str, kinds: list[str], function: str
) -> None:
    """Report each question as soon as it is made. An empty `function` means all of them."""
    runner = Runner(load, checker.passes, checker.after_call)
    functions = [name for name in runner.written if function in ("", name)]
    for question in choose_questions(runner, functions, kinds, Random(seed)):
        checker.report("question", question=question._asdict())
    checker.report("end", reason="few" if functions else "nothing_written")


def check_mend(checker: ChildChecker, load: Load, function: str, edits: list[Any]) -> None:
    solution, lines = load(), [Line(*each) for each in edits]
    code = OwnCode(solution)
    if any((code.path_of(each), each.number) not in code.homes for each in lines):
        checker.report("end", reason="outside")
        return
    try:
        with code.edited(solution, lines):
            failure = checker.result_of(solution, function).failure
    except SyntaxError:
        checker.report("end", reason="syntax")
    else:
        is_ours = function in checker.engine_calls
        checker.report("end", failure, reason="fails" if failure or is_ours else "passes")


def choose_questions(
    runner: Runner, functions: list[str], kinds: Sequence[str], rng: Random
) -> Iterator[Question]:
    """Yield a question of each kind, or else of another kind, spread over the functions.

    A repair is made first, so that the others can avoid showing its answer. Functions that have
    no board to show come last.
    """
    chosen: list[Question] = []
    hopeless: set[tuple[str, str]] = set()
    for wanted in sorted(kinds, key=lambda kind: kind != "repair"):
        asked = [each.position.function for each in chosen]
        broken = [each.position.function for each in chosen if each.kind == "repair"]
        order = rng.sample(functions, len(functions))
        order.sort(key=lambda name: (not FUNCTIONS[name].cases, asked.count(name)))
        pairs = product(dict.fromkeys([wanted, *KINDS]), order)
        for kind, function in sorted(pairs, key=lambda pair: pair[1] in broken):
            if (kind, function) not in hopeless:
                made = islice(MAKERS[kind](runner, function, rng), MAX_TRIES)
                if question := next((each for each in made if fits(each, chosen)), None):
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
