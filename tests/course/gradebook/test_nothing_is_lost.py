"""Marking again adds and updates. No student, file or entry is ever lost."""

import json
import shutil
import subprocess

import pytest
from gradebooks import LATE, NO_COLON, ON_TIME, PARTS, Course, right, worksheet, wrong, zipped
from helpers import TESTS, TETRIS, tetris

from common import texts
from course.contest.ranking import load_contest
from course.gradebook import check_work, mark_class
from course.gradebook.book import Gradebook, next_undo, take_back
from course.gradebook.mark_class import Amendment, Marking
from course.gradebook.publish import refresh
from course.submissions import results_folder
from course.support.jobs import finish
from engine.problem import Problem

ROSTER = "ID,Name\n20260001,Ann\n20260002,Bo\n20260003,Cy\n"
CLASS = {
    "20260001_Ann.zip": zipped({"a/mine.py": right(1), "a/report.docx": b"\0"}),
    "20260002_Bo.py": wrong(2),
}
SHEET = "ID,Report,Defence,Comment\n20260001,24,10,Fine\n20260002,20,20,\n"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("marked"))
    with texts.speaking("en"):
        course.mark(CLASS, ROSTER)
        course.enter(SHEET)
    return course.out


@pytest.fixture
def marked(course, template):
    shutil.copytree(template, course.out)
    return course


@pytest.mark.parametrize("name", ["late.zip", "20260003_Cy.zip", "20260003_Cy.py"])
def test_a_late_student_is_added_and_only_they_are_checked(marked, name):
    files, before = (
        {
            "late.zip": {"20260003_Cy.py": right(3)},
            "20260003_Cy.zip": {"mine.py": right(3), "x.png": ""},
        },
        marked.kept(),
    )
    marked.run(
        Marking(
            marked.write(name, zipped(files[name]) if name in files else right(3)),
            None,
            None,
            marked.out,
        )
    )
    assert marked.grades("name", "mark", "total", "comment") == [
        ("Ann", 100, 84, "Fine"),
        ("Bo", 0, 40, ""),
        ("Cy", 100, None, ""),
    ]
    assert marked.checked == ["20260003_Cy"] and before.items() < marked.kept().items()
    assert (marked.out / "code/20260001_Ann/mine.py").exists()
    assert "Total: 84 of 100" in (marked.out / "feedback/20260001_Ann.html").read_text("utf-8")


def test_new_work_counts_and_the_old_is_kept_and_does_not_come_back(marked):
    marked.enter("ID,Code mark\n20260002,30\n20260003,0\n")
    marked.mark({"20260002_Bo.py": right(2), "20260003_Cy.py": right(3)})
    assert marked.grades("mark", "code_mark", "needs_a_look")[1:] == [
        (100, 30, ["which_version", "new_work"]),
        (100, 0, ["new_work"]),
    ]
    assert [marked.kept()[f"20260002_Bo/{n}/20260002_Bo.py"].decode() for n in (1, 2)] == [
        wrong(2),
        right(2),
    ]
    marked.enter(
        "ID,Report,Code mark\n20260002,21,\n20260003,,90\n"
    )  # Bo's old code mark still counts
    (warning,) = marked.mark(CLASS)
    assert "older work of 20260002 Bo" in warning and marked.checked == []
    assert marked.grades("mark", "needs_a_look")[1:] == [
        (100, ["which_version", "new_work"]),
        (100, []),
    ]


def test_a_report_that_comes_later_does_not_cost_the_code_its_mark(marked):
    marked.mark({"20260001_Ann.pdf": b"%PDF\0"})
    assert marked.grades("mark", "needs_a_look")[0] == (
        100,
        ["unreadable", "which_version", "new_work"],
    )


def test_work_is_checked_again_only_if_its_mark_could_change(marked, monkeypatch):
    late = {"20260003_Cy.py": right(3)}
    marked.mark(
        late, assignment=PARTS._replace(title="New", deadline="2026-10-01 23:59", task="More")
    )
    assert marked.checked == ["20260003_Cy"]
    warnings = marked.mark(late, assignment=PARTS._replace(marks={"BlockMove": 1, "Update": 1}))
    assert len(marked.checked) == 3 and "20260002 Bo (0 → 50)" in warnings[0]
    for module in (check_work, mark_class):
        monkeypatch.setattr(module, "checker_digest", lambda: "a later release")
    assert marked.mark(late) == [] and len(marked.checked) == 3


