"""The built files, run from a read-only folder with a Chinese name; Windows in a fresh Wine."""

import importlib.util
import json
import os
import shutil
import struct
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
import xlrd
import xlwt
from helpers import ROOT, TESTS, last_json, tetris
from student_files import PRINTS_ITS_KEYS, on_the_new_starter
from whole_programs import CHECK, NOTEBOOKS, RUN, RUN_ARGUMENTS, files_in, write_files

from course.support.student_modules import NOT_IN_EXE
from tools.build_exe import MAX_BYTES
from tools.made_up_class import solution, write_class
from tools.outside import final_state, keys, running
from tools.wine import windows_path

EXES = ["tetris", "tetris.exe"]
if (ROOT / "dist" / "win7").exists():  # .ci/run builds it only when it has to
    EXES.append("win7/tetris.exe")


@pytest.fixture(scope="module", params=EXES)
def exe(request, screen, tmp_path_factory):
    is_windows = request.param.endswith(".exe")
    folder, desk = tmp_path_factory.mktemp("机房 共享"), tmp_path_factory.mktemp("学生 桌面")
    built = ROOT / "dist" / request.param
    file = shutil.copy(built, folder / f"俄罗斯 {built.name}")
    folder.chmod(0o555)
    base = request.getfixturevalue("windows") if is_windows else os.environ
    name = windows_path if is_windows else str
    environment = {**base, "DISPLAY": os.environ["DISPLAY"], "TETRIS_HOME": name(desk / "data")}
    command = ["wine", str(file)] if is_windows else [str(file)]

    def run(*arguments, cwd=desk):
        done = subprocess.run(
            [*command, *arguments], env=environment, cwd=cwd, input=b"", capture_output=True,
            timeout=120,
        )  # fmt: skip
        return done.returncode, (done.stdout + done.stderr).decode()

    def start(*arguments):
        return running([*command, *arguments, "--json"], environment)

    yield SimpleNamespace(
        run=run, start=start, file=file, desk=desk, name=name, built=request.param
    )
    assert list(folder.iterdir()) == [file]
    folder.chmod(0o755)


def test_its_size(exe):
    assert exe.file.stat().st_size <= MAX_BYTES


def test_the_windows_exe_has_no_console_and_has_an_icon_and_a_version():
    from tools.bundle import icon_picture

    content = (ROOT / "dist" / "tetris.exe").read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    assert struct.unpack_from("<H", content, header + 92) == (2,)  # the subsystem "GUI"
    assert icon_picture(32) in content
    assert "Classroom Tetris".encode("utf-16-le") in content


def test_the_self_test_passes_and_leaves_the_data_alone(exe):
    status, output = exe.run("--self-test")
    assert status == 0, output
    assert not (exe.desk / "data").exists()


def test_commands_print_to_a_pipe(exe):
    assert exe.run("--version")[1].startswith("Classroom Tetris")
    assert exe.run("--help", "--lang", "zh")[1].startswith("用法")
    assert "game.now_block = moved" in exe.run("classic", "--keys", "a", "--trace")[1]
    assert exe.run("chess")[0] == 2


def test_replays_end_as_on_every_other_python(exe):
    fixtures = TESTS / "fixtures" / "version1"
    output = exe.run("replay", exe.name(fixtures / "replay-modern-duel.json"), "--json")[1]
    assert (
        last_json(output) == last_json((fixtures / "replay-ends.json").read_text())["modern-duel"]
    )


def test_real_keys_and_the_inspector(exe):
    with exe.start("classic", "--lang", "zh", "--blocks", "OO") as game:
        keys("a", "Left", "space", "F2", "F5", "d", "F8", "F7", "F5", "KP_Right")
        player = final_state(game)["players"][0]
    assert player["board"][-1] == "..OO......"
    assert {y for x, y in player["falling"]} == {6, 7}


def test_restart_rewind_leave_and_continue_by_real_keys(exe):
    with exe.start("classic", "--blocks", "OOO") as game:
        keys("space", "r", "r", "a", "space")
        keys("d", "F5", *["F6"] * 12, "F9", "F5", "d", "space")
        keys("Alt_L", "Escape", "Up", "Return", "Return")
        time.sleep(1)
        keys("space")
        board = final_state(game)["players"][0]["board"]
    assert board[-1].startswith("...OO")
    assert "".join(board).count("O") == 12


