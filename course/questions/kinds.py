"""Make the four kinds of question. Each maker yields questions about one checked function."""

from __future__ import annotations

import re
from functools import partial
from itertools import islice
from operator import attrgetter
from random import Random
from typing import Callable, Iterator, Sequence, Tuple, Union

from course.assignment.functions import FUNCTIONS
from course.questions.own_code import statements_of
from course.questions.positions import board_before, has_torn_block, random_position, usual_result
from course.questions.question import LETTERS, Board, Line, Question
from course.questions.runs import Run, Runner

POSITIONS = 12  # that are tried for one question
MAX_MISTAKES, MAX_CHECKS = 40, 4  # that are run in one position, and given to the checker
MAX_COUNT = 16  # runs of one line that a student can follow in a minute
MAX_LISTING = 50  # lines
GUESSES = ("0", "1", "2")
SHORT_ANSWER = re.compile(r"-?\d{1,9}|\[-?\d{1,3}(, -?\d{1,3}){0,15}\]")  # to work out, and to type
Maker = Callable[[Runner, str, Random], Iterator[Question]]
Key = Tuple[Line, str, str]  # what a trace question asks: the line, the form and the expression

STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
Replacement = Union[str, Callable[["re.Match[str]"], str]]
MISTAKES: list[tuple[str, Replacement]] = [
    # Off by one.
    (r"([<>])=", r"\1"),
    (r"(?<![-<>])([<>])(?![<>=])", r"\1="),
    (r"(?<![\w.])\d+(?![\w.])", lambda found: str(int(found[0]) + 1)),
    (r"(?<![\w.])[1-9]\d*(?![\w.])", lambda found: str(int(found[0]) - 1)),
    (r"(?<=[\w)\]]) *[-+] *\d+\b", ""),
    # The opposite test.
    (r"==", "!="), (r"!=", "=="), (r"\bnot +", ""), (r"(?<!not )\bin\b", "not in"),
    (r"\band\b", "or"), (r"\bor\b", "and"), (r"\bTrue\b", "False"), (r"\bFalse\b", "True"),
    (r"\bany\(", "all("), (r"\ball\(", "any("), (r"\bmin\(", "max("), (r"\bmax\(", "min("),
    # The wrong sign.
    (r"\+", "-"), (r"(?<=[\w)\]])( *)-", r"\1+"), (r"(?<=[(,=\[])( *)-(?=\d)", r"\1"),
    (r"[-+]=", "="), (r"(?<=[\w)\]])( *)\*(?!\*)", r"\1+"),
    # Rows and columns mixed up.
    (r"\.x\b", ".y"), (r"\.y\b", ".x"), (r"\.x( *= *[\w.]+)\.x\b", r".y\1.y"),
    (r"\.y( *= *[\w.]+)\.y\b", r".x\1.x"), (r"\bx(, *)y\b", r"y\1x"),
    (r"(\[[^][]+\])(\[[^][]+\])", r"\2\1"),
    # A turn the other way, or a mirror image.
    (r"\[(\w+)\]\[3 - (\w+)\]", r"[3 - \1][\2]"), (r"\b3 - (?=[a-z])", ""),
    # No copy, or the wrong block.
    (r"\b(?:copy\.deepcopy|deepcopy|copy_block|copy_grid|list)\(([\w.]+)\)", r"\1"),
    (r"\[:\]|\[::-1\]|\.copy\(\)", ""),
    (r"\bnow_block\b", "next_block"), (r"\bnext_block\b", "now_block"),
    # A line that does nothing.
    (r"^(\s*\w+[.\[][^=]*[^-+*/<>=!])=(?!=)", r"\1=="),
    (r"^(\s*)game\.(?=\w+ *=[^=])", r"\1"),
    (r"^(\s*\w+)\(game\)$", r"\1"),
]  # fmt: skip


def surprise(runner: Runner, function: str, rng: Random) -> Iterator[Question]:
    """Ask for a prediction that the rules of Tetris would get wrong."""
    if function in FUNCTIONS and function not in runner.passing:
        yield from predict(runner, function, rng, must_surprise=True)


def predict(
    runner: Runner, function: str, rng: Random, must_surprise: bool = False
) -> Iterator[Question]:
    """Ask for the score, the block's place or the board after some calls."""
    for run in usable_runs(runner, function, rng):
        if run.returned:
            yield from ask_for_value(runner, run, run)
            continue
        usual = usual_result(run.position, runner.rules) if must_surprise and run.board else None
        if not run.board or (must_surprise and usual in (None, run.board)):
            continue
        _, case, calls = run.position
        question = Question("predict", "board", run.position, lines_run(runner, run)[0], "")
        distance = abs(run.place[0] - case.x) + abs(run.place[1] - case.y)
        has_landed = run.board.fixed != board_before(case, runner.rules).fixed
        needs_choices = run.position.returns_picture or has_landed or not (distance or calls[0])
        if run.board.score != case.score and not (usual and usual.score == run.board.score):
            question = question._replace(form="score", answer=str(run.board.score))
        elif needs_choices or (usual and ["w"] in calls):
            wrong = [each.board for each in mistaken_runs(runner, run, rng) if each.board]
            wrong.sort(key=has_torn_block)  # anybody can rule those out
            question = with_choices(question, run.board, [usual, *wrong], rng)
        elif usual or distance not in (0, len(calls)):  # or it could be guessed without a look
            question = question._replace(form="place", answer="{}, {}".format(*run.place))
        observe = attrgetter("place" if question.form == "place" else "board")
        if question.answer and (fresh := runner.confirm(run, observe)):
            yield with_listing(question, runner, [fresh])


