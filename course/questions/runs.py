"""Make a position, have a child process run a student's code in it, and read what that has done."""

from __future__ import annotations

import re
from random import Random
from typing import Any, Callable, NamedTuple, Sequence

from course.assignment.cases import Case, build
from course.assignment.functions import FUNCTIONS
from course.assignment.reference import REFERENCE
from course.assignment.settings import Assignment
from course.checker.channel import checked, require_sense
from course.checker.check_function import FunctionResult, check_function
from course.checker.plain_data import SeenGame
from course.checker.private_files import Places
from course.checker.program_files import MAX_MODULES
from course.checker.remote_program import RemoteProgram
from course.hand_in.code_facts import Function
from course.hints.failure import Failure, StudentError
from course.questions.own_code import OwnCode
from course.questions.question import DEALERS, Board, Call, Line
from engine.blocks import EMPTY, cells
from engine.board import as_text, drop_distance, filled_cells, is_blocked
from engine.rules import Rules

REPEATS = 40  # with other random numbers and other next blocks, before an answer is trusted
RUN = {
    "game": object, "picture": object, "returned": str, "is_uncertain": bool,
    "functions": [(str, int)], "behind_trusted": [(str, int)], "checked_names": [str],
    "counts": [(str, int, int)], "values": [(str, int, str, str)],
}  # fmt: skip
ROWS, STACK_ROWS = 7, 3  # that a picture may have, and that the stack takes of them
MAX_CALLS = 4
FEW_NUMBERS = re.compile(r"[-\d, ()\[\]]{1,40}")


class Run(NamedTuple):
    """What a position's calls have done. The last five fields are empty unless it was traced."""

    position: Call
    edits: Sequence[Line]
    board: Board | None  # None: it cannot be drawn in a few rows, or the game is over
    place: tuple[int, ...]  # of the falling block
    returned: str  # by a teacher's new function, as text; or else ""
    checked_names: list[str]  # the checked functions that ran
    functions: list[Function]  # the student's own that ran, the outermost first
    lines: list[Line]  # of those, that ran only where a reader of the listing can follow them
    counts: dict[tuple[str, int], int]  # by file and line
    values: dict[tuple[str, int], dict[str, str]]  # after each line's last run

    def differs_from(self, other: Run) -> bool:
        """Return whether this run has another result, which can be shown."""
        if other.returned:
            return self.returned != other.returned
        return self.board not in (None, other.board)


def own_code_of(program: RemoteProgram, own_files: Places) -> OwnCode:
    """Read the files that the child has loaded. A question shows only what we read here."""
    require_sense(len(program.files) <= MAX_MODULES and all(map(own_files.has_real, program.files)))
    return OwnCode(list(dict.fromkeys([program.file, *program.files])), program.assignment)


def load(program: RemoteProgram) -> None:
    """Have the program loaded afresh. Raise Failure if it does not load."""
    if failure := program.load(program.assignment.marks):
        raise failure


def check_edited(
    program: RemoteProgram, function: str, edits: Sequence[Line]
) -> FunctionResult | None:
    """Check a function with some lines replaced. Return None if those do not compile."""
    load(program)
    return check_function(program, function) if program.request(bool, "edit", edits) else None


