"""Make the four kinds of question. Each maker yields questions about one checked function."""

from __future__ import annotations

import re
from functools import partial
from itertools import combinations, islice
from random import Random
from typing import Callable, Iterator, Sequence, Tuple, Union

from course.assignment.functions import FUNCTIONS
from course.questions.own_code import OwnCode, statements_of
from course.questions.question import LETTERS, Board, Line, Question
from course.questions.runs import Run, Runner, board_before, random_position, usual_result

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
        question = Question("predict", "board", run.position, run.lines[0], "")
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
        yield from if_certain(runner, question, run)


def trace(runner: Runner, function: str, rng: Random, is_spread: bool = True) -> Iterator[Question]:
    """Ask how often a line runs, or for a value, where most positions have another answer."""
    runs = list(usable_runs(runner, function, rng)) if runner.has_cases(function) else []
    facts = [(run, *fact) for run in runs for fact in facts_of(runner.code, run).items()]
    answers: dict[Key, list[str]] = {}
    for _, key, answer in facts:
        answers.setdefault(key, []).append(answer)
    rare = [fact for fact in facts if answers[fact[1]].count(fact[2]) * 2 <= len(answers[fact[1]])]
    if is_spread:  # every answer gets the same chance, and those that anybody would guess get none
        by_answer = {fact[2]: fact for fact in rng.sample(rare, len(rare))}
        rare = [fact for answer, fact in by_answer.items() if answer not in GUESSES]
    for run, (line, form, expression), answer in rng.sample(rare, min(3, len(rare))):
        question = Question("trace", form, run.position, line, answer, expression=expression)
        yield from if_certain(runner, question, run)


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
            line = original_line(run, changed)
            question = Question("change", "change", run.position, line, "", edits=changed.edits)
            others = sorted(boards, key=lambda each: has_torn_block(each) != has_torn_block(board))
            question = with_choices(question, board, [run.board, *others], rng)
            yield from if_certain(runner, question, changed, run)


def ask_for_value(runner: Runner, run: Run, asked: Run) -> Iterator[Question]:
    """Ask what a teacher's new function returns. `asked` is the run, or one with a changed line."""
    if asked.returned not in GUESSES and SHORT_ANSWER.fullmatch(asked.returned):
        kind = "change" if asked.edits else "predict"
        line = original_line(run, asked) if asked.edits else run.lines[0]
        question = Question(kind, f"{kind}_value", run.position, line, asked.returned)
        yield from if_certain(runner, question._replace(edits=asked.edits), asked, run)


def repair(runner: Runner, function: str, rng: Random) -> Iterator[Question]:
    """Break a line of a function that passes, so that the checker fails it."""
    runs = usable_runs(runner, function, rng) if function in runner.passing else []
    tries = ((run, broken) for run in runs for broken in mistaken_runs(runner, run, rng))
    for run, broken in islice(tries, MAX_CHECKS):
        line, edits = original_line(run, broken), broken.edits
        task = runner.assignment.purpose(function) if run.position.is_new else ""
        boards = [] if task else [each.board for each in (run, broken) if each.board]
        is_certain = not boards or all(
            runner.confirm(each, lambda again: again.board) for each in (run, broken)
        )
        if is_certain and not runner.passes_with(function, edits):
            question = Question("repair", "repair", run.position, line, line.code.strip(), boards)
            whole = runner.code.text_with(line, edits[0])
            yield with_listing(question._replace(edits=edits, broken=whole, task=task), runner, run)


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
        if run and run.lines and len(runner.code.listing(run.functions)) <= MAX_LISTING:
            yield run


def original_line(run: Run, mistaken: Run) -> Line:
    """Return the line of a run that has been edited for a mistaken run."""
    return next(line for line in run.lines if line[:2] == mistaken.edits[0][:2])


