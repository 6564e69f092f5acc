"""Save a report, find it again, and tell whether the student has written in it."""

from __future__ import annotations

import hashlib
import html
import os
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Iterable

from common.files import KB, MB, refuse_folder
from common.texts import LANGUAGES, load, text
from common.writing import write_bytes
from course.checker.mark import Report
from course.hand_in.contents import Program
from course.hand_in.report import report_body
from course.hand_in.word_file import PROPERTIES, document_parts
from course.submissions.roster import Person
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

UNREADABLE = (OSError, KeyError, RuntimeError, zipfile.BadZipFile, zlib.error)
KEYWORDS = re.compile(r"tetris1-(\w+)-(\w+)")  # digests of the main file's name, and of the code


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def report_name(main: Path) -> str:
    return f"{main.stem}_{text('report.file')}.docx"


def report_bytes(program: Program, checked: Report, student: Person) -> bytes:
    """Return a report. The zip's comment sums up its parts, so that any later change shows."""
    keywords = f"tetris1-{digest(program.main.name.lower())}-{digest(program.sources)}"
    parts = document_parts(report_body(program, checked, student), keywords)
    return zip_bytes(
        parts, digest([(name, zlib.crc32(data)) for name, data in parts.items()]).encode()
    )


def is_unedited(path: Path) -> bool:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as file:
        return (
            file.comment == digest([(each.filename, each.CRC) for each in file.infolist()]).encode()
        )
    return False


def is_open(path: Path) -> bool:
    """Return whether Word, WPS or LibreOffice has put its lock file beside a document."""
    locks = [*[f"~${path.name[cut:]}" for cut in range(3)], f".~lock.{path.name}#"]
    return any(os.path.exists(path.with_name(name)) for name in locks)


def write_report(path: Path, data: bytes) -> None:
    refuse_folder(path)
    if os.path.exists(path) and not is_unedited(path):
        raise Problem("report_edited", file=path)
    if os.path.exists(path) and is_open(path):
        raise Problem("report_open", file=path)
    write_bytes(path, data)


def keywords_of(path: Path) -> tuple[str, ...]:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as file, file.open(PROPERTIES) as part:
        if found := KEYWORDS.search(part.read(64 * KB).decode("latin-1")):
            return found.groups()
    return "", ""


def words_in(path: Path) -> list[str]:
    """Return the paragraphs of a document, as far as they are needed here."""
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as file, file.open(
        "word/document.xml"
    ) as part:
        xml = part.read(8 * MB).decode(errors="replace")
        return html.unescape(re.sub("<[^>]*>", "", xml.replace("</w:p>", "\0"))).split("\0")
    return []


def in_every_language(name: str) -> list[str]:
    return [load(language)[name] for language in LANGUAGES]


def is_anothers(path: Path, student: Person) -> bool:
    """Return whether a report's cover has another number, and not this student's name either."""
    cover = "\n".join(words_in(path)[:8]).casefold()
    starts = [each.partition("{")[0].strip() for each in in_every_language("report.id")]
    has_number = re.search(rf"(?i)({'|'.join(starts)})[ _]*[a-z]*\d", cover)
    return bool(has_number) and not any(each.casefold() in cover for each in student[:2])


def has_questions_left(path: Path) -> bool:
    names = [name for name in load("en") if re.fullmatch(r"report\.\w+\.prompt", name)]
    return bool(
        {each for name in names for each in in_every_language(name)}
        & set(map(str.strip, words_in(path)))
    )


def is_out_of_date(path: Path, program: Program) -> bool:
    return keywords_of(path)[1] not in ("", digest(program.sources))


def find_reports(main: Path, folders: Iterable[Path] = ()) -> list[Path]:
    """Return the reports that were made for this main file, the latest saved first."""
    starts = [f"{main.stem}_{word}" for word in in_every_language("report.file")]
    found = [
        path
        for folder in dict.fromkeys(Path(os.path.abspath(each)) for each in [main.parent, *folders])
        for path in folder.glob("*.[dD][oO][cC][xX]")
        if not path.name.startswith("~$")
        and (
            path.name.startswith(tuple(starts)) or keywords_of(path)[0] == digest(main.name.lower())
        )
    ]
    return sorted(filter(os.path.isfile, found), key=os.path.getmtime, reverse=True)