class Runner:
    """A program, and the ways to have it run."""

    def __init__(self, program: RemoteProgram, own_files: Places) -> None:
        load(program)
        self.program, self.code = program, own_code_of(program, own_files)
        self.assignment, self.rules = program.assignment, program.assignment.rules
        asked = self.assignment.marks
        self.written = [name for name in asked if name in program.written]
        self.passing = [n for n in self.written if check_function(program, n).status == "pass"]
        self.unwritten = set(asked) - set(self.written) - DEALERS
        self.trusted = FUNCTIONS.keys() - set(asked) | set(self.passing) | DEALERS
        self.trusted -= self.assignment.own_tasks.keys()  # a question can explain only our rules
        load(program)  # the checks have put our functions among the student's
        self.was_stopped = False  # the latest run, since it took too long

    def has_cases(self, function: str) -> bool:
        return bool(self.assignment.record(function).cases)

    def run(
        self, position: Call, edits: Sequence[Line] = (), is_traced: bool = True, chance: int = 0
    ) -> Run | None:
        """Return a run, or None if it fails, needs an unwritten function or depends on chance."""
        trusted = sorted(self.trusted - {position.function}) if is_traced else None
        try:
            answer = self.program.request({dict, str}, "run", position, edits, trusted, chance)
        except StudentError:
            answer = "failed"
        self.was_stopped = answer == "stopped"
        if isinstance(answer, str):
            return None
        run = self.read_run(position, edits, checked(answer, RUN))
        is_uncertain = answer["is_uncertain"] and position.case.name != "start"
        return None if is_uncertain or self.unwritten & set(run.checked_names) else run

    def read_run(self, position: Call, edits: Sequence[Line], answer: dict[str, Any]) -> Run:
        """Check what the child says about a run, and find its lines in our copy of the code."""
        read, code = self.program.read, self.code
        game = read.game(answer["game"])
        board = result_of(position, game, read.board(answer["picture"]), self.rules)
        has_place = board and not isinstance(game.now_block, Failure)
        place = (game.now_block.x, game.now_block.y) if has_place else ()

        counts = {(file, line): count for file, line, count in answer["counts"]}
        require_sense(all(count > 0 for count in counts.values()))
        values: dict[tuple[str, int], dict[str, str]] = {}
        for file, line, expression, value in answer["values"]:
            require_sense(FEW_NUMBERS.fullmatch(value) and re.fullmatch(r"[\w.]+", expression))
            values.setdefault((file, line), {})[expression[:80]] = value
        starts, hidden = answer["functions"], answer["behind_trusted"]
        require_sense(all(tuple(start) in code.homes for start in starts + hidden))
        functions = [code.homes[file, line] for file, line in starts]
        lines = [
            line
            for function, start in zip(functions, starts)
            for line in code.own_lines(function)
            if (function.file, line.number) in counts and start not in hidden
        ]
        returned, names = answer["returned"], answer["checked_names"]
        return Run(position, edits, board, place, returned, names, functions, lines, counts, values)

    def confirm(
        self, run: Run, observe: Callable[[Run], object], is_traced: bool = False
    ) -> Run | None:
        """Run again in a program that has just been loaded, and then with other chances.

        Return the first of those runs if `observe` sees the same in all of them.
        """
        load(self.program)
        position, letters = run.position, self.rules.letters
        first = self.run(position, run.edits)
        if not first or observe(first) != observe(run):
            return None
        for chance in range(1, REPEATS):
            case = position.case._replace(next_letter=letters[chance % len(letters)])
            again = self.run(position._replace(case=case), run.edits, is_traced, chance)
            if not again or observe(again) != observe(run):
                return None
        return first

    def passes_with(self, function: str, edits: Sequence[Line]) -> bool:
        """Return whether the checker passes a function when some of its lines are replaced."""
        result = check_edited(self.program, function, edits)
        load(self.program)
        return bool(result and result.status == "pass")


# Find the board that a picture shows.


def board_of(game: Any, case: Case) -> Board:
    """Return the picture of a game. A new block, which is far above the stack, is left out."""
    falling = tuple(cells(game.now_block))
    is_new = case.x >= 0 and all(x < 0 for x, y in falling)
    fixed = tuple(each for each in filled_cells(game.board) if each not in falling)
    return Board(fixed, () if is_new else falling, game.score)


def board_before(case: Case, rules: Rules) -> Board:
    return board_of(build(case, rules), case)


def board_after(position: Call, game: Any, picture: Any, rules: Rules) -> Board | None:
    """Return what some calls have left, if it is in or beside the rows that a picture may show."""
    case = position.case
    if position.returns_picture:
        board = Board(tuple(filled_cells(picture)), (), case.score)
    else:
        board = board_of(game, case)
    top, last = (case.x, case.x + 4) if case.x < 0 else (rules.height - ROWS, rules.height)
    fits = all(top <= x <= last and -1 <= y <= rules.width for x, y in board.fixed + board.falling)
    return board if fits else None


def usual_result(position: Call, rules: Rules) -> Board | None:
    """Return what some calls would show by the usual rules, if that can be drawn."""
    game = build(position.case, rules)
    returned = [REFERENCE[position.function](game, *each) for each in position.calls]
    return board_after(position, game, returned[-1], rules)


