"""Run a teacher's own functions once, in a child process, and return their results as data.

The cases depend only on a function's name and on what it does, so a new comment changes no mark.
What a student lacks is not the hidden positions but their results.
"""

from __future__ import annotations

import ast
import gc
import inspect
import tempfile
import traceback
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import Any, Callable, Iterable, Iterator

import engine
from common.files import KB
from common.texts import text
from course.assignment.cases import (
    RANDOM_CASES,
    Case,
    State,
    build,
    call_text,
    call_values,
    random_case,
    random_cases,
    start_block,
    state_of,
)
from course.assignment.functions import FUNCTIONS, HELPERS, MOVE_FUNCTIONS, PLAYER_FUNCTION
from course.assignment.own_functions import (
    MAX_RESULT,
    OwnCase,
    OwnFunction,
    defined_names,
    marks_in,
    next_place,
    packed,
    result_text,
    unpacked,
)
from course.assignment.reference import REFERENCE, fresh_classic, named_cases, rows_filled
from course.assignment.settings import DEFAULT
from course.assignment.starter import name_of, starter_text
from course.checker.channel import Channel
from course.checker.child_kinds import Order
from course.checker.child_process import ChildProcess, attempt_with
from course.checker.mark import group_of
from course.support.jobs import finish
from engine import blocks, board, classic
from engine.blocks import SHAPES
from engine.problem import Problem
from engine.rules import Rules
from engine.tracing.type_checks import is_block, is_board

FILE = "teachers_file.py"
PILES = {"low_pile": 30.0, "middle_pile": 40.0, "high_pile": 30.0}  # groups, with their shares
RARE_CASES, RULE_CASES = 10, 30
SEARCHED = 1500  # further positions, in which to look for rare results
MAX_ON_POSITIONS, MAX_ALONE = 16, 200  # entries of CASES
NOTHING = {"None", "0", "False", "[]"}  # results that take no work
MAX_PACKED = 100 * KB  # so that a starter has room for them


@lru_cache(maxsize=4)
def results_of(source: str, asked: tuple[str, ...], rules: Rules) -> dict[str, OwnFunction]:
    """Return the asked functions that a file defines or changes, or raise a Problem."""
    gc.collect()  # a Tk variable that the thread below freed would wait for this one for ever
    with tempfile.TemporaryDirectory(prefix="tetris-own-") as folder:
        (path := Path(folder, FILE)).touch()  # the code goes through the pipe, and not to the disk
        child = ChildProcess("teacher", path, top=Path(folder))
        request = [source, asked, rules[:5]]
        attempt = finish(attempt_with(child, lambda _: map(child.ask, [request])))
    if attempt.stopped:
        raise Problem("own_stopped")
    if isinstance(answer := attempt.result[0], list):
        raise Problem(answer[0], **answer[1])
    return unpacked(answer)


# In the child.


def main(order: Order, parent: Channel) -> None:
    source, asked, rules = parent.receive()
    try:
        parent.send(packed(TeachersFile(source, Rules(*rules), parent).results(asked)))
    except Problem as problem:
        parent.send([problem.name, problem.facts])


def error_in(call: str, error: BaseException) -> Problem:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == FILE]
    line = lines[-1] if lines else getattr(error, "lineno", 0)
    message = traceback.format_exception_only(type(error), error)[-1].strip()[:300]
    return Problem("own_error", call=call, line=line, error=message)