def test_from_lab_new_to_lab_play(exe):
    path = exe.desk / "我的.py"
    assert exe.run("lab", "new", "我的.py", "--lang", "zh")[0] == 0
    own = "\nimport copy\ndef BlockMove(game, dy):\n    game.now_block.y += 2 * dy\n"
    path.write_bytes((path.read_text("utf-8-sig") + own).encode("gbk"))
    status, output = exe.run("lab", "check", "我的.py", "--json")
    assert (status, last_json(output)["functions"]["BlockMove"]) == (1, "fail")
    with exe.start("lab", "play", exe.name(path), "--blocks", "O") as game:
        time.sleep(1)
        keys("a", "space")
        assert final_state(game)["players"][0]["board"][-1] == "..OO......"


def test_it_runs_a_beginners_script_and_the_finished_starter(exe):
    (exe.desk / "helper.py").write_text("def double(n): return 2 * n")
    script = "import tkinter.messagebox, turtle, helper\nprint(helper.double(21))\nexit(3)"
    (exe.desk / "脚本.py").write_text(script)
    status, output = exe.run("run", "脚本.py")
    assert (status, output.strip()) == (3, "42")
    (exe.desk / "done.py").write_text(on_the_new_starter(PRINTS_ITS_KEYS), encoding="utf-8")
    with exe.start("run", exe.name(exe.desk / "done.py")) as game:
        keys("Left", "space", "q")
        assert game.communicate(timeout=60)[0].split() == [b"'a'", b"'", b"'", b"'q'"]


