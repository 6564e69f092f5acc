"""Reading a roster, and finding out whose work is whose."""

import zipfile
from contextlib import ExitStack

import openpyxl
import pytest

from course.submissions.archives import Item
from course.submissions.find_work import ClassFolder, identify
from course.submissions.match_students import find_owners
from course.submissions.project import OUR_ZIP, PROJECT_FILE, Project, project_bytes
from course.submissions.roster import Person, Roster, Student, read_roster
from course.support.read_tables import read_sheets
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem


def people_in(file):
    return [student.person for student in read_roster(file)[0]]


def whose(tmp_path, names, people):
    """Return, for each row, the student and what is theirs."""
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    roster = Roster([Student(Person(*each)) for each in people])
    with ExitStack() as files:
        found = find_owners(ClassFolder(tmp_path, roster, files).found, roster, not people)
    return [(str(work.person), len(work.items), *work.notes) for work in found]


@pytest.mark.parametrize(
    "name",
    [
        *[f"20260001{join}张三.py" for join in ("_", "-", "+", " ", "")],
        *[f"张三{join}20260001/a.py" for join in ("_", "-", "+", " ", "")],
        "2026第五周/作业/20260001_张三.py.txt",
        "２０２６０００１＿张三(1).zip",
    ],
)
@pytest.mark.parametrize("people", [[], [("20260001", "张三")]])
def test_number_and_name_in_any_form(tmp_path, name, people):
    assert whose(tmp_path, [name], people) == [("20260001 张三", 1)]


def test_names_are_matched_as_sites_write_them(tmp_path):
    names = [
        "oneilzoe_81_990001_a.py",
        "Li Ming_4711_assignsubmission_file_a.py",
        "学生07020260007.py",
    ]
    names += ["20260004.py", "20260004_王五_报告.docx", "B2026x/a.py", "roster.csv"]
    people = [
        ("1", "Zoë O'Neil"),
        ("81", "Ming Li"),
        ("020260007", "学生07"),
        ("020260004", "王五"),
    ]
    assert [row[1:] for row in whose(tmp_path, names, people)] == [
        (1,), (1,), (1,), (2,), (1, "not_on_roster"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "names",
    [
        ["张伟_4711_assignsubmission_file/a.py"],
        ["李四_1_assignsubmission_file/a.py", "李四_2_assignsubmission_file/a.py"],
        ["20260001_李四.py"],
        ["20269999_李四.py"],
        ["20260001_王五.py"],  # a stranger who has typed a wrong number
        ["homework/20260003_李四/a.py", "homework/mine.py", "other.py"],
    ],
)
def test_a_match_in_doubt_is_not_guessed(tmp_path, names):
    people = [("20260001", "张伟"), ("20260002", "张伟"), ("20260003", "李四")]
    rows = [row[1:] for row in whose(tmp_path, names, people)]
    assert rows == [(0, "absent")] * 3 + [(1, "not_on_roster")] * len(
        {n.split("/")[0] for n in names}
    )


@pytest.mark.parametrize(
    "form",
    ["{}_tetris.py", "hw_5_{}_{}.py", "{}_pinyin.py", "第5周作业-{}{}(1).zip", "{}_方块大战.py", "1班/{}_计科1班_{}/a.py", "{1}_{0}_2_a.py", "{}_{}_2026_10_01.py"],
)  # fmt: skip
def test_words_about_the_work_speak_against_nobody(tmp_path, form):
    people = [("20260001", "周杰"), ("20260002", "班超"), ("20260003", "李四")]
    rows = whose(tmp_path, [form.format(*each) for each in people], people)
    assert rows == [(" ".join(each), 1) for each in people]


def test_namesakes_files_wait_one_by_one(tmp_path):
    names = ["一班/张伟.zip", "一班/张伟(1).zip", "二班/张伟.zip", "二班/张伟.docx"]
    rows = whose(tmp_path, names, [(f"2026000{n}", "张伟") for n in range(3)])
    assert rows[3:] == [("张伟", count, "not_on_roster") for count in (1, 1, 2)]


@pytest.mark.parametrize(
    ("name", "file"), [("20261230_Wang", "Cy.py"), ("tmp12345", "20260003_Cy.py")]
)
def test_the_number_in_the_name_of_a_classs_folder_is_nobodys(tmp_path, name, file):
    assert whose(tmp_path / name, [file], []) == [(file[:-3].replace("_", " "), 1)]


def test_a_games_numbered_pictures_are_no_students(tmp_path):
    names = ["1.py", "game/pics/2.png", "game/pics/3.png", "game/main.py"]
    rows = whose(tmp_path, names, [("1", "Ann"), ("2", "Bo"), ("3", "Cy")])
    assert rows[1:] == [("2 Bo", 0, "absent"), ("3 Cy", 0, "absent"), ("game", 1, "not_on_roster")]


def test_a_teams_number_is_not_a_participants():
    roster = Roster([Student(Person("4711", "Ann"), ("moodle 4711",))])
    names = [
        f"{name}_4711_assignsubmission_file" for name in ("Team 1", "Team 1-Ann", "Participant")
    ]
    assert [roster.match(identify(Item(name)).student).owner for name in names] == [None, 0, 0]


@pytest.mark.parametrize("name", ["20260001_Ann.zip", "homework.zip"])
@pytest.mark.parametrize("is_alone", [True, False])
def test_a_zip_from_the_lab_is_one_student(tmp_path, name, is_alone):
    files = {"20260002_Bo.py": "", "20260003_Cy.py": ""}
    stated = {PROJECT_FILE: project_bytes(Project("main.py", id="20260001", name="Ann"))}
    (tmp_path / name).write_bytes(
        zip_bytes(files if "Ann" in name else {**files, **stated}, OUR_ZIP)
    )
    with ExitStack() as opened:
        found = ClassFolder(tmp_path / name if is_alone else tmp_path, Roster(), opened).found
    assert [each.person for each in found] == [("20260001", "Ann")]


def test_an_empty_download_is_no_student(tmp_path):
    (tmp_path / "class.zip").write_bytes(zip_bytes({}))
    with ExitStack() as opened:
        assert ClassFolder(tmp_path / "class.zip", Roster(), opened).found == []


def test_a_damaged_zip_is_refused_unless_it_is_named_after_a_student(tmp_path):
    for name in ("class.zip", "20260001_Ann.zip"):
        (tmp_path / name).write_bytes(b"PK")
    with ExitStack() as opened:
        (found,) = ClassFolder(tmp_path / "20260001_Ann.zip", Roster(), opened).found
        assert found.person == ("20260001", "Ann")
        with pytest.raises(Problem, match="not a zip"):
            ClassFolder(tmp_path / "class.zip", Roster(), opened)


@pytest.mark.parametrize("inner", [PROJECT_FILE, "game.zip"])
def test_one_damaged_entry_in_a_zip_does_not_stop_the_class(tmp_path, inner):
    data = bytearray(zip_bytes({inner: "{}"}))
    data[data.index(b"PK\1\2") + 8] |= 0x20  # a flag for which zipfile raises NotImplementedError
    (tmp_path / "class.zip").write_bytes(data)
    with ExitStack() as opened:
        assert len(ClassFolder(tmp_path / "class.zip", Roster(), opened).found) == 1


def test_without_a_roster_nobody_is_merged_or_lost(tmp_path):
    names = ["hw5_ann.py", "hw5_bo.py", "20261225_ann.py", "20261225_bo.py", "张三.docx"]
    assert len(whose(tmp_path, names, [])) == 5


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("学号\t姓名\r\n007\t张三\r\n", "utf-16"),
        ('sep=;\nName;ID;Class\n张三;"=""007""";1\n;;\n', "utf-8-sig"),
        ("姓　名, 学 号 \n 张三 ,'007\n姓名,学号\n,合计 1 人", "gbk"),
        ("Student,ID,SIS User ID\n    Points Possible,,\n张三,81,007", "utf-8"),
        ("名,姓,学号\n三,张,007", "utf-8"),
    ],
)
def test_rosters_as_people_save_them(tmp_path, content, encoding):
    (tmp_path / "r.csv").write_bytes(content.encode(encoding))
    assert people_in(tmp_path / "r.csv") == [("007", "张三")]


