"""`lab questions`, and the pages that it writes."""

import html
import json
import re
import shutil
import subprocess
import sys

import pytest
from gradebooks import NO_COLON, Course, right, table
from helpers import lacking, tetris
from question_sets import ONLY_MOVE, STYLES, ask, subject_of

from common import texts
from course.assignment.settings import DEFAULT
from course.questions.pages import Sheet, write_pages


def words_of(path):
    """Return the text of each student's part of a page."""
    parts = re.split('<div class="sheet"|<section><h3>(?=1000)', path.read_text("utf-8"))[1:]
    return [html.unescape(re.sub("<[^>]*>", " ", part)) for part in parts]


def test_json_has_the_fixed_fields_and_the_terminal_the_same_questions(tmp_path):
    source = STYLES["right"]["main.py"]
    (tmp_path / "我的.py").write_bytes(("# 作业\n" + source).replace("\n", "\r\n").encode("gbk"))
    done = tetris("lab", "questions", "我的.py", "--json", "--seed", "3", cwd=tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    fields = ["kind", "function", "file", "line", "question", "answer"]
    assert (done.returncode, done.stderr) == (0, "")
    assert [list(line) for line in lines] == [fields] * 4 + [[*fields, "broken"]]
    assert {line["file"] for line in lines} == {"我的.py"}
    mended = lines[4]["broken"].split("\n")
    mended[lines[4]["line"] - 1] = lines[4]["answer"]
    assert list(map(str.strip, mended)) == list(map(str.strip, f"# 作业\n{source}".split("\n")))
    printed = tetris("lab", "questions", "我的.py", "--seed", "3", cwd=tmp_path).stdout
    assert all(line["question"] in printed for line in lines)
    assert printed.splitlines()[-5].startswith("1. Answer: ")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["empty.py"], 1, "none of the functions is written"),
        (["empty.ipynb"], 2, "notebooks"),
        (["missing.py"], 2, "missing.py"),
        (["empty.py", "--seed", "two"], 2, "--seed"),
        (["."], 2, "does not hold results"),
    ],
)
def test_bad_input_is_named(tmp_path, arguments, status, words):
    (tmp_path / "empty.py").write_text("x = 1\n")
    (tmp_path / "empty.ipynb").write_text('{"cells": []}')
    done = tetris("lab", "questions", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "") and words in done.stderr


@pytest.mark.slow
def test_a_class_gets_a_sheet_each_and_a_key(tmp_path):
    course, name = Course(tmp_path), "<b>Ann</b> & co"
    roster = [["ID", "Name"], ["10001", name], ["10002", "Bo"], ["10003", "Cy"], ["10004", "Di"]]
    files = {"10001.py": right(1), "10002.py": right(1), "10003.py": NO_COLON}
    course.mark(files, table(roster), DEFAULT)
    course.fix_questions()
    before = course.everything()
    done = tetris("lab", "questions", "out", "--out", "paper", "--json", cwd=tmp_path)
    assert done.returncode == 0 and "10003 Cy, 10004 Di" in done.stderr
    assert course.everything() == before
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["id"] for line in lines] == ["10001"] * 5 + ["10002"] * 5
    assert not {each["question"] for each in lines[:4]} & {each["question"] for each in lines[5:]}
    sheets, keys = (words_of(tmp_path / "paper" / f"{n}.html") for n in ("questions", "answers"))
    assert len(sheets) == len(keys) == 4 and name in sheets[0] and name in keys[0]
    assert lines[4]["answer"] in keys[0] and lines[4]["broken"] != right(1)
    assert "does not load" in keys[2] and "Nothing was handed in" in keys[3]

    (tmp_path / "paper" / "answers.html").write_text("my own notes")
    refused = tetris("lab", "questions", "out", "--out", "paper", cwd=tmp_path)
    assert refused.returncode == 2 and "answers.html" in refused.stderr
    assert (tmp_path / "paper" / "answers.html").read_text() == "my own notes"


def test_a_sheet_does_not_print_the_answer_to_its_repair(tmp_path):
    found = ask(subject_of(tmp_path, ONLY_MOVE))
    write_pages(tmp_path, [Sheet("10001", found)], DEFAULT, 0)
    assert found.questions[-1].kind == "repair"
    assert "Repair" not in words_of(tmp_path / "questions.html")[0]
    assert "The repair is left out" in words_of(tmp_path / "answers.html")[0]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Chromium is found by its name on Linux")
def test_chromium_prints_a_student_on_a_few_pages(tmp_path):
    if not shutil.which("chromium"):
        lacking("no browser: sudo apt install chromium")
    wide = DEFAULT._replace(width=16, marks={"Update": 1, "BlockDown": 1, "BlockRotate": 1})
    for assignment, styles in [(DEFAULT, ["plain", "methods", "starter"]), (wide, ["no_engine"])]:
        subjects = [subject_of(tmp_path / name, STYLES[name], assignment) for name in styles]
        sheets = [Sheet("学生", ask(each, seed)) for each in subjects for seed in range(2)]
        for language in ("en", "zh"):
            with texts.speaking(language):
                write_pages(tmp_path, sheets, assignment, 0)
            command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/b"]
            command += [f"--print-to-pdf={tmp_path}/a.pdf", str(tmp_path / "questions.html")]
            subprocess.run(command, check=True, capture_output=True, timeout=120)
            pdf = (tmp_path / "a.pdf").read_bytes()
            assert len(sheets) <= len(re.findall(rb"/Type /Page\b", pdf)) <= 4 * len(sheets)
