"""Make or update a report's file, find it again, and tell whose it is.

An update leaves a backup beside the report, such as main_report.old-1.docx. It is not handed in.
"""

from __future__ import annotations

import hashlib
import html
import os
import re
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Sequence
from xml.parsers.expat import ExpatError

from common.files import KB, MB, read_bytes, refuse_folder
from common.texts import LANGUAGES, load, speaking, text
from common.writing import write_bytes, write_files
from course.checker.mark import Report
from course.hand_in.contents import Program
from course.hand_in.report import charted, report_pieces
from course.hand_in.report_update import WrittenReport, record_of, write_record
from course.hand_in.word_file import PROPERTIES, document_parts
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
UNREADABLE = (*BAD_ZIP, OSError, LookupError, ExpatError)
MAX_BYTES = 200 * MB  # of a report, unpacked
COVER_LINES = 30  # the student may have put the school's cover in front
NUMBERED_HEADING = r"\d  \w"
BACKUP = re.compile(r"(?i)\.old-\d+\.docx$")
KEYWORDS = r"tetris1-(\w+)-(\w+)"  # digests of the main file's name, and of the code


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def report_name(main: Path) -> str:
    return f"{main.stem}_{text('report.file')}.docx"


def keywords_for(program: Program) -> str:
    return f"tetris1-{digest(program.main.name.lower())}-{digest(program.sources)}"


def save_report(
    path: Path, program: Program, checked: Report, student: Person, chosen: list[str] | None = None
) -> str:
    """Write a new report, or update the one that is there. Return what to tell the student."""
    if os.path.isfile(path):
        if is_open(path):
            raise Problem("report_open", file=path)
        if not is_anothers(path, student):
            cover = student_on_cover(path)
            student = Person(student.id or cover.id, student.name or cover.name)
        elif not is_unedited(path):
            raise Problem("anothers_report", file=path)
        if not is_unedited(path):
            return update_report(path, program, checked, student, chosen)
        chosen = chosen_in(path) if chosen is None else chosen
    data = report_bytes(program, checked, student, chosen)
    refuse_folder(path)
    if os.path.exists(path) and not is_unedited(path):  # never write over a student's words
        raise Problem("not_a_report", file=path)
    write_bytes(path, data)
    return text("hand_in.report_written", file=path)


def report_bytes(
    program: Program, checked: Report, student: Person, chosen: list[str] | None = None
) -> bytes:
    """Return a new report. The zip's comment sums up its parts, so that any later change shows."""
    charts = charted(program, checked, chosen or [], chosen is not None)
    pieces = report_pieces(program, checked, student, charts)
    parts = document_parts("".join(pieces.values()), keywords_for(program))
    write_record(parts, record_of(pieces, chosen is not None))
    checksums = [(name, zlib.crc32(data)) for name, data in parts.items()]
    return zip_bytes(parts, digest(checksums).encode())


def update_report(
    path: Path, program: Program, checked: Report, student: Person, chosen: list[str] | None
) -> str:
    """Renew a report that the student has written in, in its own language. Return the news."""
    report = read_report(path)
    old = report.record
    is_chosen = old.is_chosen or chosen is not None
    charts = charted(program, checked, old.charts if chosen is None else chosen, is_chosen)
    with speaking(report.language):
        pieces = report_pieces(program, checked, student, charts)
    new = record_of(pieces, is_chosen)
    if new == old and not is_out_of_date(path, program):
        return text("hand_in.report_current", file=path)
    has_changes = report.renew(pieces, new)
    parts = report.changed_parts()
    parts[PROPERTIES] = re.sub(KEYWORDS.encode(), keywords_for(program).encode(), parts[PROPERTIES])
    write_record(parts, new)
    backups = (path.with_name(f"{path.stem}.old-{n}{path.suffix}") for n in count(1))
    backup = next(each for each in backups if not os.path.lexists(each))
    write_files({backup: read_bytes(path, MAX_BYTES), path: zip_bytes(parts)})
    news = [text("hand_in.report_updated", file=path, backup=backup.name)]
    if has_changes:
        news.append(text("hand_in.report_changes"))
    if not old.fingerprints:
        news.append(text("hand_in.report_no_record"))
    return " ".join(news)


# Look into a report.