class TeachersFile:
    """A teacher's file that has been run, and the ways to choose cases for its functions."""

    def __init__(self, source: str, rules: Rules, parent: Channel) -> None:
        self.source, self.rules, self.parent = source, rules, parent
        self.ours = vars(fresh_classic())  # its GetPlayerInput will call the changed functions
        for module in (engine, classic):
            vars(module)["GetPlayerInput"] = self.ours["GetPlayerInput"]
        given = {**vars(blocks), **vars(board), **self.ours}
        self.names = {name: given[name] for name in [*FUNCTIONS, *HELPERS, "EMPTY", "BlockType"]}
        self.changed: dict[str, Any] = {}  # the moves that have another rule
        self.names["__name__"] = __name__
        try:
            exec(compile(source, FILE, "exec", dont_inherit=True), self.names)
        except BaseException as error:
            raise error_in(text("own.loading"), error) from None

    def results(self, asked: list[str]) -> dict[str, OwnFunction]:
        own = [name for name in asked if name in defined_names(self.source)]
        self.changed = {name: self.names.get(name) for name in own if name in MOVE_FUNCTIONS}
        self.ours.update(self.changed)
        found = {name: self.function(name) for name in own}
        if self.changed and "GetPlayerInput" in asked and "GetPlayerInput" not in own:
            self.names["GetPlayerInput"] = self.ours["GetPlayerInput"]
            found["GetPlayerInput"] = self.one_of_seven("GetPlayerInput", "", [])
        if len(packed(found)) > MAX_PACKED:
            raise Problem("own_too_large")
        return found

    def function(self, name: str) -> OwnFunction:
        starter = ast.parse(starter_text(DEFAULT._replace(marks={"Update": 1})))
        taken = {*map(name_of, starter.body), PLAYER_FUNCTION, "Random", "tk", "dataclass"}
        is_fixed = not FUNCTIONS[name].cases if name in FUNCTIONS else name in taken
        if is_fixed or not callable(function := self.names.get(name)):
            raise Problem("own_name", function=name)
        if not (task := inspect.getdoc(function)):
            raise Problem("own_no_task", function=name)
        parameters = list(inspect.signature(function).parameters)
        if name in FUNCTIONS:
            return self.one_of_seven(name, task, self.entries(name, len(parameters) - 1, 0))
        if parameters[:1] in (["game"], ["board"]):
            entries = self.entries(name, len(parameters) - 1, 1 if parameters[1:] else 0) or [[]]
            shares = PILES
            practice = self.on_positions(name, parameters[0], entries, name)
            hidden = self.on_positions(name, parameters[0], entries, f"{name} hidden")
        else:
            entries = self.entries(name, len(parameters), 4, MAX_ALONE)
            shares, practice, hidden = self.on_values(name, entries)
        if not (rare := unusual(practice)):
            raise Problem("own_constant", function=name)
        # A fixed answer must fail the first case, so that it earns nothing.
        practice = rare + [each for each in practice if each not in rare]
        if all(each.after["result"] == "None" for each in practice + hidden):
            for each in practice + hidden:
                del each.after["result"]  # as with the seven, a student may return anything
                (each.usual or {}).pop("result", None)
        return OwnFunction(", ".join(parameters), task, shares, practice, hidden)

    def entries(
        self, name: str, count: int, least: int, most: int = MAX_ON_POSITIONS
    ) -> list[list[str]]:
        """Return a function's different entries of CASES, each with `count` values as text."""
        try:
            typed = islice(self.names.get("CASES", {}).get(name, []), most + 1)
            rows = [each if isinstance(each, tuple) else (each,) for each in typed]
            found = list(dict.fromkeys(tuple(map(repr, row)) for row in rows))
            is_plain = all(ast.literal_eval(repr(row)) == row and len(row) == count for row in rows)
            if is_plain and least <= len(found) and len(rows) <= most:
                return list(map(list, found))
        except (TypeError, ValueError, AttributeError, SyntaxError):
            pass
        raise Problem("own_cases", function=name, count=count, least=least, most=most)

    def one_of_seven(self, name: str, task: str, entries: list[list[str]]) -> OwnFunction:
        """Keep our cases and groups. Half of a changed function's points are for the change."""
        record = FUNCTIONS[name]
        arguments = [*record.random_arguments, *entries]

        def drawn(seed: str, count: int) -> Iterator[Case]:
            return random_cases(seed, arguments, self.rules, count)

        def in_our_groups(cases: Iterable[Case]) -> list[OwnCase]:
            return [self.own_case(name, group_of(name, case), case) for case in cases]

        def is_changed(own: OwnCase) -> bool:
            return (own.usual or own.after) != self.outcome(name, REFERENCE[name], own.case)

        def changes(cases: Iterable[Case], seed: str) -> list[OwnCase]:
            tried = (self.own_case(name, "rule", case) for case in [*cases, *drawn(seed, SEARCHED)])
            return list(islice(filter(is_changed, tried), RULE_CASES))

        named = list(named_cases(name, self.rules))
        practice = in_our_groups([*named, *drawn(name, RANDOM_CASES)])
        hidden = in_our_groups(drawn(f"{name} hidden", RANDOM_CASES))
        shares = {group: each.share for group, each in record.groups.items()}
        if task:
            named = [case for case in named if not case.is_over]
            if not (new := changes(named, f"{name} rule")):
                raise Problem("own_unchanged", function=name)
            varied = [case._replace(score=case.score + 17) for case in named]
            hidden += changes([], f"{name} hidden rule") or changes(varied, name)
            practice = new + practice  # so the usual answer fails the first case, and earns nothing
            shares = {"rule": 50, **{group: share / 2 for group, share in shares.items()}}
        return OwnFunction(record.parameters, task, shares, practice, hidden)

    def on_positions(
        self, name: str, first: str, entries: list[list[str]], seed: str
    ) -> list[OwnCase]:
        """Call a function on piles of each height. Where most results are alike, look further."""

        def tried(case: Case, entry: list[str], has_full_rows: bool) -> OwnCase:
            if has_full_rows:  # those that the block would fill
                rows = list(case.board)
                for x in rows_filled(case, self.rules):
                    rows[x] = rows[x].replace(".", "#")
                case = case._replace(board=rows, x=-4)  # the block is out of the way
            return self.own_case(
                name, self.pile_of(case), case._replace(name=first, argument=entry)
            )

        positions, top = random_piles(seed, self.rules), self.rules.height
        piles = [next(positions)._replace(board=[])]
        for height in [1, 2, 3, *range(1, top + 1), top - 1, top]:  # more of the low and the high
            piles.append(next(each for each in positions if height_of(each) == height))
        piles += towers(seed, self.rules)
        found = []
        for entry in entries:
            cases = [tried(each, entry, has_full_rows=first == "board") for each in piles]
            for own in cases[1:4] if first == "game" else []:
                over = tried(own.case._replace(is_over=True), entry, False)
                if over.after != own.after:  # only then does the task say what to do after the end
                    cases.append(over)
            common = commonest(cases)
            for has_full_rows in (False, True):
                if has_full_rows and first == "game" and unusual(cases):
                    break  # a game has no full rows between two moves, so they are the last resort
                spare = islice(positions, SEARCHED // len(entries))
                more = (tried(each, entry, has_full_rows) for each in spare)
                rare = (each for each in more if each.after != common)
                cases += islice(rare, max(0, RARE_CASES - len(unusual(cases))))
            found += cases
        return sorted(found, key=lambda each: height_of(each.case))

    def pile_of(self, case: Case) -> str:
        height = height_of(case)
        return list(PILES)[(height > 3) + (height >= self.rules.height - 1)]

    def on_values(
        self, name: str, entries: list[list[str]]
    ) -> tuple[dict[str, float], list[OwnCase], list[OwnCase]]:
        """Deal the teacher's cases out, so that both halves have each kind of result."""
        found = [self.own_case(name, "", Case("values", "", argument=each)) for each in entries]
        results = [each.after for each in found]
        found.sort(key=lambda each: results.index(each.after))
        count = 4 if len(found) >= 16 else 2
        found = [each._replace(group=f"set{n // 2 % count + 1}") for n, each in enumerate(found)]
        practice, hidden = found[::2], found[1::2]
        if not unusual(practice):  # only the last case has another result
            practice[-1], hidden[-1] = hidden[-1], practice[-1]
        return {f"set{n + 1}": 100 / count for n in range(count)}, practice, hidden

    def own_case(self, name: str, group: str, case: Case) -> OwnCase:
        self.parent.send(0)  # a sign of life
        case = case._replace(hint="steps")  # our hints are about our rules
        after = self.outcome(name, self.names[name], case)
        if after != self.outcome(name, self.names[name], case, chance=1):
            raise Problem("own_chance", call=call_text(name, case))
        usual = self.with_usual_moves(name, case)
        return OwnCase(group, case, after, None if usual == after else usual)

    def with_usual_moves(self, name: str, case: Case) -> State | None:
        """Return a function's outcome if the changed moves that it calls are our usual ones."""
        usual = {move: REFERENCE[move] for move in self.changed if move != name}
        if not usual:
            return None
        self.names.update(usual)
        self.ours.update(usual)
        try:
            return self.outcome(name, self.names[name], case)
        except Problem:  # it relies on the change
            return None
        finally:
            self.names.update(self.changed)
            self.ours.update(self.changed)

    def outcome(
        self, name: str, function: Callable[..., Any], case: Case, chance: int = 0
    ) -> State:
        """Return the parts of the state after a call that a student's function must match."""
        game = build(case, self.rules)
        game.random = Random(f"{case}{chance}")
        before, waiting, unused = state_of(game), game.next_block, game.random.getstate()
        place = next_place(game)
        try:
            returned = function(*call_values(case, game))
        except BaseException as error:
            raise error_in(call_text(name, case), error) from None
        try:
            if name == "Update":
                if state_of(game) != before:
                    raise TypeError
                game.board = returned
            has_blocks = is_block(game.now_block) and is_block(game.next_block)
            result: State = {} if name in FUNCTIONS else {"result": result_text(returned)}
            is_short = len(result.get("result", "")) <= MAX_RESULT
            if not (is_board(game.board, self.rules) and has_blocks and is_short):
                raise TypeError
        except (TypeError, ValueError, AttributeError, RecursionError):
            raise Problem("own_result", call=call_text(name, case), most=MAX_RESULT) from None
        after: State = state_of(game)
        if case.name == "values":
            after = {}
        elif case.name == "board":
            after = {"board": after["board"]}
        elif name == "Update":
            after = {"board": after["board"]}
            result["marks"] = marks_in(game.board, set(chain(*game.board)) - {*" #", *SHAPES})
        elif game.is_over and not case.is_over:  # the blocks no longer matter
            after = {part: after[part] for part in ("board", "score", "lines", "is_over")}
        elif game.next_block is not waiting and game.random.getstate() != unused:
            del after["next_block"]
        elif name not in FUNCTIONS:
            after, before = {**after, **next_place(game)}, {**before, **place}
        return {**{p: None if after[p] == before[p] else after[p] for p in after}, **result}


def height_of(case: Case) -> int:
    filled = [x for x, row in enumerate(case.board) if row.strip(".")]
    return len(case.board) - filled[0] if filled else 0


def random_piles(seed: str, rules: Rules) -> Iterator[Case]:
    """Yield loose and dense piles without end. As in a real game, no row floats in the air."""
    rng = Random(seed)
    while True:
        rows, most_gaps = [], rng.choice([2, rules.width // 2, rules.width - 1])
        for _ in range(rules.height):
            gaps = rng.sample(range(rules.width), rng.randint(1, most_gaps))
            rows.append(
                "".join("." if y in gaps else rng.choice("#JS") for y in range(rules.width))
            )
        case = random_case(rng, [], rules, rows)
        if height_of(case) == sum(bool(row.strip(".")) for row in case.board):
            yield case


def towers(seed: str, rules: Rules) -> Iterator[Case]:
    """Yield piles that have only the first or the last column, which a loop may leave out."""
    rng, rest = Random(seed), "." * (rules.width - 1)
    for row in ("#" + rest, rest + "#"):
        for height in (rng.randint(1, 3), rng.randint(4, rules.height - 2), rules.height):
            letter, next_letter = rng.choices(rules.letters, k=2)
            y, board = start_block(letter, rules).y, [row] * height
            yield Case("random", "steps", letter, -3, y, board=board, next_letter=next_letter)


def commonest(cases: list[OwnCase]) -> State:
    results = [each.after for each in cases]
    return max(results, key=results.count)


def unusual(cases: list[OwnCase]) -> list[OwnCase]:
    """Return the cases without the commonest result. Those that do something come first."""
    common = commonest(cases)
    rare = [each for each in cases if each.after != common]
    return sorted(rare, key=lambda each: set(map(str, each.after.values())) <= NOTHING)
