"""Find code that is like a classmate's, an earlier student's or ours. It never changes a mark.

Each row keeps the digests of its statements, so no file is read twice. An index of the rare
statements finds the few pairs that are worth comparing.
"""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from common.source import lines_of
from common.texts import text
from course.assignment.settings import Assignment
from course.assignment.starter import MODEL, starter_text, with_numbers
from course.checker.fingerprint import solution_fingerprint
from course.checker.statements import Digests, digests_of
from course.gradebook.book import Gradebook
from course.gradebook.records import MarksRow
from course.submissions.python_files import short_list
from course.submissions.results_folder import flag_copies, is_inside
from course.support.jobs import BUSY, Job
from course.support.source_files import MAX_BYTES, decode_source
from engine.problem import Problem

# The sizes count names, values and operations. A usual line has about eight.
ALIKE = 0.9  # the share of two functions that must be common to both
MOST = 0.6  # the share of two students' rare statements that such functions must hold
LITTLE, ENOUGH = 30, 100  # less than the first is never evidence, and the second always is
LIKE_OURS, LONG = 0.85, 150  # the share with one of our functions, and its size
FEW, MANY = 6, 20  # a statement is rare if at most a tenth have it, but within these limits
MAX_SHOWN = 6
ONE_FILE = "examples/one_file.py"  # it has its own helpers
READY = "course/assignment/templates/ready_functions.py"
TEACHERS = "the teacher's file"  # in place of a file's name


class Author(NamedTuple):
    """Somebody whose code is compared."""

    name: str
    file: str  # in the gradebook, or a whole path in an earlier one, or one of our answers
    digests: Digests
    fingerprint: str = ""


def our_answers(assignment: Assignment) -> dict[str, str]:
    """Return the code of the guide, our two games and the ready functions, by their files."""
    _, answers = "\n".join(lines_of(MODEL)).split("\n\n\n", 1)  # without the imports
    games = {name: "\n".join(lines_of(name)) for name in ("engine/classic.py", ONE_FILE, READY)}
    return {MODEL: with_numbers(answers, assignment), **games}


def stored_code(folder: Path, name: str) -> str:
    """Return the text of a gradebook's file, or "" if it has gone."""
    with suppress(OSError, Problem):
        if is_inside(folder, name) and (folder / name).stat().st_size <= MAX_BYTES:
            return decode_source((folder / name).read_bytes())
    return ""


def add_digests(book: Gradebook) -> Job[None]:
    """Give digests to the rows that an earlier release has marked."""
    for row in book.rows:
        if row.code and row.digests is None and (code := stored_code(book.folder, row.code)):
            row.digests = digests_of(code, book.assignment)
            yield BUSY


def earlier_year(book: Gradebook) -> Job[dict[str, Any]]:
    """Return all that a comparison needs of another gradebook, so that it may be lost later."""
    yield from add_digests(book)
    students = [[str(row.person), row.code, row.digests] for row in book.rows if row.digests]
    return {"folder": str(book.folder), "students": students}


def note_copies(book: Gradebook) -> Job[None]:
    """Renew the notes same_as, model_copy and similar_to, and each row's list for the desk."""
    yield from add_digests(book)
    ours, given = [], starter_text()
    for name, code in our_answers(book.assignment).items():
        tree = ast.parse(code if name == ONE_FILE else f"{given}\n{code}")
        fingerprint = solution_fingerprint(tree, list(book.assignment.marks), book.assignment)
        label = text("copies.guide") if name == MODEL else text("copies.ours", file=Path(name).name)
        ours.append(Author(label, name, digests_of(code, book.assignment), fingerprint))
    flag_copies(book.rows, {each.fingerprint: text("note.model_copy") for each in ours})
    authors = [Author(str(r.person), r.code, r.digests or {}, r.fingerprint) for r in book.rows]
    for name, code, digests in book.earlier.get("students", []):
        folder = Path(book.earlier["folder"])
        authors.append(Author(f"{name} ({folder.name})", str(folder / code), digests))
    teachers = digests_of(book.assignment.own_source, book.assignment)
    authors.append(Author(text("copies.teachers"), TEACHERS, teachers))
    same = defaultdict(list)
    for author in ours + authors:
        same[author.fingerprint].append(author)
    for row, author, similar in zip(book.rows, authors, similar_authors(authors, ours)):
        equal = same[row.fingerprint][: MAX_SHOWN + 1] if row.fingerprint else []
        note_row(row, [each for each in equal if each is not author], similar)
        yield BUSY


def note_row(row: MarksRow, equal: list[Author], similar: list[tuple[Author, list[str]]]) -> None:
    """Note the similar code that the other two notes do not already name."""
    similar = [pair for pair in similar if pair[0].fingerprint != (row.fingerprint or None)]
    others = [other for other, _ in similar]
    row.alike = [[each.name, each.file] for each in equal + others[:MAX_SHOWN]]
    row.notes.pop("similar_to", None)
    if similar:
        functions = ", ".join(dict.fromkeys(name for _, names in similar for name in names))
        who = short_list([each.name for each in others])
        row.notes["similar_to"] = text("note.similar_to", who=who, functions=functions)


def similar_authors(
    authors: list[Author], ours: list[Author]
) -> Iterator[list[tuple[Author, list[str]]]]:
    """Yield for each author those with similar code, the closest first, and in which functions."""
    holders, public = defaultdict(list), {digest for each in ours for digest in merged(each)}
    for number, author in enumerate(authors):
        for digest in merged(author).keys() - public:
            holders[digest].append(number)
    count = sum(bool(author.digests) for author in authors)
    most = min(MANY, max(FEW, count // 10))
    rare = {digest for digest, numbers in holders.items() if len(numbers) <= most}
    for number, author in enumerate(authors):
        shared: Counter[int] = Counter()
        for digest, size in merged(author).items():
            for other in holders[digest] if digest in rare else []:
                shared[other] += size
        close = [authors[n] for n, size in shared.most_common() if size >= LITTLE and n != number]
        found = [(other, copied_functions(author, other, rare)) for other in close]
        yield like_ours(author, ours) + [pair for pair in found if pair[1]]


def merged(author: Author) -> dict[str, int]:
    return {digest: size for each in author.digests.values() for digest, size in each.items()}


def copied_functions(one: Author, other: Author, rare: set[str]) -> list[str]:
    """Return the functions that are alike in rare ways, if together they are long enough."""
    names, evidence = [], {}
    for name, statements in one.digests.items():
        theirs = other.digests.get(name, {})
        common = statements.keys() & theirs.keys() & rare
        if common and common_share(statements, theirs) >= ALIKE:
            names.append(name)
            evidence.update({digest: statements[digest] for digest in common})
    sizes = [
        sum(n for digest, n in merged(each).items() if digest in rare) for each in (one, other)
    ]
    return names if sum(evidence.values()) >= min(ENOUGH, max(LITTLE, MOST * max(sizes))) else []


def like_ours(author: Author, ours: list[Author]) -> list[tuple[Author, list[str]]]:
    """Return the first of our answers with a long function that this author has too.

    The starter's hints lead to our short functions, so those prove nothing.
    """
    for answer in ours:
        long = {name: each for name, each in answer.digests.items() if sum(each.values()) >= LONG}
        shares = {name: common_share(long[name], author.digests.get(name, {})) for name in long}
        if names := [name for name, share in shares.items() if share >= LIKE_OURS]:
            return [(answer, names)]
    return []


def common_share(one: dict[str, int], other: dict[str, int]) -> float:
    common = sum(size for digest, size in one.items() if digest in other)
    return 2 * common / (sum(one.values()) + sum(other.values()))