def test_a_part_that_goes_keeps_its_marks_and_one_that_shrinks_is_refused(marked):
    (warning,) = marked.mark(CLASS, assignment=PARTS._replace(by_hand={"report": 30}))
    assert '"Defence"' in warning and marked.grades("total")[0] == (94,)
    with pytest.raises(Problem, match="points differ: .*part=Report, old=30, new=20, count=2"):
        marked.mark(CLASS, assignment=PARTS._replace(by_hand={"Report": 20}))
    marked.mark(CLASS, assignment=PARTS)
    assert marked.grades("total")[0] == (84,)


@pytest.mark.parametrize(("answer", "report", "total"), [("scale", 40, 80), ("keep", 24, 64)])
def test_a_part_with_more_points_is_scaled_or_kept_as_the_teacher_says(
    marked, answer, report, total
):
    larger = PARTS._replace(by_hand={"Report": 50, "Defence": 20})
    marked.mark(CLASS, assignment=larger, answers={"part report": answer})
    marked.mark(CLASS, assignment=larger)  # it is asked once
    assert marked.grades("by_hand", "total")[0] == ({"Report": report, "Defence": 10}, total)


def test_lost_work_is_told_and_keeps_its_mark_until_the_same_zip_restores_it(marked, monkeypatch):
    before = marked.kept()
    shutil.rmtree(marked.out / "work")
    for module in (check_work, mark_class):
        monkeypatch.setattr(module, "checker_digest", lambda: "a later release")
    _, warning = marked.mark({"20260003_Cy.pdf": b"%PDF"})
    assert warning.startswith("Files of 20260001 Ann, 20260002 Bo (2 in all) have gone")
    assert marked.grades("mark", "total")[:2] == [(100, 84), (0, 40)]
    assert marked.mark(CLASS) == ["The missing files of 20260001 Ann, 20260002 Bo (2 in all) have been restored."]  # fmt: skip
    assert before.items() < marked.kept().items() and Gradebook(marked.out).damage() == []
    assert marked.grades("total", "needs_a_look")[:2] == [(84, []), (40, [])]


@pytest.mark.parametrize("left", [None, 0, 1, 1.5])
def test_lost_entries_are_told_and_nothing_is_written_from_the_remains(marked, left):
    finish(refresh(marked.out))
    log, open_book = marked.out / "entries.jsonl", Gradebook(marked.out)
    whole = log.read_bytes()
    log.unlink() if left is None else log.write_bytes(whole[: int(left * (whole.index(b"\n") + 1))])
    before = marked.everything()
    for action in [lambda: marked.mark(CLASS), lambda: finish(refresh(marked.out)), lambda: open_book.enter([(open_book.rows[0], {"comment": "x"})])]:  # fmt: skip
        with pytest.raises(Problem, match="entries lost"):
            action()
    assert marked.everything() == before


def test_the_table_of_a_gradebook_with_lost_entries_restores_them_in_a_new_one(marked):
    finish(refresh(marked.out))
    old = marked.out.rename(marked.folder / "old")
    marked.mark(CLASS, ROSTER)
    marked.enter(old / "marks.xlsx")
    assert marked.grades("total", "comment") == [(84, "Fine"), (40, ""), (None, "")]


def test_a_last_line_without_its_newline_is_told_and_counts(marked):
    log = marked.out / "entries.jsonl"
    log.write_bytes(log.read_bytes().rstrip())
    assert Gradebook(marked.out).damage()[0].endswith("The line is whole, and it counts.")
    marked.enter("ID,Late days\n20260002,1\n")
    assert (marked.grades("total"), Gradebook(marked.out).damage()) == ([(84,), (30,), (None,)], [])


def give(course, folder, slug, answer=None):
    amendment = Amendment(course.out, slug, given=folder)
    amendment.answers = {"marks": answer}
    course.run(amendment)


