"""Measure the search for copies, on tests/fixtures/copies and seeded disguises."""

from __future__ import annotations

import ast
import re
import tokenize
from random import Random
from time import process_time
from typing import Iterator

from course.assignment.functions import FUNCTIONS
from course.assignment.settings import DEFAULT
from course.assignment.starter import MODEL
from course.checker.fingerprint import stored_name
from course.checker.statements import digests_of
from course.gradebook.copies import Author, our_answers, similar_authors
from tools.environment import ROOT

IDLE = ["pass", "unused = 0", "print('here')", "'A remark.'", "if False:\n{indent}    print(1)"]


def read_solutions(name: str) -> dict[int, str]:
    content = (ROOT / "tests" / "fixtures" / "copies" / name).read_text(encoding="utf-8")
    parts = re.split(r"(?m)^#### (\d+) .*\n", content)
    return dict(zip(map(int, parts[1::2]), parts[2::2]))


def disguised(code: str, rng: Random) -> str:
    """Rename, reorder, comment and respace some code, and add idle statements and a print."""
    nodes = list(ast.walk(ast.parse(code)))
    names = {stored_name(node) for node in nodes} | {n.arg for n in nodes if isinstance(n, ast.arg)}
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    for number, name in enumerate(sorted(names - {"", *FUNCTIONS, *keywords})):
        code = re.sub(rf"""(?<![\w."]){name}\b""", f"name_{number}", code)
    lines = whole_lines(code)
    for n in range(len(lines) - 1):
        if can_swap(lines[n], lines[n + 1]) and rng.random() < 0.5:
            lines[n : n + 2] = lines[n + 1], lines[n]
    new = []
    for line in lines:
        indent = line[: len(line) - len(line.lstrip())]
        if indent and not re.match(" *(el|except)", line) and rng.random() < 0.15:
            new.append(indent + rng.choice(IDLE).format(indent=indent))
        new.append(line.replace(", ", ",") + rng.choice(["", "", "  # my own work", "\n"]))
    code = re.sub(r"(?m)^def BlockDown.*", "\\g<0>\n    print('down')", "\n".join(new))
    first, *functions = re.split(r"(?m)^(?=def )", code + "\n")
    return first + "".join(rng.sample(functions, len(functions))).replace("    ", "\t")


def whole_lines(code: str) -> list[str]:
    """Return the lines, with those that continue a bracket or a string joined to the one before."""
    lines, whole = code.rstrip().split("\n"), []
    for token in tokenize.generate_tokens(iter(code.splitlines(keepends=True)).__next__):
        if token.type == tokenize.NEWLINE:
            whole.append(token.end[0])
    return ["\n".join(lines[start:end]).lstrip("\n") for start, end in zip([0, *whole], whole)]


def can_swap(one: str, other: str) -> bool:
    """Return whether two lines are assignments in one block that do not depend on each other."""
    first, second = (re.match(r"( +)([\w.]+) [-+]?= ", line) for line in (one, other))
    if not first or not second or first[1] != second[1]:
        return False
    return first[2] not in other and second[2] not in one


def author(name: object, code: str) -> Author:
    return Author(str(name), "", digests_of(code, DEFAULT))


def accuracy() -> dict[str, tuple[int, int]]:
    """Return how many of each kind are flagged, and of how many. A copy must name its source."""
    answers, solutions = our_answers(DEFAULT), read_solutions("independent.txt")
    ours = [author("ours", code) for code in answers.values()]
    authors = [author(number, code) for number, code in solutions.items()]

    sources = [author(number, code) for number, code in read_solutions("solutions.txt").items()]

    def is_found(source: object, code: str, classmates: list[Author] = authors) -> bool:
        found = next(similar_authors([author("copy", code), *classmates], ours))
        return str(source) in [other.name for other, _ in found]

    seeded = [(n, Random(n * 10 + seed)) for n in solutions for seed in range(3)]
    results = {
        "independent solutions": list(map(bool, similar_authors(authors, ours))),
        "seeded copies": [is_found(n, disguised(solutions[n], rng)) for n, rng in seeded],
        "free rewrites": [
            is_found(*each, sources) for each in read_solutions("free_copies.txt").items()
        ],
        "guide's copies": [
            is_found("ours", disguised(answers[MODEL], Random(n))) for n in range(10)
        ],
    }
    for size in (5, 15, 20):
        classes = [Random(seed).sample(authors, size) for seed in range(20)]
        flags = [bool(found) for each in classes for found in similar_authors(each, ours)]
        results[f"independent solutions in classes of {size}"] = flags
    return {kind: (sum(found), len(found)) for kind, found in results.items()}


def seconds_for(count: int) -> float:
    """Time a class in which each solution is shared by ten students, but by no others."""
    solutions, began = list(read_solutions("solutions.txt").values()), process_time()
    codes = [
        solutions[n // 10 % len(solutions)].replace(".board", f".b{n // 10}") for n in range(count)
    ]
    ours = [author("ours", code) for code in our_answers(DEFAULT).values()]
    list(similar_authors([author(n, code) for n, code in enumerate(codes)], ours))
    return process_time() - began


def copies() -> Iterator[str]:
    for kind, (flagged, total) in accuracy().items():
        yield f"{kind}: {flagged} of {total} are flagged"
    small, large = seconds_for(120), seconds_for(1200)
    yield f"CPU for 120: {small:.2f} s; for 1,200: {large:.2f} s; ratio {large / small:.1f}"
