"""Give each piece of work to its student. Work without a certain owner waits for the teacher."""

from __future__ import annotations

from dataclasses import replace

from common.texts import text
from course.submissions.archives import Item
from course.submissions.find_work import DATE, ENDING, Submission, identify
from course.submissions.names import is_long, number_key
from course.submissions.roster import MAX_STUDENTS, Person, Roster
from course.support.read_tables import Table
from engine.problem import Problem


def find_owners(
    found: list[Submission], roster: Roster, is_open: bool, answered: dict[str, int] | None = None
) -> list[Submission]:
    """Return a Submission for each student of the roster, in order, and then those for the rest.

    If the class `is_open`, it has no list, and whoever is not known is a new student.
    `answered` has the teacher's earlier answers, by the claim's key.
    """
    by_key: dict[tuple[str, str], Submission] = {}
    for each in found:
        is_unique = bool(each.student.accounts or (each.student.has_id and each.person.name))
        claim = replace(each, items=[], is_unique=is_unique)
        by_key.setdefault((each.key, "" if is_unique else each.place), claim).items += each.items
    if len(by_key) > MAX_STUDENTS:
        raise Problem("too_many_students", most=MAX_STUDENTS)
    if not by_key:
        raise Problem("empty_class")
    claims, everybody = list(by_key.values()), Roster(roster.students)
    owners = [Submission(each, notes={"absent": text("note.absent")}) for each in roster.students]
    matches = roster.matches([each.student for each in claims])
    for claim, match in sorted(zip(claims, matches), key=lambda pair: not pair[0].person.id):
        if is_open and not match.by_id and everybody.match(claim.student).by_id:
            match = everybody.match(claim.student)  # one of the new students
        index = (answered or {}).get(claim.key, match.owner) if claim.is_unique else match.owner
        if index is not None:
            owner = owners[index]
            owner.items, claim.items = owner.items + claim.items, []
            owner.key, owner.notes = owner.key or claim.key, {}
            if is_open:  # only the files' names say who they are
                person = Person(*[old or new for old, new in zip(owner.person, claim.person)])
                owner.student = owner.student._replace(person=person)
        elif is_open and not match.by_id and (claim.person.id or len(match.possible) < 2):
            everybody.add(claim.student)
            owners.append(claim)
        else:
            possible = [owners[index] for index in match.possible]
            wait(claim, possible, has_taken_number=bool(match.by_id) and not is_open)
    return owners[: len(roster.students)] + [each for each in claims if each.items]


def wait(claim: Submission, possible: list[Submission], has_taken_number: bool) -> None:
    """Note that a piece of work has no certain owner, and whose it may be."""
    whose = ", ".join(str(each.person) for each in possible)
    claim.notes["not_on_roster"] = text("note.in_doubt" if whose else "note.stranger", who=whose)
    if has_taken_number:  # two rows must not share a number
        claim.student = claim.student._replace(person=Person("", str(claim.person)))
    for each in possible:
        if not each.items:  # a contest shows this note; a gradebook keeps its own up to date
            each.notes["absent"] = text("note.maybe_absent", who=claim.person)


def is_named_after_classmate(file_name: str, owner: Person, roster: Roster) -> bool:
    """Return whether a file, or a folder above it, is named after another student."""
    for part in file_name.split("/"):
        claim = identify(Item(ENDING.sub("", part))).student
        match, number = roster.match(claim), claim.person.id
        found = match.possible if is_long(number) else roster.named_in(claim.person.name)
        if found and owner not in [roster.students[index].person for index in found]:
            return True
        is_like_theirs = is_long(number) and len(number) == len(owner.id) and claim.person.name
        is_own = found or number_key(number) == number_key(owner.id) or DATE.fullmatch(number)
        if is_like_theirs and not is_own:
            return True
    return False


def encoding_advice(roster: list[Table], submissions: list[Submission]) -> list[str]:
    """Return a warning if work did not match, and the roster's names may have been misread."""
    unmatched = [each for each in submissions if "not_on_roster" in each.notes]
    encoding = roster[0].encoding if roster else "utf-8"
    if encoding.startswith("utf") or all(each.person.name.isascii() for each in unmatched):
        return []
    name = "GBK" if encoding == "gb18030" else "Windows-1252"
    return [text("marks.roster_encoding", encoding=name)]