def mistaken_runs(runner: Runner, run: Run, rng: Random) -> Iterator[Run]:
    """Yield runs with a mistake in one line, which have another result if the run shows one.

    Mistakes in the checked function come before those in its helpers, which others may share.
    """
    has_result = runner.has_cases(run.position.function)
    if has_result and not (run.board or run.returned):
        return
    edits = [each for line in run.lines for each in mistaken_lines(line)]
    edits = rng.sample(edits, min(MAX_MISTAKES, len(edits)))
    edits.sort(key=lambda each: runner.code.home_of(each) is not run.functions[0])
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


def has_torn_block(board: Board) -> bool:
    """Return whether the falling cells cannot be a block: four cells, which touch three times."""
    touches = sum(abs(x - i) + abs(y - j) == 1 for (x, y), (i, j) in combinations(board.falling, 2))
    return bool(board.falling) and (len(board.falling) != 4 or touches < 3)


def if_certain(runner: Runner, question: Question, run: Run, *also: Run) -> Iterator[Question]:
    """Yield a question if the run always gives its answer. List the code of the other runs too.

    A changed line must run, and must not need the next block, which is not shown.
    """

    def answer_in(each: Run) -> object:
        if question.kind == "trace":
            facts = facts_of(runner.code, each)
            return facts.get((question.line, question.form, question.expression))
        if question.form in ("predict_value", "change_value"):
            return each.returned
        return each.place if question.form == "place" else each.board

    uses = question.line.code.count("next_block")
    if question.answer and all(edit.code.count("next_block") <= uses for edit in run.edits):
        fresh = runner.confirm(run, answer_in, question.kind == "trace")
        if fresh and (not run.edits or question.line in fresh.lines):
            yield with_listing(question, runner, *also, fresh)


def with_listing(question: Question, runner: Runner, *runs: Run) -> Question:
    """Add all the student's code that the runs needed, and name the trusted functions."""
    trusted = runner.trusted - {question.position.function}
    listing = runner.code.listing([function for run in runs for function in run.functions])
    called = [name for run in runs for name in run.checked_names if name in trusted]
    question = question._replace(has_files=len(runner.code.trees) > 1)
    return question._replace(listing=listing, trusted=list(dict.fromkeys(called)))


def facts_of(code: OwnCode, run: Run) -> dict[Key, str]:
    """Return the counts and values of a run that a student can work out, but cannot just read.

    Nobody can know the order of a set. In a program with sets, whatever might depend on it is out.
    """
    facts, (_, case, calls) = {}, run.position
    for line in run.lines:
        home = code.home_of(line)
        statement = statements_of(home).get(line.number)
        count = run.counts[home.file, line.number]
        if not statement or count > MAX_COUNT:
            continue
        if code.has_sets and (statement.is_in_collection_loop or home is not run.functions[0]):
            continue
        if count not in (len(calls), *map(calls.count, calls)):  # the question says these
            facts[line, "tested" if statement.is_test else "count", ""] = str(count)
        for expression, value in run.values.get((home.file, line.number), {}).items():
            is_given = value in map(str, (case.x, case.y, case.score))
            if not is_given and not (code.has_sets and "," in value):
                facts[line, "value" if count == 1 else "last_value", expression] = value
    return facts


# List the ways in which a beginner gets a line wrong.


def mistaken_lines(line: Line) -> list[Line]:
    """Return the line with each mistake that fits it. Some of them may not compile.

    >>> [each.code for each in mistaken_lines(Line("a.py", 1, 'if n > 0 or f("+"):'))]
    ['if n >= 0 or f("+"):', 'if n > 1 or f("+"):', 'if n > 0 and f("+"):']
    """
    code, codes = line.code, []
    strings = [range(*found.span()) for found in STRING.finditer(code)]
    for pattern, wrong in MISTAKES:
        for found in re.finditer(pattern, code):
            if not any(found.start() in each for each in strings):
                new = found.expand(wrong) if isinstance(wrong, str) else wrong(found)
                codes.append(code[: found.start()] + new + code[found.end() :])
    return [line._replace(code=each) for each in dict.fromkeys(codes) if each != code]