def trace(runner: Runner, function: str, rng: Random, is_spread: bool = True) -> Iterator[Question]:
    """Ask how often a line runs, or for a value, where most positions have another answer."""
    runs = list(usable_runs(runner, function, rng)) if runner.has_cases(function) else []
    facts = [(run, *fact) for run in runs for fact in facts_of(runner, run).items()]
    answers: dict[Key, list[str]] = {}
    for _, key, answer in facts:
        answers.setdefault(key, []).append(answer)
    rare = [fact for fact in facts if answers[fact[1]].count(fact[2]) * 2 <= len(answers[fact[1]])]
    if is_spread:  # every answer gets the same chance, and those that anybody would guess get none
        by_answer = {fact[2]: fact for fact in rng.sample(rare, len(rare))}
        rare = [fact for answer, fact in by_answer.items() if answer not in GUESSES]
    for run, key, answer in rng.sample(rare, min(3, len(rare))):
        line, form, expression = key
        if fresh := runner.confirm(run, partial(fact_of, runner, key), is_traced=True):
            question = Question("trace", form, run.position, line, answer, expression=expression)
            yield with_listing(question, runner, [fresh])


def change(runner: Runner, function: str, rng: Random) -> Iterator[Question]:
    """Ask which board, or which value, would result if one line were changed."""
    for run in usable_runs(runner, function, rng) if runner.has_cases(function) else []:
        mistaken = list(mistaken_runs(runner, run, rng))
        if run.returned:
            for changed in mistaken:
                yield from ask_for_value(runner, run, changed)
            continue
        boards = [each.board for each in mistaken if each.board]
        for board in rng.sample(list(dict.fromkeys(boards)), min(2, len(set(boards)))):
            changed = mistaken[boards.index(board)]
            line = original_line(runner, run, changed.edits[0])
            question = Question("change", "change", run.position, line, "", edits=changed.edits)
            others = sorted(boards, key=lambda each: has_torn_block(each) != has_torn_block(board))
            question = with_choices(question, board, [run.board, *others], rng)
            if question.answer and (fresh := confirm_change(runner, changed, line, "board")):
                yield with_listing(question, runner, [run, fresh])


def confirm_change(runner: Runner, changed: Run, line: Line, part: str) -> Run | None:
    """Confirm a part of a changed run. The changed line must run, and use only what is shown."""
    if changed.edits[0].code.count("next_block") > line.code.count("next_block"):
        return None
    fresh = runner.confirm(changed, attrgetter(part))
    return fresh if fresh and line in lines_run(runner, fresh) else None


def ask_for_value(runner: Runner, run: Run, asked: Run) -> Iterator[Question]:
    """Ask what a teacher's new function returns. `asked` is the run, or one with a changed line."""
    if asked.returned in GUESSES or not SHORT_ANSWER.fullmatch(asked.returned):
        return
    if asked.edits:
        kind, line = "change", original_line(runner, run, asked.edits[0])
        fresh = confirm_change(runner, asked, line, "returned")
    else:
        kind, line = "predict", lines_run(runner, run)[0]
        fresh = runner.confirm(run, attrgetter("returned"))
    if fresh:
        question = Question(kind, f"{kind}_value", run.position, line, asked.returned)
        yield with_listing(question._replace(edits=asked.edits), runner, [run, fresh])


def repair(runner: Runner, function: str, rng: Random) -> Iterator[Question]:
    """Break a line of a function that passes, so that the checker fails it."""
    runs = usable_runs(runner, function, rng) if function in runner.passing else []
    tries = ((run, broken) for run in runs for broken in mistaken_runs(runner, run, rng))
    for run, broken in islice(tries, MAX_CHECKS):
        line, boards = original_line(runner, run, broken.edits[0]), [run.board, broken.board]
        question = Question("repair", "repair", run.position, line, line.code.strip())
        if run.position.is_new:
            boards, question = [], question._replace(task=runner.assignment.purpose(function))
        question = question._replace(edits=broken.edits, boards=list(filter(None, boards)))
        is_certain = not question.boards or all(
            runner.confirm(each, lambda again: again.board) for each in (run, broken)
        )
        if is_certain and not runner.passes_with(function, broken.edits):
            whole = runner.code.text_with(line, broken.edits[0])
            yield with_listing(question._replace(broken=whole), runner, [run])


