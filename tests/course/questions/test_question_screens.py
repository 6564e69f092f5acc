"""A student practises in the Lab, and a teacher holds a defence, in the real window."""

from random import Random

import pytest
from gradebooks import PARTS, Course, right
from lab_windows import open_lab, type_in, wait_for
from question_sets import ONLY_MOVE, STYLES, ask, subject_of
from student_files import RIGHT

from course.lab.student_game import step_through_question
from course.questions import wording
from tools.tour import misfits


@pytest.fixture(autouse=True)
def same_questions(monkeypatch):
    monkeypatch.setattr("course.questions.practice_screen.Random", lambda: Random(1))


def wait(window):
    screen = window.top
    wait_for(window, lambda: not screen.work)
    window.root.focus_force()
    screen.focus()
    window.root.update()
    assert misfits(window.real) == []


def answer(window, words):
    """Give an answer as a student does: with a letter, or in the field."""
    if window.top.turn.question.has_choices:
        window.tap(words.lower())
    else:
        window.top.field.words.set(words)
        window.tap("Return")
    wait(window)


@pytest.mark.slow
def test_a_student_practises_and_is_told_what_to_look_at_again(window, tmp_path):
    lab, path = open_lab(window, tmp_path, RIGHT)
    window.until("7 of 7")
    window.click("Practise the defence")
    assert "Making questions" in window.text()
    wait(window)
    first, *middle, repair = [turn.question for turn in window.top.turns]
    wrong = next(n for n in "AB" if n != first.answer) if first.has_choices else "999"
    answer(window, wrong)
    assert f"{wrong} is not right. Answer: {wording.answer_text(first)}" in window.text()
    for question in middle:
        window.tap("Return")
        assert "Answer:" not in window.text()
        answer(window, question.answer)
        assert "Right. Answer:" in window.text()
    window.tap("Return")
    window.tap(*["Down"] * (1 + repair.shown_lines().index(repair.edits[0])))
    assert window.top.field.get() == repair.edits[0].code.strip()
    answer(window, window.top.field.get())
    assert "still fails" in window.text()
    answer(window, repair.answer)
    assert "passes again" in window.text()
    window.tap("Return")
    assert "4 of 5" in window.text()
    assert f"Look again at: {first.position.function}." in window.text()
    window.tap("Escape")
    window.root.update()
    lab.editor.go_to(1)
    type_in(window, "x")
    assert (lab.editor.content(), path.read_text()) == ("x" + RIGHT, RIGHT)


def test_questions_are_offered_when_a_function_begins_to_pass(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, ONLY_MOVE.replace("+ dy", "- dy"))
    window.until("0 of 7")
    offer = "BlockMove passes: try a question or two"
    assert offer not in window.buttons()
    lab.editor.set_content(ONLY_MOVE, can_undo=True)
    window.control("s")
    window.until("1 of 7")
    window.click(offer)
    wait(window)
    assert [turn.question.position.function for turn in window.top.turns] == ["BlockMove"] * 2
    window.tap("F3", "F2")
    program = window.top.program
    window.tap("Escape")
    assert window.top is lab and program.process.poll() is not None


def test_one_question_about_a_short_function_needs_no_apology(window, tmp_path):
    open_lab(window, tmp_path, RIGHT)[0].practise("GenerateBlock")
    wait(window)
    assert ([turn.question.kind for turn in window.top.turns], window.notice()) == (["repair"], "")


def test_leaving_while_questions_are_made_goes_back_to_the_lab(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "def Update(game)\n")
    lab.practise("")
    window.tap("Escape")
    assert window.top is lab
    lab.practise("")
    window.until("the file does not load")


@pytest.mark.parametrize("kind", ["trace", "change"])
def test_show_me_stops_at_the_line_as_the_question_has_it(window, tmp_path, kind):
    subject = subject_of(tmp_path / "mine", STYLES["several_files"])
    (question,) = ask(subject, 0, [kind]).questions
    step_through_question(window.real, subject.path, question)
    step = window.top.walk.recording.steps[window.top.walk.index]
    assert (step.file, step.line) == (
        str(subject.path.parent / question.line.file),
        question.line.number,
    )
    text, (_, number, code) = window.top.source.text, (question.edits or [question.line])[0]
    assert text.get(*text.tag_ranges("current")).strip().startswith(f"{number} {code}")


@pytest.mark.slow
def test_a_teacher_holds_a_defence_and_enters_its_mark(window, tmp_path, monkeypatch):
    course, opened = Course(tmp_path), []
    monkeypatch.setattr("course.gradebook.marks_screen.open_document", opened.append)
    course.mark({"10001.py": right(1)}, None, PARTS._replace(marks={"Update": 1, "BlockDown": 1}))
    course.fix_questions()
    window.real.open("gradebook", course.out).open_row()
    window.tap("F10")
    wait(window)
    screen = window.top
    questions = [turn.question for turn in screen.turns]
    assert len(questions) == 5 and "Answer:" not in window.text()
    window.tap("Next", "F3")
    assert f"Answer: {questions[1].answer}" in window.text()
    window.tap("F5")
    wait(window)
    assert screen.turn.question != questions[1] and "Answer:" not in window.text()
    assert screen.turn.question.kind == "trace"
    window.tap("Tab")
    window.root.update()
    type_in(window, "17")
    window.tap("Next")  # with no Enter: the student's answer must not go into the mark
    window.root.update()
    type_in(window, "3")
    window.tap("Escape")
    assert window.name == "DeskScreen"
    assert course.grades("by_hand") == [({"Report": None, "Defence": 17},)]
    window.root.update()
    type_in(window, "25\n")
    window.tap("Escape")
    assert course.grades("total") == [(92,)]

    window.click("Print questions")
    window.until("Ready to print")
    window.click("Open the sheets")
    assert opened == [course.out / "defence" / "questions.html"]
    key = (course.out / "defence" / "answers.html").read_text("utf-8")
    assert all(wording.title(each, n) in key for n, each in enumerate(questions[:4], start=1))