def result_of(position: Call, game: SeenGame, picture: Any, rules: Rules) -> Board | None:
    """Return the board that the student's code has left, if a picture can show it."""
    if position.returns_picture:
        return None if isinstance(picture, Failure) else board_after(position, game, picture, rules)
    if not position.has_board or any(isinstance(part, Failure) for part in game[:2]):
        return None
    is_plain = type(game.score) is int and abs(game.score) < 10**9 and not game.is_over
    is_square = len(game.now_block.block) == len(game.now_block.block[0]) == 4
    board = board_after(position, game, picture, rules) if is_plain and is_square else None
    if position.case.has_block and board == board_before(position.case, rules)._replace(falling=()):
        return None  # the block has gone without landing, which a picture cannot explain
    return board


# Make random positions that are small enough to draw in a few rows, and to think through.


def random_position(function: str, assignment: Assignment, rng: Random) -> Call:
    rules = assignment.rules
    if function not in FUNCTIONS:
        practice = rng.choice(assignment.own[function].practice)  # a hidden case must stay hidden
        return Call(function, on_a_low_pile(practice.case, rules, rng), [[]])
    if not FUNCTIONS[function].cases:
        return Call(function, Case("start", "steps"), [[]])
    case = Case("random", "steps", score=rng.randrange(2, 60))
    rules = rules._replace(letters=rules.letters.replace("O", "") or "O")  # its turns do not show
    is_picture = FUNCTIONS[function].returns == "picture"
    if is_picture and rng.random() < 0.5:  # the block is entering the board
        case = with_random_block(case, rules, rng)._replace(x=rng.choice([-2, -1]))
    else:
        case = near_the_floor(case, rules, rng)
    return Call(function, case, [[]] if is_picture else random_calls(function, case, rules, rng))


def on_a_low_pile(case: Case, rules: Rules, rng: Random) -> Case:
    """Return a teacher's case with a new pile, which may have holes and full rows."""
    if case.name == "values":  # it has no board
        return case
    gaps = rng.choices([0, 1, 3, 9], k=rng.randint(2, STACK_ROWS))  # for every three filled cells
    pile = ["".join(rng.choices(".#", [each, 3], k=rules.width)) for each in gaps]
    top = rules.height - (ROWS if case.has_block else STACK_ROWS + 1)
    return with_random_block(case._replace(board=pile, is_over=False), rules, rng)._replace(x=top)


def with_random_block(case: Case, rules: Rules, rng: Random) -> Case:
    """Return the case with a block above the board, between the walls."""
    while True:
        letter, next_letter = rng.choices(rules.letters, k=2)
        case = case._replace(letter=letter, next_letter=next_letter, turns=rng.randrange(4))
        case = case._replace(x=-4, y=rng.randint(-1, rules.width - 3))
        game = build(case, rules)
        if not is_blocked(game.board, game.now_block):
            return case


def near_the_floor(case: Case, rules: Rules, rng: Random) -> Case:
    """Return a case whose block is on or just above a low stack. It may be about to fill rows."""
    while True:
        heights = [rng.randint(0, STACK_ROWS) for _ in range(rules.width)]
        heights[rng.randrange(rules.width)] = 0
        stack = ["".join(".#"[h > row] for h in heights) for row in reversed(range(STACK_ROWS))]
        case = with_random_block(case._replace(board=stack), rules, rng)
        game = build(case, rules)
        block = game.now_block
        block.x += drop_distance(game.board, block)
        covered = cells(block)
        for x in sorted({x for x, y in covered}) if rng.random() < 0.4 else []:
            if x >= rules.height - STACK_ROWS:
                game.board[x] = [EMPTY if (x, y) in covered else "#" for y in range(rules.width)]
        block.x -= rng.choice([0, 0, 1, 2])
        if rules.height - ROWS <= block.x <= rules.height - 3 and not is_blocked(game.board, block):
            return case._replace(x=block.x, board=as_text(game.board[-STACK_ROWS:]))


def random_calls(function: str, case: Case, rules: Rules, rng: Random) -> list[list[int | str]]:
    """Return the arguments of a few calls.

    They end when the block lands, since the next is not shown, or turns, which is slow to work out.
    """
    arguments = [[each] for each in FUNCTIONS[function].random_arguments] or [[]]
    game, calls = build(case, rules), [rng.choice(arguments)]
    waiting = game.next_block
    for _ in range(rng.randrange(MAX_CALLS if calls[0] else MAX_CALLS - 1)):
        REFERENCE[function](game, *calls[-1])
        if game.next_block is not waiting or function == "BlockRotate" or calls[-1] == ["w"]:
            break
        calls.append(calls[-1] if rng.random() < 0.5 else rng.choice(arguments))
    return calls