def read_report(path: Path) -> WrittenReport:
    """Raise Problem if this is no report of ours, or cannot be read."""
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as file:
        if sum(each.file_size for each in file.infolist()) > MAX_BYTES:
            raise Problem("too_big", file=path, most=MAX_BYTES // KB)
        if keywords_of(path)[0]:
            return WrittenReport({name: file.read(name) for name in file.namelist()})
    raise Problem("not_a_report", file=path)


def chosen_in(path: Path) -> list[str] | None:
    """Return the flowcharts that the student has chosen for a report, if they have."""
    with suppress(Problem):
        record = read_report(path).record
        return record.charts if record.is_chosen else None
    return None


def is_unedited(path: Path) -> bool:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as file:
        checksums = [(each.filename, each.CRC) for each in file.infolist()]
        return file.comment == digest(checksums).encode()
    return False


def is_open(path: Path) -> bool:
    """Return whether Word, WPS or LibreOffice has put its lock file beside a document."""
    locks = [*[f"~${path.name[cut:]}" for cut in range(3)], f".~lock.{path.name}#"]
    return any(os.path.exists(path.with_name(name)) for name in locks)


def start_of(path: Path, part: str, size: int) -> bytes:
    """Return the start of one of the files in a document's zip, if it can be read."""
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as archive, archive.open(part) as file:
        return file.read(size)
    return b""


def keywords_of(path: Path) -> tuple[str, ...]:
    found = re.search(KEYWORDS, start_of(path, PROPERTIES, 64 * KB).decode("latin-1"))
    return found.groups() if found else ("", "")


def words_in(path: Path) -> list[str]:
    """Return the paragraphs of a document, as far as they are needed here."""
    xml = start_of(path, "word/document.xml", 8 * MB).decode(errors="replace")
    return html.unescape(re.sub("<[^>]*>", "", xml.replace("</w:p>", "\0"))).split("\0")


def in_every_language(name: str) -> list[str]:
    return [load(language)[name] for language in LANGUAGES]


def label_pattern(name: str) -> str:
    """Return a pattern for a label on the cover. Chinese covers often space out its characters."""
    labels = [each.partition("{")[0].strip(":： ") for each in in_every_language(name)]
    choices = "|".join(r"\s*".join(label) for label in labels)
    return rf"(?:{choices})\s*:"


def student_on_cover(path: Path) -> Person:
    """Return what stands after "Number:" and "Name:", in the same line or the next cell."""
    cover = unicodedata.normalize("NFKC", "\n".join(words_in(path)[:COVER_LINES]))
    labels = label_pattern("report.id"), label_pattern("report.name")
    values = []
    for label in labels:
        found = re.search(rf"(?im){label}\s*(.*?)(?:{'|'.join(labels)}|$)", cover)
        values.append(found[1].strip("_ ") if found else "")
    number, name = values
    is_number = re.match(r"(?i)[a-z_-]*\d", number) and not re.match(NUMBERED_HEADING, number)
    return Person(number if is_number else "", name)


def is_anothers(path: Path, student: Person) -> bool:
    """Return whether a report's cover has another number, and not this student's name either."""

    def plain(words: str) -> str:
        return "".join(unicodedata.normalize("NFKC", words).replace("_", " ").casefold().split())

    cover = student_on_cover(path)
    partners = re.split(r"[\s,;/、]", cover.id) + re.split("[,;/、(]", cover.name)
    typed = {plain(each) for each in student[:2]} - {""}
    return bool(cover.id and typed) and not typed & set(map(plain, [*cover[:2], *partners]))


def questions() -> set[str]:
    names = [name for name in load("en") if re.fullmatch(r"report\.\w+\.prompt", name)]
    return {each for name in names for each in in_every_language(name)}


def has_questions_left(path: Path) -> bool:
    return bool(questions() & set(map(str.strip, words_in(path))))


def is_blank(path: Path) -> bool:
    """Return whether four questions have nothing under them, as in a new report."""
    lines = list(filter(None, map(str.strip, words_in(path))))
    asked = questions() - set(in_every_language("report.contents.prompt"))
    heading = "|".join([NUMBERED_HEADING, *in_every_language("report.source")])
    answers = [after for line, after in zip(lines, lines[1:]) if line in asked]
    return len([each for each in answers if re.match(heading, each)]) >= 4


def is_out_of_date(path: Path, program: Program) -> bool:
    return keywords_of(path)[1] not in ("", digest(program.sources))


# Find a program's reports.


def find_reports(main: Path, folders: Sequence[Path] = ()) -> list[Path]:
    """Return the reports of this main file: the latest first, but blank ones last."""
    starts = tuple(f"{main.stem}_{word}" for word in in_every_language("report.file"))
    found = []
    for folder in dict.fromkeys(map(os.path.abspath, [main.parent, *folders])):
        for path in filter(os.path.isfile, Path(folder).glob("*.[dD][oO][cC][xX]")):
            if path.name.startswith("~$") or BACKUP.search(path.name):
                continue
            if path.name.startswith(starts) or keywords_of(path)[0] == digest(main.name.lower()):
                found.append(path)
    return sorted(found, key=lambda each: (is_blank(each), -os.path.getmtime(each)))


def reports_of(program: Program, folders: Sequence[Path] = ()) -> list[Path]:
    """Return a program's reports, also those of an earlier main file. Blank ones come last."""
    remembered = [program.folder / program.project.report] if program.project.report else []
    own = [path for path in program.files.values() if path.suffix.lower() == ".docx"]
    found = remembered + find_reports(program.main, folders)
    found += [path for path in own if keywords_of(path)[0]]
    return sorted(filter(os.path.isfile, dict.fromkeys(found)), key=is_blank)


def report_path(program: Program, student: Person) -> Path:
    """Return the report that the student is writing, or else a free name beside the main file."""
    for path in reports_of(program):
        if not is_anothers(path, student):
            return path
    main = program.main
    return main.with_name(free_name(report_name(main), os.listdir(main.parent)))