@pytest.mark.parametrize(("answer", "report"), [("go", 12), ("stay", 20)])
def test_giving_work_replaces_no_mark_without_asking(marked, answer, report):
    marked.mark({"20269999_Dan.pdf": b"%PDF"})
    marked.enter("ID,Report\n20269999,12\n")
    with pytest.raises(Problem, match="marks of work.*marks=Report 12"):
        give(marked, "work/20269999_Dan/1", "20260002_Bo")
    give(marked, "work/20269999_Dan/1", "20260002_Bo", answer)
    assert marked.grades("by_hand")[1] == ({"Report": report, "Defence": 20},)
    marked.enter("ID,Name,Defence\n20269999,Dan,5\n")  # a sheet from before it was given
    assert marked.grades("by_hand")[1][0]["Defence"] == 5


def test_a_mark_that_was_cleared_on_waiting_work_clears_nothing_of_its_owners(marked):
    marked.mark({"20269999_Dan.pdf": b"%PDF"})
    book = Gradebook(marked.out)
    for value in (12, None):
        book.enter([(book.rows[-1], {"part report": value})])
    give(marked, "work/20269999_Dan/1", "20260002_Bo")
    assert marked.grades("by_hand")[1] == ({"Report": 20, "Defence": 20},)


@pytest.mark.parametrize(("answer", "mark"), [("Report", 24), ("=", None)])
def test_a_renamed_part_takes_its_marks_along_if_the_teacher_says_so(marked, answer, mark):
    renamed = PARTS._replace(by_hand={"Essay": 30, "Defence": 20})
    marked.mark(CLASS, assignment=renamed, answers={"name of part essay": answer})
    assert marked.grades("by_hand")[0] == ({"Essay": mark, "Defence": 10},)


def test_a_namesake_who_was_merged_by_mistake_is_whole_again_with_their_roster(course):
    course.mark({"x.pdf": b"x"}, "ID,Name\n20260201,Ann\n")
    course.mark({"x.pdf": b"x"}, "ID,Name\n20260101,Ann\n", answers={"roster 0": "20260201_Ann"})
    course.mark({"20260201.pdf": b"2"}, "ID,Name\n20260201,Ann\n", answers={"roster 0": "?"})
    course.enter("ID,Code mark\n20260201,50\n")
    assert [(row.person.id, len(row.works)) for row in Gradebook(course.out).students()] == [("20260101", 0), ("20260201", 1)]  # fmt: skip


def test_a_removed_student_comes_back_with_a_roster_or_with_new_work(marked):
    book = Gradebook(marked.out)
    book.enter([(row, {"removed": True}) for row in book.rows])
    marked.mark({**CLASS, "20260003_Cy.pdf": b"%PDF"}, "ID,Name\n20260001,Ann\n")
    assert marked.grades("name", "total") == [("Ann", 84), ("Cy", None)]
    assert len((marked.out / "marks.csv").read_text("utf-8").splitlines()) == 3


def test_work_given_to_the_wrong_student_can_be_given_on_with_its_marks(marked):
    marked.mark({"Dan_9_assignsubmission_file/a.pdf": b"%PDF"})
    marked.enter("ID,Code mark\n9,70\n")
    give(marked, "work/9_Dan/1", "20260002_Bo")
    marked.enter("ID,Report\n20260002,30\n")
    give(marked, "work/9_Dan/1", "20260003_Cy", "go")
    marked.mark({"Dan_9_assignsubmission_file/a.pdf": b"%PDF"})
    assert marked.grades("mark", "code_mark", "by_hand", "needs_a_look")[1:] == [
        (0, None, {"Report": 20, "Defence": 20}, []),
        (None, 70, {"Report": 30, "Defence": None}, []),
    ]
    marked.mark({"Dan_9_assignsubmission_file/a.py": right(3)})  # the answer holds for new work too
    assert marked.grades("name", "mark") == [("Ann", 100), ("Bo", 0), ("Cy", 100)]


def test_an_answer_about_a_name_without_a_number_holds_only_for_that_work(marked):
    marked.mark({"homework.pdf": b"one"})
    marked.run(Amendment(marked.out, "20260003_Cy", given="work/homework/1"))
    for content in (b"one", b"two", b"three", b"two"):
        marked.mark({"homework.pdf": content})
    assert [len(row.works) for row in Gradebook(marked.out).rows] == [1, 1, 1, 1, 1]


