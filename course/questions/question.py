"""Define a question as plain data. It has no words yet, so it can be shown in any language."""

from __future__ import annotations

from typing import Any, NamedTuple, Sequence

from course.assignment.cases import Case
from course.assignment.functions import FUNCTIONS
from engine.blocks import Cell

KINDS = ("predict", "trace", "change", "repair")
FULL_SET = ("predict", "trace", "trace", "change", "repair")
LETTERS = "ABCD"  # of the choices
DEALERS = {name for name, function in FUNCTIONS.items() if function.returns == "block"}


class Line(NamedTuple):
    """A line of the student's program, without its comment."""

    file: str  # from the main file's folder
    number: int
    code: str


class Call(NamedTuple):
    """A game, and the calls of one function that are made in it."""

    function: str
    case: Case
    calls: Sequence[Sequence[int | str]]  # the arguments of each, after the game

    @property
    def is_new(self) -> bool:
        """Return whether a teacher has added the function. Then the case has its arguments."""
        return self.function not in FUNCTIONS

    @property
    def has_board(self) -> bool:
        return self.case.name not in ("start", "values")

    @property
    def returns_picture(self) -> bool:
        return not self.is_new and FUNCTIONS[self.function].returns == "picture"


class Board(NamedTuple):
    """All that a picture of a game shows. Two choices look alike only if they are equal."""

    fixed: tuple[Cell, ...]
    falling: tuple[Cell, ...]
    score: int


class Question(NamedTuple):
    """One question, with its answer."""

    kind: str  # one of KINDS
    form: str  # names the text that asks it
    position: Call
    line: Line  # that it is about, as the student wrote it
    answer: str  # some numbers, the letter of a choice, or the line before it was broken
    boards: Sequence[Board] = ()  # the choices; for a repair, the right and the broken result
    expression: str = ""  # whose value is asked for
    edits: Sequence[Line] = ()  # the line as it is changed or broken
    listing: Sequence[Line] = ()  # the student's lines that are needed for the answer
    trusted: Sequence[str] = ()  # checked functions that run too. They pass, so are not listed.
    has_files: bool = False  # so a line's number is not enough to name it
    broken: str = ""  # for a repair, the whole text of the file with the broken line
    task: str = ""  # of a teacher's new function, if a repair has no boards to show what is wrong

    @staticmethod
    def from_data(data: dict[str, Any]) -> Question:
        """Rebuild a question after JSON, for the step view, which gets no boards or listing."""
        function, case, calls = data["position"]
        position = Call(function, Case(*case), calls)
        edits = [Line(*each) for each in data["edits"]]
        return Question(**data)._replace(position=position, line=Line(*data["line"]), edits=edits)

    @property
    def has_choices(self) -> bool:
        return len(self.boards) == len(LETTERS)

    def shown_lines(self) -> list[Line]:
        """Return the listing as the student sees it: for a repair, with the broken line."""
        broken = {each[:2]: each for each in self.edits if self.kind == "repair"}
        return [broken.get(each[:2], each) for each in self.listing]

    def gives_away(self, other: Question) -> bool:
        """Return whether this question shows the line that is the answer to a repair."""
        return other.kind == "repair" and other.line in self.shown_lines()


def listings_of(questions: Sequence[Question]) -> dict[tuple[Line, ...], list[str]]:
    """Return the listings of a sheet, each with the numbers of the questions that it is for.

    A repair has one of its own. The other questions share one.
    """
    shared = {line for each in questions if each.kind != "repair" for line in each.listing}
    listings: dict[tuple[Line, ...], list[str]] = {}
    for number, question in enumerate(questions, start=1):
        lines = question.shown_lines() if question.kind == "repair" else sorted(shared)
        listings.setdefault(tuple(lines), []).append(str(number))
    return listings
