"""Every one-step change to a right solution that changes the game loses points."""

import ast
from random import Random

import pytest
from own_solution import RIGHT

from course.assignment.cases import random_case
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import DEFAULT
from course.checker.case_runner import CaseRunner
from course.checker.check_function import check_function
from course.checker.checks import CaseCaller
from course.checker.remote_program import load_here
from course.hints.failure import StudentError
from course.questions.kinds import mistaken_lines
from course.questions.question import Line
from engine.rules import CLASSIC

pytestmark = pytest.mark.slow


def changes_to(source):
    """Yield each changed line of a function, with the whole new file. A line may also go."""
    lines = source.split("\n")
    for function in [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]:
        for number in range(function.lineno, function.end_lineno):
            old = lines[number]
            codes = [each.code for each in mistaken_lines(Line("", number, old))]
            for new in [*codes, old[: len(old) - len(old.lstrip())] + "pass"]:
                yield (
                    function.name,
                    new.strip(),
                    "\n".join([*lines[:number], new, *lines[number + 1 :]]),
                )


@pytest.fixture(scope="module")
def other_cases():
    """Many more positions than a check has, low and high, with few and with many filled cells."""
    dice = Random(1)
    rows = ["".join(dice.choices(".#", (gaps, 3), k=9)) for gaps in (1, 3, 30) for _ in range(20)]
    rows = [row[:gap] + "." + row[gap:] for row in rows for gap in [dice.randrange(10)]]
    return {
        name: [random_case(dice, each.random_arguments, CLASSIC, rows) for _ in range(1500)]
        for name, each in FUNCTIONS.items()
        if each.cases
    }


@pytest.mark.parametrize("half", [0, 1])
def test_a_change_that_keeps_100_does_not_change_the_game(tmp_path, other_cases, half):
    unnoticed, caught = [], 0
    for name, line, source in list(changes_to(RIGHT))[half::2]:
        (tmp_path / "a.py").write_text(source)
        try:
            program = load_here(CaseRunner(tmp_path / "a.py", DEFAULT))
        except StudentError:
            continue
        functions = [name] if name in FUNCTIONS else list(FUNCTIONS)
        if any(check_function(program, each).status != "pass" for each in functions):
            caught += 1
            continue
        for function in [each for each in functions if each in other_cases]:
            for case in other_cases[function]:
                if not CaseCaller(program, function, "ours").passes(case):
                    unnoticed.append((function, line, case))
                    break
    assert (unnoticed, caught > 80) == ([], True)
