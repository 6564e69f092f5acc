"""A student who does just what the guide says sees what it says, in both languages."""

import ast
import re

import guide_windows
import pytest
from helpers import tetris
from whole_programs import write_files

from common import texts
from common.line_breaks import console_width
from course.checker.check_file import check_file
from course.guide.markdown import read_spans
from course.guide.page_view import boards_of
from course.guide.pages import blocks_of, contents, file_of, find_page
from course.hints import describe
from course.support.our_files import source_names
from engine.matches.modes import SEVEN
from engine.matches.ready_positions import POSITIONS
from tools.guide_reader import follow_guide, students_window

CHAPTERS = [entry.page for entry in contents() if entry.title[0].isdigit()]


def steps(*claims):
    found = []
    for language in texts.LANGUAGES:
        texts.use(language)
        for step in follow_guide():
            if step.claim.startswith(claims):
                found.append(pytest.param(step, id=f"{language} {step.page} {step.claim}"))
    texts.use("en")
    return pytest.mark.parametrize("step", found)


def saved(tmp_path, step):
    write_files(tmp_path, step.files)
    (tmp_path / "my_tetris.py").write_text(step.source, encoding="utf-8")
    return tmp_path / "my_tetris.py"


def blocks(page, language):
    texts.use(language)
    return blocks_of(file_of(page))


@pytest.mark.slow
@steps("prints", "begins")
def test_it_prints_what_the_page_shows(tmp_path, step):
    done = tetris("run", saved(tmp_path, step), cwd=tmp_path)
    printed = done.stdout[: len(step.text) + 1] if step.claim == "begins" else done.stdout
    assert (printed, done.stderr) == (step.text + "\n", "")


@steps("passes")
@pytest.mark.slow
def test_the_lab_passes_the_answers_one_by_one(tmp_path, step):
    report = check_file(saved(tmp_path, step))
    passed = [name for name in SEVEN if report.statuses[name] == "pass"]
    assert (passed, report.notes) == (list(SEVEN[: int(step.claim.split()[1])]), [])
    if step.page.endswith("BlockDown"):  # the page says that the hint is about a full row
        assert "A row is full" in describe.hint(report.failures["BlockDown"])


@steps("part")
def test_a_part_is_part_of_the_answer(step):
    assert {line.strip() for line in step.text.split("\n")} <= {
        line.strip() for line in step.source.split("\n")
    }


@steps("check")
def test_the_window_does_what_the_page_says(screen, monkeypatch, capsys, tmp_path, step):
    monkeypatch.chdir(tmp_path)
    with students_window(step.source) as (_, variables):
        theirs = {name: variables[name] for name in variables if name not in ("press", "tick")}
        student = guide_windows.Student(**theirs, monkeypatch=monkeypatch)
        student.printed = lambda: capsys.readouterr().out
        getattr(guide_windows, step.claim.split()[1])(student)
    assert capsys.readouterr().err == ""


@steps("check help")
def test_the_file_with_its_own_window_still_passes(tmp_path, step):
    report = check_file(saved(tmp_path, step))
    assert (report.passed, report.notes) == (7, [])


@pytest.mark.parametrize("page", CHAPTERS)
def test_each_short_exercise_has_an_answer_that_is_tested(page):
    found = blocks(page, "en")
    for number, block in enumerate(found):
        if re.match(r"\*\*[\w ]*(minutes|hour)\.\*\*", block.text):
            answer = [each for each in found if each.answer == number + 1]
            comments = [each.text.split()[0] for each in answer if each.kind == "comment"]
            assert {"prints", "begins", "check"} & set(comments), block.text


@pytest.mark.parametrize("page", CHAPTERS)
def test_both_languages_have_the_same_code_and_buttons(page):
    def outline(language):
        found = []
        for block in blocks(page, language):
            if block.detail == "python":
                found.append(re.sub(r'"[^"\n]*"|\s*#.*', "", block.text))
            elif block.kind in ("button", "comment", "answer", "heading"):
                found.append(block.text if block.kind == "comment" else block.detail)
        return found

    assert outline("zh") == outline("en")


@pytest.mark.parametrize("language", texts.LANGUAGES)
@pytest.mark.parametrize("page", CHAPTERS)
def test_buttons_boards_and_code_are_well_formed(page, language):
    found = blocks(page, language)
    for before, block in zip(found, found[1:]):
        if block.kind == "button":
            action, _, name = block.detail.partition(":")
            assert action == "lab" or name in POSITIONS
        elif block.detail == "board":
            assert all(len(set(map(len, rows))) == 1 for _, *rows in boards_of(block.text))
        elif block.detail == "python" and not before.text.startswith("from "):
            assert max(map(console_width, block.text.split("\n"))) <= 64  # it fits the Lab's editor
            comments = re.findall(r"# (.*)", re.sub(r'"[^"\n]*"', "", block.text))
            assert all(comment.isascii() == (language == "en") for comment in comments)
        elif block.kind == "paragraph":
            files = [span.text for span in read_spans(block.text) if "/" in span.text[:9]]
            assert {file for file in files if file.endswith(".py")} <= set(source_names())


def test_the_chapters_follow_the_starters_order():
    pages = [find_page(name) for name in SEVEN]
    assert pages == sorted(pages)


def test_the_reader_replaces_a_function_and_adds_a_new_one():
    from tools.guide_reader import put_code

    source = put_code("def a(): pass\nif 1: a()", "def a(): return 1\ndef b(): pass")
    assert ast.dump(ast.parse(source)) == ast.dump(
        ast.parse("def a(): return 1\ndef b(): pass\nif 1: a()")
    )
