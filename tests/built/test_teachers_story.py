"""A teacher's whole story with the Windows exe alone, by real keys and clicks, under Wine."""

import json
import time

import openpyxl
from gradebooks import LATE, NO_COLON, ON_TIME, right, worksheet, zipped
from wine_desktop import answer, wait_until, write

from course.gradebook.book import Gradebook
from tools.outside import keys

A_ZIP, ROSTER, ADD_WORK, SHEET, FILL = (750, 151), (750, 255), (110, 634), (280, 634), (490, 634)
PEOPLE = [(1, "Ann", ON_TIME), (2, "Bo", ON_TIME), (3, "Cy", ON_TIME)]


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

    with start("--lang", "en") as program:
        keys("Down", "Down", "Right", "Return", "Return", "F6")  # Teach, Set an assignment, page 2
        time.sleep(1)
        keys("Tab")
        write(
            "2026-10-01 23:59",
            "10",
            "40",
            "2",
            "A 60, F 0",
            "Two extras.",
            "Report",
            "30",
            "Defence",
            "20",
        )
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

    with start("--lang", "en"):
        keys("Down", "Down", "Right", "Return", "Down", "Down", "Down", "Return")
        answer("Open a gradebook|Browse", out)
        answer("Fill in", tmp_path / "grades.csv", FILL)
        wait_until((out / "upload" / "feedback.zip").exists)
    assert totals() == [89, 90, 65, 70]
    lines = (out / "upload" / "grades.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[4] for line in lines] == ["Grade", "17.8", "18", "13", "14"]
    assert not (tmp_path / "data" / "errors.log").exists()