def test_the_teacher_chooses_the_version_and_its_lateness_goes_with_it(course):
    course.mark({"ann_7_9002_a.py": right(1)})
    course.mark({"ann_LATE_7_9003_a.py": wrong(1)})
    (warning,) = course.mark({"ann_7_9001_a.py": wrong(2)})
    assert "older work of 7 ann" in warning
    assert course.grades("mark", "late_days", "needs_a_look") == [(0, 1, ["late"])]
    course.run(Amendment(course.out, "7_ann", chosen=["work/7_ann/1"]))
    assert course.grades("mark", "late_days", "needs_a_look") == [(100, 0, [])]


def test_moodles_time_orders_the_work_and_the_worksheets(course):
    def mark(day, status):
        sheet = worksheet((1, "Ann", status)).replace(b"1 October", b"%d October" % day)
        course.mark({"Ann_1_assignsubmission_file/a.pdf": b"%d" % day}, sheet)
        row = Gradebook(course.out).rows[0]
        return [work.handed_in[8:10] for work in row.works], *course.grades(
            "late_days", "needs_a_look"
        )[0]

    mark(12, LATE)
    assert mark(2, ON_TIME) == (["02", "12"], 3, ["unreadable", "late"])
    assert mark(12, ON_TIME) == (["02", "12"], 3, ["unreadable", "late", "lateness_differs"])
    assert mark(13, ON_TIME) == (["02", "12", "13"], 0, ["unreadable"])


def test_an_old_worksheet_does_not_make_late_work_early(course):
    first, second = ({"Ann_1_assignsubmission_file/a.py": code} for code in (wrong(1), right(1)))
    course.mark(first, worksheet((1, "Ann", ON_TIME)))
    course.mark(second, worksheet((1, "Ann", LATE)))
    course.mark(first, worksheet((1, "Ann", ON_TIME)))
    course.mark(second)
    assert course.grades("mark", "late_days") == [(100, 3)]


def test_without_a_roster_a_student_is_known_again_and_a_shared_date_merges_nobody(course):
    course.mark({"20260001.py": wrong(1), "20261225_bo.py": right(2)})
    course.mark({"20260001_Ann.py": right(1), "20261225_cy.py": wrong(3)})
    assert course.grades("id", "name", "mark") == [
        ("20260001", "Ann", 100),
        ("20261225", "bo", 100),
        ("20261225", "cy", 0),
    ]


def test_edited_files_and_the_teachers_own_stay(marked):
    for name in ("marks.xlsx", "feedback/20260001_Ann.html", "notes.txt"):
        (marked.out / name).write_text("mine")
    for _ in range(2):
        marked.mark(CLASS)
    assert sorted(path.name for path in marked.everything() if path.read_bytes() == b"mine") == [
        "20260001_Ann.html",
        "marks.xlsx",
        "notes.txt",
    ]
    assert sorted(path.name for path in marked.out.rglob("*(*")) == [
        "20260001_Ann (2).html",
        "marks (2).xlsx",
    ]


def test_attaching_choosing_and_giving_check_one_student_and_outlast_a_new_marking(course):
    files = {
        "20260001_Ann.rar": b"Rar!\x1a\x07\0",
        "20260002_Bo/a.py": right(2),
        "20260002_Bo/b.py": wrong(2),
        "20260009_Cy.py": right(3),
    }
    course.mark(files, ROSTER)
    course.enter("ID,Report\n20260009,12\n")
    course.run(
        Amendment(course.out, "20260001_Ann", attached=course.write("unpacked.py", right(1)))
    )
    assert course.checked == ["20260001_Ann"]
    course.run(Amendment(course.out, "20260002_Bo", chosen=["work/20260002_Bo/1", "b.py"]))
    course.run(Amendment(course.out, "20260003_Cy", given="work/20260009_Cy/1"))
    for _ in range(2):
        assert course.grades("id", "mark", "file", "needs_a_look") == [
            ("20260001", 100, "unpacked.py", []),
            ("20260002", 0, "b.py", []),
            ("20260003", 100, "20260009_Cy.py", []),
        ]
        assert course.grades("by_hand")[2][0]["Report"] == 12 and len(course.kept()) == 5
        course.mark(files, ROSTER)
    course.enter("ID,Report\n20260003,13\n")
    course.mark({"20260002_Bo.py": right(4)})  # it counts instead of the file that was chosen
    assert course.grades("mark", "by_hand")[1:] == [
        (100, {"Report": None, "Defence": None}),
        (100, {"Report": 13, "Defence": None}),
    ]


