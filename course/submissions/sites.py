"""Know how Moodle, Canvas and Blackboard name a student's files and lay out their tables.

An *account* is a site's name and its own number for a student, such as "moodle 4711".
"""

from __future__ import annotations

import math
import re
from contextlib import suppress
from datetime import datetime
from typing import Container, NamedTuple

from course.submissions.names import LONG_NUMBER, normalize, own_words, shared_start
from course.support.read_tables import Table

MOODLE = re.compile(r"(?P<name>.+?)_(?P<key>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
BLACKBOARD = re.compile(
    r".+?_(?P<key>[^_]+)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
CANVAS = re.compile(
    r"(?P<start>(?:(?:LATE_)?anon_(?=[A-Za-z0-9]{5}_)|(?P<name>.+?)_(?:LATE_)?(?=\d+_))"
    r"(?P<key>[A-Za-z0-9]+)_(?:(?P<upload>\d+)_|(?=(?:text|link)\.html$)))(?P<file>.+)",
    re.I,
)
ADDED_BY_CANVAS = re.compile(
    r"(?:-\d+)?(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?=\.\w+$)"
)
JOINER = "\0"  # stands for an _ inside a username, where it does not separate the parts of a name
RECEIPT = "blackboard.txt"  # our name for the text file that Blackboard adds to each attempt
PARTICIPANT = ("participant", "参与者", "参与人", "參與者")  # in the languages that we can read
HEADINGS = {
    "identifier": ["identifier", "识别码", "标识符", "識別碼"],
    "status": ["status", "状态", "狀態"],
    "time": ["lastmodifiedsubmission", "最后修改提交", "最后修改作业", "最後修改的作業"],
    "grade": ["grade", "成绩", "成績", "分数"],
    "maximum": ["maximumgrade", "最高成绩", "最高成績", "最高分"],
    "comment": ["feedbackcomments", "反馈意见", "反馈评语", "评语反馈", "评语",
                "feedbacktolearner", "给学习者的反馈", "作业批语", "批语", "comment"],
    "username": ["username", "用户名", "使用者名稱"],
}  # fmt: skip
NOT_HANDED_IN = re.compile("no submission|没有|未提交|未繳交", re.I)
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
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
    upload: int = 0  # Canvas's number for the file: a later one is larger


def read_site_name(name: str) -> SiteName | None:
    """Return what a site has put into a file's name, or None if no site has named it."""
    if found := MOODLE.fullmatch(name):
        student = "" if normalize(found["name"]) in PARTICIPANT else found["name"]
        return SiteName(f"moodle {found['key']}", student, found["file"])
    if found := BLACKBOARD.fullmatch(name):
        time = ""
        with suppress(ValueError):
            time = str(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        username = found["key"].lower().replace(JOINER, "_")
        return SiteName(f"blackboard {username}", "", found["file"] or RECEIPT, handed_in=time)
    if (found := CANVAS.fullmatch(name)) and not is_students_own_name(found):
        file, start = ADDED_BY_CANVAS.sub("", found["file"], count=1), found["start"]
        late_days = int("LATE" in start.split("_"))  # it does not say how late: at least one day
        upload = int((found["upload"] or "0")[:18])
        account, student = f"canvas {found['key']}", found["name"] or ""
        return SiteName(account, student, file, late_days, "", start if upload else "", upload)
    return None


def is_students_own_name(found: re.Match[str]) -> bool:
    """Return whether a name only looks like Canvas's: its numbers are a week, a date or their own.

    >>> names = ["a_li_51_700_a.py", "week_5_20260001_a.py", "li_20260001_2_a.py"]
    >>> [is_students_own_name(CANVAS.fullmatch(name)) for name in names]
    [False, True, True]
    """
    name, key, upload = found["name"], found["key"], found["upload"]
    if not name or not upload:
        return False
    if not own_words(name) or ("_" in name and LONG_NUMBER.search(name)):
        return True
    is_date = re.fullmatch(r"20\d\d_\d\d?", f"{key}_{upload}")
    return len(upload) < 4 and bool(is_date or LONG_NUMBER.search(f"{name} {key}"))


def join_usernames(names: list[str], accounts: Container[str]) -> list[str]:
    """Return an export's names, with each _ inside a Blackboard username replaced by JOINER.

    The assignment's title may have an _ too. It is what all the names begin with, unless the
    roster has a longer username.
    """
    found = {name: match for name in names if (match := BLACKBOARD.fullmatch(name))}
    heads = {name: name[: match.end("key")] for name, match in found.items()}
    title = shared_start(heads.values(), "_")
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
    if is_moodle_worksheet(table):
        return "moodle"
    first_cells = [normalize(table.cell(row, 0)) for row in table.row_numbers()[:3]]
    is_like_canvas = "pointspossible" in first_cells or {"sisuserid", "sisloginid"} & set(headings)
    if headings[0] in ("student", "lastname") and "id" in headings and is_like_canvas:
        return "canvas"
    has_usernames = column_of(table, *HEADINGS["username"]) is not None
    has_column_ids = any(re.search(r"\|\d+(\s|$)", heading) for heading in table.headings)
    return "blackboard" if has_usernames and ("lastname" in headings or has_column_ids) else ""


def is_moodle_worksheet(table: Table) -> bool:
    """Return whether each row begins with a word and a number, as in any of Moodle's languages.

    A student number can look like that too. So Moodle's heading or its maximum must be there.
    """
    cells = (table.cell(row, 0) for row in table.row_numbers())
    if not all(re.fullmatch(r"\D{3,}\d+|", cell) for cell in cells):
        return False
    has_maximum = re.fullmatch(r"\D+", table.cell(table.top, 0)) and maximum_column(table)
    return column_of(table, *HEADINGS["identifier"]) == 0 or bool(has_maximum)


def maximum_column(table: Table) -> int | None:
    """Return the last column in which every row of a worksheet has one number, such as 100.00."""
    rows = [row for row in table.row_numbers() if table.cell(row, 0)]
    for column in reversed(range(len(table.headings))):
        cells = {table.cell(row, column) for row in rows}
        if len(cells) == 1 and re.fullmatch(r"\d+[.,]\d\d+", min(cells)):
            return column
    return None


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


def hand_in_of(table: Table, row: int) -> tuple[int | None, str]:
    """Return the late days and the time in a row of Moodle's worksheet, as far as it has them."""
    status = table.cell(row, column_of(table, *HEADINGS["status"]))
    if not status or not can_read_lateness(table, row) or NOT_HANDED_IN.match(status):
        return None, ""
    return late_days_in(status), time_in(table.cell(row, column_of(table, *HEADINGS["time"])))


def can_read_lateness(table: Table, row: int) -> bool:
    is_our_language = normalize(re.sub(r"\d", "", table.cell(row, 0))) in PARTICIPANT
    return is_our_language and column_of(table, *HEADINGS["status"]) is not None


def time_in(cell: str) -> str:
    """Return one of Moodle's English or Chinese times in a form that sorts, or else "".

    >>> time_in("Thursday, 1 October 2026, 2:03 PM"), time_in("2026年10月1日 星期四 00:03")
    ('2026-10-01 14:03', '2026-10-01 00:03')
    """
    clock = re.search(r"(\d\d?):(\d\d)(?::\d\d)?", cell)
    if not clock:
        return ""
    numbers = [int(each) for each in re.findall(r"\d{1,4}", cell.replace(clock[0], ""))]
    months = [n for n, name in enumerate(MONTHS, 1) if re.search(rf"\b{name}", cell.lower())]
    date = [*numbers[-1:], months[0], *numbers[:-1]] if months else numbers
    if len(date) != 3 or date[0] < 1000:
        return ""
    hour = int(clock[1])
    if half := re.search("[AP]M|[上下]午|晚上", cell.upper()):
        hour = hour % 12 + (0 if half[0] in ("AM", "上午") else 12)
    return f"{date[0]}-{date[1]:02}-{date[2]:02} {hour:02}:{clock[2]}"


def late_days_in(status: str) -> int:
    """Return the days begun by which Moodle's Status says that work was late.

    >>> late_days_in("Submitted for grading - 2 days 16 hours late"), late_days_in("迟交 1 天")
    (3, 1)
    >>> late_days_in("已提交 - 2 小时 之后"), late_days_in("Submitted for grading")
    (1, 0)
    """
    for part in status.split(" - "):
        if re.search(r"\blate\b|[迟遲晚]|之[后後]", part):
            amounts = re.findall(rf"(\d{{1,4}})\s*({'|'.join(SECONDS)})", part)
            return max(1, math.ceil(sum(int(n) * SECONDS[unit] for n, unit in amounts) / 86400))
    return 0