# If a kind cannot be made, the others are tried in this order.
MAKERS: dict[str, Maker] = {
    "surprise": surprise,
    "change": change,
    "trace": trace,
    "predict": predict,
    "repair": repair,
}
OLD_MAKERS: dict[str, Maker] = {
    "predict": predict,
    "trace": partial(trace, is_spread=False),
    "change": change,
    "repair": repair,
}


def usable_runs(runner: Runner, function: str, rng: Random) -> Iterator[Run]:
    """Yield runs of the student's own lines in random positions. Give up if one does not end."""
    for _ in range(POSITIONS if runner.has_cases(function) else 1):
        run = runner.run(random_position(function, runner.assignment, rng))
        if runner.was_stopped:
            return
        if run and lines_run(runner, run):
            is_short = len(runner.code.listing(run.trace.functions)) <= MAX_LISTING
            if is_short:
                yield run


def lines_run(runner: Runner, run: Run) -> list[Line]:
    """Return the student's own lines that ran, those of the outermost function first."""
    return [
        line
        for function in run.trace.open_functions()
        for line in runner.code.lines(function.file, function.node)
        if run.trace.counts[function.file, line.number] and line.number > function.node.lineno
        if not runner.code.is_given(function, line)
    ]


def original_line(runner: Runner, run: Run, edit: Line) -> Line:
    return next(line for line in lines_run(runner, run) if line[:2] == edit[:2])


def mistaken_runs(runner: Runner, run: Run, rng: Random) -> Iterator[Run]:
    """Yield runs with a mistake in one line, which have another result if the run shows one.

    Mistakes in the checked function come before those in its helpers, which others may share.
    """
    has_result = runner.has_cases(run.position.function)
    if has_result and not (run.board or run.returned):
        return
    edits = [each for line in lines_run(runner, run) for each in mistaken_lines(line)]
    edits = rng.sample(edits, min(MAX_MISTAKES, len(edits)))
    edits.sort(key=lambda each: runner.code.home_of(each) is not run.trace.functions[0])
    for edit in edits:
        mistaken = runner.run(run.position, [edit], is_traced=False)
        if mistaken and (not has_result or mistaken.differs_from(run)):
            yield mistaken


def with_choices(
    question: Question, right: Board, wrong: Sequence[Board | None], rng: Random
) -> Question:
    """Add the right board and the first few wrong ones. If there are too few, leave no answer."""
    boards = [each for each in dict.fromkeys([right, *wrong]) if each][: len(LETTERS)]
    if len(boards) < len(LETTERS):
        return question
    rng.shuffle(boards)
    return question._replace(boards=boards, answer=LETTERS[boards.index(right)])


def with_listing(question: Question, runner: Runner, runs: list[Run]) -> Question:
    """Add all the student's code that the runs needed, and name the trusted functions."""
    traces, trusted = [run.trace for run in runs], runner.trusted - {question.position.function}
    listing = runner.code.listing([function for each in traces for function in each.functions])
    called = [name for each in traces for name in each.checked_names if name in trusted]
    question = question._replace(has_files=len(runner.code.trees) > 1)
    return question._replace(listing=listing, trusted=list(dict.fromkeys(called)))


def facts_of(runner: Runner, run: Run) -> dict[Key, str]:
    """Return the counts and values of a run that a student can work out, but cannot just read.

    Nobody can know the order of a set. In a program with sets, whatever might depend on it is out.
    """
    facts, code, (_, case, calls) = {}, runner.code, run.position
    for line in lines_run(runner, run):
        home = code.home_of(line)
        statement = statements_of(home).get(line.number)
        count = run.trace.counts[home.file, line.number]
        if not statement or count > MAX_COUNT:
            continue
        if code.has_sets and (
            statement.is_in_collection_loop or home is not run.trace.functions[0]
        ):
            continue
        if count not in (len(calls), *map(calls.count, calls)):  # the question says these
            facts[line, "tested" if statement.is_test else "count", ""] = str(count)
        for expression, value in run.trace.values.get((home.file, line.number), {}).items():
            is_given = value in map(str, (case.x, case.y, case.score))
            if not is_given and not (code.has_sets and "," in value):
                facts[line, "value" if count == 1 else "last_value", expression] = value
    return facts


def fact_of(runner: Runner, key: Key, run: Run) -> str | None:
    return facts_of(runner, run).get(key)


# List the ways in which a beginner gets a line wrong.


def mistaken_lines(line: Line) -> list[Line]:
    """Return the line with each mistake that fits it. Some of them may not compile.

    >>> [each.code for each in mistaken_lines(Line("a.py", 1, 'if n > 0 or f("+"):'))]
    ['if n >= 0 or f("+"):', 'if n > 1 or f("+"):', 'if n > 0 and f("+"):']
    """
    code, codes = line.code, []
    strings = [range(*found.span()) for found in STRING.finditer(code)]
    for pattern, replacement in MISTAKES:
        for found in re.finditer(pattern, code):
            if not any(found.start() in each for each in strings):
                new = (
                    found.expand(replacement)
                    if isinstance(replacement, str)
                    else replacement(found)
                )
                codes.append(code[: found.start()] + new + code[found.end() :])
    return [line._replace(code=each) for each in dict.fromkeys(codes) if each != code]
