"""Read and write the small file that makes a folder a project.

It says which file is the main one, so that neither the Lab nor marking has to guess. The copy in a
student's zip also says whose work it is. A student can write anything there, so every field is
checked.
"""

from __future__ import annotations

import json
from typing import NamedTuple

from common.files import MB, decode, parse_json
from course.submissions.roster import Person
from course.support import PROJECT_FILE as PROJECT_FILE
from engine.problem import Problem

VERSION, MAX_BYTES = 1, 1 * MB
OUR_ZIP = b"Classroom Tetris: hand-in 1"  # the comment of a zip that the Lab has made


class Project(NamedTuple):
    """What a project file says. Each name is relative to the project's folder, and has "/"."""

    main: str
    left_out: tuple[str, ...] = ()  # the files that the student has unticked
    added: tuple[str, ...] = ()  # files chosen by hand; one that lies elsewhere has its whole path
    open_files: tuple[str, ...] = ()
    report: str = ""  # the one that the student has chosen
    has_exe: bool = False  # the exe is ticked
    id: str = ""  # the student's number and name are only in the zip's copy
    name: str = ""
    key: str = ""  # by which the Lab finds its unsaved work again, if the folder is moved


def project_bytes(project: Project) -> bytes:
    stated = {field: value for field, value in project._asdict().items() if value}
    content = json.dumps({"version": VERSION, **stated}, indent=2, ensure_ascii=False)
    return content.encode(errors="backslashreplace") + b"\n"


def parse_project(data: bytes) -> Project:
    """Return what a project file says. Raise Problem if it is damaged, or from a later release.

    >>> parse_project(b'{"version": 1, "main": "game.py", "left_out": ["old"]}')[:2]
    ('game.py', ('old',))
    """
    stated = parse_json(decode(data)) if len(data) <= MAX_BYTES else None
    if not isinstance(stated, dict) or stated.get("version") != VERSION:
        raise Problem("bad_project")
    fields = Project("")._asdict()
    for field, default in fields.items():
        value = stated.get(field, default)
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            value = tuple(value)
        if type(value) is not type(default):
            raise Problem("bad_project")
        fields[field] = value
    project = Project(**fields)
    if not all(map(is_inside, [project.main, *project.open_files])):
        raise Problem("bad_project")
    return project


def is_inside(name: str) -> bool:
    """Return whether a name stays inside the project's folder, on every system.

    >>> is_inside("src/game.py"), is_inside("../game.py"), is_inside("C:game.py"), is_inside("")
    (True, False, False, False)
    """
    has_plain_parts = all(part.strip(". ") for part in name.split("/"))
    return has_plain_parts and not set(name) & set("\\:\0")


def stated_student(data: bytes) -> Person | None:
    """Return the student whom a project file names. None if it names nobody, or is damaged."""
    try:
        project = parse_project(data)
    except Problem:
        return None
    student = Person(project.id.strip(), project.name.strip())
    is_plain = all(0 < len(each) <= 100 and each.isprintable() for each in student[:2])
    return student if is_plain else None
