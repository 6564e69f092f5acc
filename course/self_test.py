"""The checks that the course adds to --self-test."""

from __future__ import annotations

import time
import zipfile
from pathlib import Path
from typing import Any, Callable

from cli.self_test import require
from common import texts
from course.assignment.handout import write_assignment
from course.assignment.settings import DEFAULT
from course.assignment.starter import player_starter, starter_text
from course.contest.games import BLOCK_MS, BLOCKS, SAMPLES
from course.contest.ranking import Contest
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.mark_class import Marking
from course.support.jobs import finish
from course.support.source_files import write_new
from course.support.spreadsheets import workbook_bytes
from course.support.student_modules import STUDENT_MODULES
from gui.window import Window


def checks() -> dict[str, Callable[[Window], None]]:
    return {
        "lab": check_lab,
        "guide": check_guide,
        "marking": check_marking,
        "contest": check_contest,
    }


def check_lab(window: Window) -> None:
    """Type a right and an endless function into a starter. Check it, practise, and run a file."""
    path = Path(window.store.folder, "学生.py")
    lab = window.open("lab")
    lab.files.open(str(path), starter_text())
    update = "def Update(game):\n rows = copy_grid(game.board)\n"
    update += (
        " for x, y in cells(game.now_block): rows[max(x, 0)][y] = '#' if x >= 0 else rows[0][y]\n"
    )
    lab.editor.text.insert(
        "end", update + " return rows\ndef BlockMove(game, dy):\n while 1: pass\n"
    )
    lab.save_and_check()
    wait_while(lab, lambda: lab.session.check)
    report = lab.session.report
    require(list(report.statuses.values())[:3] == ["pass", "fail", "missing"], report)
    require(not report.notes, report.notes)
    lab.practise("Update")
    practice: Any = window.top
    wait_while(practice, lambda: practice.work)
    require(practice.turns, practice.reason)
    window.pop()

    lab.editor.set_content(f"import {', '.join(STUDENT_MODULES)}\nprint('方块')", can_undo=False)
    lab.runs.run(lab.session, "debug")
    wait_while(lab, lambda: lab.session.program)
    require(lab.session.output("").strip() == "方块", lab.session.output(""))
    window.go_to_menu()


def wait_while(screen: Any, is_busy: Callable[[], object]) -> None:
    """Poll a screen until it is no longer busy, for at most a minute."""
    deadline = time.perf_counter() + 60
    while is_busy() and time.perf_counter() < deadline:
        time.sleep(0.05)
        screen.poll()


def check_guide(window: Window) -> None:
    """Open every page of the guide, and a source file."""
    guide = window.open("guide")
    for number in guide.list_box.choices:
        guide.choose_entry(number)
        require(len(guide.view.text.get("1.0", "end")) > 500, guide.page)
    guide.go_to("guide/12-canvas")
    require(guide.view.images, "a picture")
    guide.follow("source:examples/tiny_window.py")
    reader: Any = window.top
    require("class TinyWindow" in reader.text_box.text.get("1.0", "end"), "the source")
    window.go_to_menu()


def check_marking(window: Window) -> None:
    """Write an assignment, and mark a zip of one right and one empty file with an Excel roster."""
    folder = Path(window.store.folder)
    assignment = DEFAULT._replace(width=8, marks={"BlockMove": 1})
    _, starter, _ = write_assignment(folder / "a.ini", assignment, texts.language)
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("10001-学生.py", starter_text(assignment._replace(marks={"Update": 1})))
        archive.write(starter, "10002.py")
    roster = [["ID", "Name"], ["10001", "学生"], ["10002", "B"], ["10003", "C"]]
    (folder / "roster.xlsx").write_bytes(workbook_bytes(roster))
    marking = Marking(folder / "class.zip", folder / "roster.xlsx", assignment, folder / "marks")
    finish(marking.run(lambda *progress: None))
    require([row.mark for row in marking.rows] == [100, 0, None], marking.rows)
    (folder / "sheet.csv").write_text("ID,Code mark\n10002,50\n", encoding="utf-8")
    enter_sheet(marking.book, folder / "sheet.csv", "", {})
    table = window.open("gradebook", folder / "marks")
    require([grade.total for grade in table.rows] == [100, 50, None], table.rows)
    table.open_row()
    window.go_to_menu()


def check_contest(window: Window) -> None:
    """Run a contest between the starter player, which soon loses, and a player that crashes."""
    folder = Path(window.store.folder)
    for name, code in [
        ("first.py", player_starter()),
        ("broken.py", "def ChooseKeys(game): 1 / 0"),
    ]:
        write_new(folder / name, code)
    contest = Contest([folder / "first.py", folder / "broken.py"], None, 1, folder / "contest")
    finish(contest.run(lambda *progress: None))
    first, broken = contest.rows
    require(first.score > 0 and list(first.notes) == ["model_copy"], first)
    require("error" in broken.notes, broken)
    race = window.open("race", folder / "contest")
    race.run(BLOCKS * BLOCK_MS)
    require(race.order[0].game.score == first.score, "the race")
    require(len(list(SAMPLES.glob("*.py"))) == 2, SAMPLES)
    window.go_to_menu()