def test_a_class_with_runaway_files(exe):
    folder = shutil.copytree(TESTS / "solutions", exe.desk / "一班")
    (folder / "random.py").write_text("import itertools\nsum(itertools.repeat(0))")
    (folder / "memory.py").write_text("rows = []\nwhile True: rows.append([0] * 10**6)")
    assert exe.run("lab", "check", "一班", "--csv", "成绩.csv")[0] == 1
    rows = (exe.desk / "成绩.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["7", "0", "7", "0", "7", "7"]


def test_marking_a_zip_with_gbk_names(exe):
    export, roster = write_class(exe.desk / "二班", 4)
    options = ["--roster", exe.name(roster), "--out", "成绩", "--json"]
    status, output = exe.run("lab", "mark", exe.name(export), *options)
    rows = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert (status, [row["mark"] for row in rows]) == (0, [100, 55, 85, 70]), output
    assert rows[0]["file"] == "作业/俄罗斯方块.py"


def test_it_reads_an_xls_roster_and_fills_it(exe):
    book = xlwt.Workbook()
    sheet = book.add_sheet("一班")
    for row, cells in enumerate([["学号", "姓名", "分数"], [20260001, "张三"]]):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    folder = write_files(exe.desk / "xls", {"class/20260001.py": solution()})
    book.save(folder / "名单.xls")
    options = ["--roster", "名单.xls", "--out", "book", "--json"]
    status, output = exe.run("lab", "mark", "class", *options, cwd=folder)
    rows = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    assert (status, [row["name"] for row in rows]) == (0, ["张三"]), output
    assert exe.run("lab", "grades", "book", "--fill", "名单.xls", cwd=folder)[0] == 0
    filled = xlrd.open_workbook(folder / "book" / "upload" / "名单.xls")
    assert filled.sheet_by_name("一班").row_values(1) == [20260001, "张三", 100]


def test_a_contest_is_repeatable_and_stops_a_slow_player(exe):
    (exe.desk / "slow.py").write_text("def ChooseKeys(game):\n    while True: pass")
    keys_in_a_set = "def ChooseKeys(game):\n    return str(list({'a', 'b', 'c', 'x', 'y', 'z'}))"
    (exe.desk / "order.py").write_text(keys_in_a_set)
    runs = [exe.run("contest", "slow.py", "order.py", "--seed", "1", "--json") for _ in range(2)]
    rows = [[line for line in output.splitlines() if line[0] == "{"] for _, output in runs]
    assert rows[0] == rows[1] and "more than a second" in rows[0][0] and "bad_keys" in rows[0][1]


def marks_in(output):
    return [json.loads(line)["mark"] for line in output.splitlines() if line.startswith("{")]


def test_programs_with_dialogs_files_and_modules_get_their_marks(exe):
    for name, (_, files) in CHECK.items():
        write_files(exe.desk / "check" / name, files)
    right = [name for name in CHECK if CHECK[name][0].startswith("100")]
    clocks = [name for name in CHECK if name not in right]
    mains = [f"check/{name}/main.py" for name in [*right, *clocks]]
    marks = marks_in(exe.run("lab", "check", *mains, "--json")[1])
    from_source = tetris("lab", "check", *mains[len(right) :], "--json", cwd=exe.desk).stdout
    assert marks == [100] * len(right) + marks_in(from_source)
    assert [files_in(exe.desk / "check" / name) for name in CHECK] == [
        files for _, files in CHECK.values()
    ]


def test_syntax_that_is_new_in_python_3_12_gets_full_marks(exe):
    if exe.built.startswith("win7"):
        pytest.skip("the Windows 7 exe has Python 3.8")
    own = 'scores = {"best": 900}\nlabel = f"Best: {scores["best"]}"\n'
    (exe.desk / "quotes.py").write_text(own + solution(), encoding="utf-8")
    assert marks_in(exe.run("lab", "check", "quotes.py", "--json")[1]) == [100]


def test_marking_notebooks(exe):
    write_files(exe.desk / "notebooks", NOTEBOOKS)
    output = exe.run("lab", "mark", "notebooks", "--out", "notebook marks", "--json")[1]
    assert marks_in(output) == [100] * len(NOTEBOOKS)


def test_run_is_python(exe):
    for name, files in RUN.items():
        folder = write_files(exe.desk / "run" / name, files)
        status, output = exe.run("run", "main.py", *RUN_ARGUMENTS, cwd=folder)
        command = [sys.executable, "main.py", *RUN_ARGUMENTS]
        real = subprocess.run(command, cwd=folder, capture_output=True, text=True, input="")
        assert (name, status, output.splitlines()) == (
            name,
            real.returncode,
            (real.stdout + real.stderr).splitlines(),
        )


IMPORT_ALL = """
import sys, warnings
warnings.simplefilter("ignore")
for name in sys.argv[1:]:
    try:
        __import__(name)
    except ImportError:
        print(name)
"""
NOT_FOR_IMPORT = {"antigravity", "this"}
UNIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}
NEWER_THAN_3_8 = {"graphlib", "tomllib", "zoneinfo"}
REMOVED_BY_3_13 = {
    "aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "imghdr", "imp",
    "mailcap", "nntplib", "ossaudiodev", "pipes", "smtpd", "sndhdr", "spwd", "sunau", "telnetlib",
    "uu", "xdrlib",
}  # fmt: skip


def test_it_has_the_standard_library_and_is_truthful_about_the_rest(exe):
    names = {name for name in sys.stdlib_module_names - NOT_FOR_IMPORT if name[0] != "_"}
    names = sorted(filter(importlib.util.find_spec, names - REMOVED_BY_3_13))
    (exe.desk / "all.py").write_text(IMPORT_ALL)
    missing = set(exe.run("run", "all.py", *names)[1].split())
    assert missing - UNIX_ONLY - NEWER_THAN_3_8 == set(NOT_IN_EXE) & set(names)
    (exe.desk / "secure.py").write_text("import ssl")
    assert "standard library, but not ssl" in exe.run("run", "secure.py")[1]


def test_the_linux_exe_has_smooth_fonts_and_finds_the_time_zones(screen, tmp_path):
    (tmp_path / "a.py").write_text(
        "import tkinter, zoneinfo\n"
        "print(tkinter.Tk().eval('tk::pkgconfig get fontsystem'), zoneinfo.TZPATH[0])"
    )
    output = subprocess.check_output([ROOT / "dist" / "tetris", "run", tmp_path / "a.py"])
    assert output == b"xft /usr/share/zoneinfo\n"