def test_work_that_is_given_to_its_owner_stays_late(course):
    course.mark({"nobody_LATE_4712_90003_mine.py": right(1)}, ROSTER)
    course.run(Amendment(course.out, "20260003_Cy", given=Gradebook(course.out).rows[-1].counted))
    assert course.grades("mark", "late_days") == [(None, 0), (None, 0), (100, 1)]


@pytest.mark.system
def test_two_windows_and_a_marking_at_once(marked):
    one, other = Gradebook(marked.out), Gradebook(marked.out)
    marking = Marking(
        marked.write("late.zip", zipped({"20260003_Cy.py": right(3)})), None, None, marked.out
    )
    running = marking.run(lambda *progress: None)
    next(running)
    one.enter([(one.rows[0], {"part report": 1})])
    other.enter([(other.rows[0], {"part defence": 2})])
    marked.run(Amendment(marked.out, "20260002_Bo", attached=marked.write("b.py", right(2))))
    finish(running)
    assert marked.grades("mark", "total") == [(100, 53), (100, 90), (100, None)]


@pytest.mark.system
def test_sheets_entered_by_several_processes_all_arrive(marked):
    sheets = [marked.write(f"{n}.csv", f"ID,Late days\n2026000{n},{n}\n") for n in (1, 2, 3)]
    runs = [
        subprocess.Popen(
            [*TETRIS, "lab", "grades", str(marked.out), "--enter", str(sheet)],
            stdout=subprocess.DEVNULL,
        )
        for sheet in sheets
    ]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert marked.grades("late_days") == [(1,), (2,), (3,)]
    assert (marked.out / "marks.csv").read_text("utf-8").splitlines()[-1].endswith(",5")


@pytest.mark.system
def test_a_line_cut_off_by_a_kill_is_dropped_and_a_damaged_one_is_named(marked):
    log = marked.out / "entries.jsonl"
    log.write_bytes(log.read_bytes() + b'{"time": "x", "changes": [["20260001_Ann", "", "code_m')
    marked.enter("ID,Late days\n20260002,1\n")
    assert marked.grades("total") == [(84,), (30,), (None,)]
    log.write_bytes(log.read_bytes().replace(b'"changes"', b"", 1))
    with pytest.raises(Problem, match="not json: line=2"):
        Gradebook(marked.out)


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    "moves", [0, 3, 6, *[pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 4, 5)]]
)
def test_a_kill_while_the_results_are_saved_loses_nothing(marked, monkeypatch, moves):
    rename, left = (
        results_folder.rename_over,
        iter(range(moves + 1)),
    )  # the first is in the temporary folder

    def rename_or_die(*names):
        if next(left, None) is None:
            raise Killed
        rename(*names)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(results_folder, "rename_over", rename_or_die)
        marked.mark({"20260003_Cy.py": NO_COLON})
    assert marked.grades("total")[:2] == [(84,), (40,)]
    marked.mark({"20260003_Cy.py": NO_COLON})
    assert marked.kept()["20260003_Cy/1/20260003_Cy.py"].decode() == NO_COLON
    assert "SyntaxError" in (marked.out / "feedback/20260003_Cy.html").read_text("utf-8")
    assert (marked.out / "code/20260003_Cy/20260003_Cy.py").exists() and not list(
        marked.out.rglob("*(*")
    )