def test_a_roster_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    sheet["B3"], sheet["D3"] = "学号", "姓名"
    sheet["B4"], sheet["D4"], sheet["B6"], sheet["D6"] = "007", "张三", 202600000001, "A & B"
    book.save(tmp_path / "r.xlsx")
    assert people_in(tmp_path / "r.xlsx") == [("007", "张三"), ("202600000001", "A & B")]
    sheet["B6"] = 123456789012345678
    book.save(tmp_path / "r.xlsx")
    with pytest.raises(Problem, match="number spoilt: line=6"):
        read_roster(tmp_path / "r.xlsx")


def test_every_visible_sheet_is_read_as_openpyxl_shows_it(tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "last year": [9, "Old"],
        "class 2": [260002, "B_x000D_"],
        "class 1": ["00260001", "A"],
    }
    for title, student in sheets.items():
        sheet = book.create_sheet(title)
        sheet.append(["ID", "Name"])
        sheet.append(student)
        sheet["A2"].number_format = "00000000"
    book["last year"].sheet_state = "hidden"
    book.save(tmp_path / "r.xlsx")
    with zipfile.ZipFile(tmp_path / "r.xlsx") as old, zipfile.ZipFile(
        tmp_path / "moved.xlsx", "w"
    ) as new:
        for name in old.namelist():  # other programs name the parts differently
            moves = [("worksheets/sheet3", "tabs/z"), ("sharedStrings.xml", "words.xml")]
            data = old.read(name).decode().replace("_x005F_", "_")
            for before, after in moves:
                name, data = name.replace(before, after), data.replace(before, after)
            new.writestr(name, data)
    judged = openpyxl.load_workbook(tmp_path / "moved.xlsx")
    visible = [sheet.title for sheet in judged if sheet.sheet_state == "visible"]
    assert list(read_sheets((tmp_path / "moved.xlsx").read_bytes())) == visible
    assert people_in(tmp_path / "moved.xlsx") == [("00260002", "B"), ("00260001", "A")]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"ID,Name\n1,A\n2.026E+11,B", "number spoilt: line=3"),
        (b"ID,Name\n1,A\n1,B", "number twice: line=3"),
        (b"A,B\n1,2", "no roster columns"),
        (b"ID,Name\n", "empty roster"),
        (b"\xd0\xcf\x11\xe0", "damaged workbook"),
        (b"PK\3\4", "damaged workbook"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(tmp_path, content, problem):
    (tmp_path / "r.csv").write_bytes(content)
    with pytest.raises(Problem, match=problem):
        read_roster(tmp_path / "r.csv")
