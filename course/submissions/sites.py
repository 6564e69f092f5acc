"""Know how Moodle, Canvas and Blackboard name a student's files and lay out their tables.

An *account* is a site's name and its own number for a student, such as "moodle 4711".
"""

from __future__ import annotations

import math
import os
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import Container, NamedTuple

from course.support.read_tables import Table

MOODLE = re.compile(r"(?P<name>.+?)_(?P<key>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
BLACKBOARD = re.compile(
    r".+?_(?P<key>[^_]+)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
CANVAS = re.compile(
    r"(?P<start>(?:(?:LATE_)?anon_(?=[A-Za-z0-9]{5}_)|(?P<name>[^_]+)_(?:LATE_)?(?=\d+_))"
    r"(?P<key>[A-Za-z0-9]+)_(?:\d{4,}_|(?=(?:text|link)\.html$)))(?P<file>.+)",
    re.I,
)
ADDED_BY_CANVAS = re.compile(
    r"(?:-\d+)?(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)"
)
JOINER = "\0"  # stands for an _ inside a username, where it does not separate the parts of a name
RECEIPT = "blackboard.txt"  # our name for the text file that Blackboard adds to each attempt
ANONYMOUS = ("participant", "参与者", "參與者")
HEADINGS = {
    "identifier": ["identifier", "识别码", "識別碼"],
    "status": ["status", "状态", "狀態"],
    "grade": ["grade", "成绩", "成績", "分数"],
    "maximum": ["maximumgrade", "最高成绩", "最高成績", "最高分"],
    "comment": ["feedbackcomments", "反馈意见", "反馈评语", "评语",
                "feedbacktolearner", "给学习者的反馈"],
    "username": ["username", "用户名", "使用者名稱"],
}  # fmt: skip
SECONDS = {"year": 365 * 86400, "day": 86400, "天": 86400, "hour": 3600, "小": 3600}
SECONDS.update({"min": 60, "分": 60, "sec": 1, "秒": 1})


class SiteName(NamedTuple):
    """What the name of a file in a site's export says."""

    account: str
    student: str  # their name, or "" if the site does not show it
    file: str  # the name that the student gave the file
    late_days: int | None = None  # None: the name does not say
    handed_in: str = ""  # the date and time
    attachment: str = ""  # the start of the name that Canvas wants for feedback on this file


def normalize(words: str) -> str:
    """Return only the letters and digits of a text, in lower case and without accents.

    >>> normalize("Ｚoë  O'Neil"), normalize("张　三")
    ('zoeoneil', '张三')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))


def read_site_name(name: str) -> SiteName | None:
    """Return what a site has put into a file's name, or None if no site has named it."""
    if found := MOODLE.fullmatch(name):
        student = "" if normalize(found["name"]) in ANONYMOUS else found["name"]
        return SiteName(f"moodle {found['key']}", student, found["file"])
    if found := BLACKBOARD.fullmatch(name):
        time = ""
        with suppress(ValueError):
            time = str(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        return SiteName(
            f"blackboard {found['key'].lower().replace(JOINER, '_')}",
            "",
            found["file"] or RECEIPT,
            None,
            time,
        )
    if found := CANVAS.fullmatch(name):
        file, start = ADDED_BY_CANVAS.sub("", found["file"], count=1), found["start"]
        late_days = int("LATE" in start.split("_"))  # it does not say how late: at least one day
        attachment = start if re.search(r"_\w+_\d+_$", start) else ""
        return SiteName(
            f"canvas {found['key']}", found["name"] or "", file, late_days, "", attachment
        )
    return None


def join_usernames(names: list[str], accounts: Container[str]) -> list[str]:
    """Return an export's names, with each _ inside a Blackboard username replaced by JOINER.

    The assignment's title may have an _ too. It is what all the names begin with, unless the
    roster has a longer username.
    """
    found = {name: match for name in names if (match := BLACKBOARD.fullmatch(name))}
    heads = {name: name[: match.end("key")] for name, match in found.items()}
    title = os.path.commonprefix(list(heads.values())).rpartition("_")[0]
    joined = {}
    for name, head in heads.items():
        starts = [each.end() for each in re.finditer("_", head)]
        known = [start for start in starts if f"blackboard {head[start:].lower()}" in accounts]
        start = min([*known, len(title) + 1 if title else starts[-1]])
        joined[name] = head[:start] + head[start:].replace("_", JOINER) + name[len(head) :]
    return [joined.get(name, name) for name in names]


def column_of(table: Table, *names: str) -> int | None:
    """Return the column that has the first of these normalized headings, if any has."""
    headings = list(map(normalize, table.headings))
    return next((headings.index(name) for name in names if name in headings), None)


def site_of(table: Table) -> str:
    """Return the site from which a table was downloaded, or ""."""
    headings = [normalize(heading) for heading in table.headings] or [""]
    if column_of(table, *HEADINGS["identifier"]) == 0 and all(
        re.fullmatch(r"\D+\d+|", table.cell(row, 0)) for row in table.row_numbers()
    ):
        return "moodle"
    has_points = any(
        normalize(table.cell(row, 0)) == "pointspossible" for row in table.row_numbers()[:3]
    )
    is_like_canvas = has_points or {"sisuserid", "sisloginid"} & set(headings)
    if headings[0] in ("student", "lastname") and "id" in headings and is_like_canvas:
        return "canvas"
    is_like_blackboard = "lastname" in headings or re.search(
        r"\|\d+\s", " ".join([*table.headings, ""])
    )
    has_usernames = column_of(table, *HEADINGS["username"]) is not None
    return "blackboard" if has_usernames and is_like_blackboard else ""


def account_column(table: Table, site: str) -> int:
    names = {"canvas": ["id"], "blackboard": HEADINGS["username"]}.get(site, [])
    return column_of(table, *names) or 0


def account_in(cell: str, site: str) -> str:
    """Return the account in a cell of a site's table, or "" if it is not a student's row.

    >>> account_in("参与者4711", "moodle"), account_in("", "canvas")
    ('moodle 4711', '')
    """
    key = re.sub(r"^\D+", "", cell) if site == "moodle" else cell.lower()
    return f"{site} {key}" if key else ""


def late_days_in(status: str) -> int:
    """Return the days begun by which Moodle's Status says that work was late.

    >>> late_days_in("Submitted for grading - 2 days 16 hours late"), late_days_in("迟交 1 天")
    (3, 1)
    >>> late_days_in("No submission - Assignment is overdue by: 2 days")
    0
    """
    for part in status.split(" - "):
        if re.search(r"\blate\b|[迟遲晚]", part):
            amounts = re.findall(rf"(\d{{1,4}})\s*({'|'.join(SECONDS)})", part)
            return max(1, math.ceil(sum(int(n) * SECONDS[unit] for n, unit in amounts) / 86400))
    return 0