@pytest.mark.system
def test_results_of_format_1_open_as_a_gradebook(course):
    stored = TESTS / "fixtures" / "version1" / "whole_marks"
    shutil.unpack_archive(stored / "results.zip", course.out)
    before = course.everything()
    done = tetris("lab", "grades", course.out, "--json")
    released = [json.loads(line) for line in (stored / "printed.jsonl").read_text().splitlines()]
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [{name: line[name] for name in old} for line, old in zip(lines, released)] == released
    assert [line["needs_a_look"] for line in lines] == [[], [], ["syntax_error"], []]
    assert course.everything() == before

    course.enter("ID,Code mark,Comment\n20260002,50,Near\n")
    finish(refresh(course.out))
    page = (course.out / "feedback/20260002_Bo.html").read_text("utf-8")
    assert (
        "Total: 50 of 100" in page
        and page.count("<svg")
        == before[course.out / "feedback/20260002_Bo.html"].count(b"<svg")
        > 0
    )
    course.mark({"20260004_Di.py": right(4)})
    assert (course.checked, course.grades("total")) == (
        ["20260004_Di"],
        [(100,), (50,), (0,), (100,)],
    )
    course.mark((stored / "class.zip").read_bytes())
    assert course.grades("total", "needs_a_look") == [
        (100, []),
        (50, []),
        (0, ["syntax_error"]),
        (100, []),
    ]
    assert "20260001_Ann/2/report.docx" in course.kept()


def test_work_in_results_of_format_1_can_be_given_at_the_first_try(course):
    stored = TESTS / "fixtures" / "version1" / "whole_marks"
    shutil.unpack_archive(stored / "results.zip", course.out)
    ann, *_, di = Gradebook(course.out).rows
    course.run(Amendment(course.out, di.slug, given=ann.works[0].folder))
    assert course.grades("name", "mark") == [("Ann", None), ("Bo", 98), ("Cy", 0), ("Di", 100)]


def test_the_earliest_stored_results_open():
    book = Gradebook(TESTS / "fixtures" / "version1" / "marks")
    assert [(grade.person.id, grade.total) for grade in book.grades()] == [
        ("020260000001", 100),
        ("020260000002", None),
    ]
    assert (book.assignment.width, book.rows[0].code) == (
        12,
        "code/020260000001_学生001/俄罗斯方块.py",
    )


def test_a_stored_gradebook_and_contest_of_format_2_open(course):
    shutil.unpack_archive(TESTS / "fixtures" / "version2" / "results.zip", course.folder)
    assert course.grades("name", "mark", "late_days", "comment", "total", "needs_a_look") == [
        ("Ann", 100, 0, "好", 84, []),
        ("Bo", 0, 3, "", 55, ["late"]),
        ("Cy", None, 0, "", None, []),
    ]
    (course.out / "feedback" / "2_Bo.html").unlink()
    finish(refresh(course.out))
    assert "<svg" in (course.out / "feedback" / "2_Bo.html").read_text("utf-8")
    larger = Gradebook(course.out).assignment._replace(by_hand={"Report": 45, "Defence": 20})
    marking = Marking(None, None, larger, course.out)
    marking.answers = {"part report": "scale"}
    course.run(marking)
    assert course.grades("by_hand", "late_days", "total", "needs_a_look")[:2] == [
        ({"Report": 36, "Defence": 10}, 0, 81, []),
        ({"Report": 45, "Defence": 20}, 3, 59.5, ["late"]),
    ]
    entries, seed = load_contest(course.folder / "contest")
    assert (seed, [entry.numbers()[0] for entry in entries]) == (1, [1, None, None])


@pytest.mark.parametrize("version", [2, 3])
def test_a_stored_gradebook_with_given_chosen_and_waiting_work_opens_whole(course, version):
    shutil.unpack_archive(TESTS / "fixtures" / f"version{version}" / "gradebook.zip", course.folder)
    printed = list(map(json.loads, (course.folder / "printed.jsonl").read_text().splitlines()))
    kept = course.kept()
    assert course.grades(*printed[0]) == [tuple(line.values()) for line in printed]
    course.mark((course.folder / "class.zip").read_bytes())
    fields = [field for field in printed[0] if field != "notes"]  # their words have changed
    assert course.grades(*fields) == [tuple(map(line.get, fields)) for line in printed]
    assert course.kept() == kept
    take_back(book := Gradebook(course.out), next_undo(book))
    assert course.grades("total") != [(line["total"],) for line in printed]
