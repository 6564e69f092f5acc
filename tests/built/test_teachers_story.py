"""A teacher's whole story with the Windows exe alone, by real keys and clicks, under Wine."""

import json
import os
import shutil
import time

import openpyxl
import pytest
from gradebooks import LATE, NO_COLON, ON_TIME, right, worksheet, zipped
from helpers import ROOT

from course.gradebook.book import Gradebook
from tools.outside import TITLE, focus, keys, running, xdotool
from tools.wine import windows_path, wine_prefix

A_ZIP, ROSTER, ADD_WORK, SHEET, FILL = (750, 162), (750, 284), (380, 600), (620, 600), (860, 600)
PEOPLE = [(1, "Ann", ON_TIME), (2, "Bo", ON_TIME), (3, "Cy", ON_TIME)]


def wait_until(is_done):
    give_up = time.perf_counter() + 60
    while not is_done():
        assert time.perf_counter() < give_up
        time.sleep(0.2)
    time.sleep(1)  # for the window to show it


def main_window():
    return xdotool("search", "--onlyvisible", "--name", TITLE).split()[0]


def click(x, y):
    """Click a point of the screen, which is 1000 units wide."""
    width = int(xdotool("getwindowgeometry", main_window()).split()[-1].split("x")[0])
    place = [str(round(each * width / 1000)) for each in (x, y)]
    xdotool("mousemove", "--window", main_window(), *place, "click", "1")
    time.sleep(0.5)


def write(*fields):
    for words in fields:
        xdotool("type", "--delay", "20", words)
        keys("Tab")


def answer(title, path, *places):
    """Click until one of Windows' file dialogs opens, and type a path into it."""

    def dialog():
        return xdotool("search", "--onlyvisible", "--name", title).split()

    def open_it():
        for place in places:
            click(*place)
        time.sleep(1.5)
        return dialog()

    wait_until(lambda: dialog() or open_it())
    xdotool("windowfocus", "--sync", dialog()[0])
    keys("Home", "shift+End")
    xdotool("type", "--delay", "10", windows_path(path).replace("/", "\\"))
    keys("Return")
    wait_until(lambda: not dialog())
    focus(main_window())


@pytest.fixture
def start(screen, tmp_path):
    with wine_prefix(tmp_path / "wine") as base:
        shutil.copy(ROOT / "dist" / "tetris.exe", tmp_path)
        home = {"DISPLAY": os.environ["DISPLAY"], "TETRIS_HOME": windows_path(tmp_path / "data")}
        yield lambda: running(
            ["wine", str(tmp_path / "tetris.exe"), "--lang", "en"], {**base, **home}
        )


def test_from_the_assignment_to_moodles_worksheet(start, tmp_path):
    files = {"Ann_1": right(1), "Bo_2": NO_COLON, "Cy_3": right(3), "Di_4": right(4)}
    files = {f"{name}_assignsubmission_file/mine.py": code for name, code in files.items()}
    (tmp_path / "class.zip").write_bytes(zipped(dict(list(files.items())[:3])))
    (tmp_path / "again.zip").write_bytes(zipped(files))
    (tmp_path / "first.csv").write_bytes(worksheet(*PEOPLE, (4, "Di", "No submission")))
    (tmp_path / "grades.csv").write_bytes(worksheet(*PEOPLE, (4, "Di", LATE)))
    out = tmp_path / "class-marks"

    def totals():
        return [grade.total for grade in Gradebook(out).grades()]

    def is_marked(revision):
        run = json.loads((out / "run.json").read_text()) if (out / "run.json").exists() else {}
        return run.get("revision") == revision and run["made_from"]

    with start() as program:
        keys("Down", "Down", "Down", "Return", "Return", "F6")  # Teach, Set an assignment, page 2
        time.sleep(1)
        keys("Tab")
        write("2026-10-01 23:59", "10", "40", "Two extras.", "Report", "30", "Defence", "20")
        keys("ctrl+s")
        answer("Write the files", tmp_path / "week.ini")
        keys("Escape", "Down", "Return")  # Mark a class
        answer("students' work", tmp_path / "class.zip", A_ZIP)
        answer("The roster", tmp_path / "first.csv", ROSTER)
        keys("F5")
        wait_until(lambda: is_marked(1))

        for name, heading, marks in [("a", "Report", (20, 10)), ("b", "Defence", (20, 5))]:
            sheet = openpyxl.load_workbook(out / "marks.xlsx")
            column = 1 + [cell.value for cell in sheet.active[1]].index(heading)
            for row, mark in enumerate(marks, start=3):
                sheet.active.cell(row, column, mark)
            sheet.save(tmp_path / f"{name}.xlsx")
        keys("Return")
        time.sleep(1)
        write("24", "15")
        keys("Next", "F3")  # Bo's missing colon
        wait_until(lambda: keys("F7") or Gradebook(out).grades()[1].code_mark == 100)
        keys("Escape")
        for name in "ab":
            answer("Enter a sheet", tmp_path / f"{name}.xlsx", SHEET)
            keys("Escape")
        assert totals() == [89, 90, 65, None]

        answer("students' work", tmp_path / "again.zip", ADD_WORK, A_ZIP)
        answer("The roster", tmp_path / "grades.csv", ROSTER)
        keys("F5")
        wait_until(lambda: is_marked(2))
        keys("End", "Return")
        time.sleep(1)
        write("30", "20")
        keys("ctrl+q")
        program.wait(60)

    with start():
        keys("Down", "Down", "Down", "Return", "Down", "Down", "Down", "Return")
        answer("Open a gradebook|Browse", out)
        answer("Fill in", tmp_path / "grades.csv", FILL)
        wait_until((out / "upload" / "feedback.zip").exists)
    assert totals() == [89, 90, 65, 70]
    lines = (out / "upload" / "grades.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[4] for line in lines] == ["Grade", "17.8", "18", "13", "14"]
    assert not (tmp_path / "data" / "errors.log").exists()
