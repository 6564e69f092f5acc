"""A check sees what Run sees, leaves no trace, and gives one file one mark."""

import json
import os

import pytest
from helpers import last_json, tetris
from own_solution import DATA, RIGHT, SEVEN, change
from student_files import RIGHT as ON_THE_FIRST_STARTER
from whole_programs import CHECK, NEW_GAME, OVER, files_in, write_files

from course.checker.check_file import check_file

pytestmark = pytest.mark.system

RIGHT_CASES = {name: files for name, (result, files) in CHECK.items() if result.startswith("100")}


@pytest.mark.parametrize(
    "has_display",
    [pytest.param(False, marks=pytest.mark.slow), True],
    ids=["no display", "display"],
)
def test_right_programs_get_100_and_leave_no_trace(screen, tmp_path, monkeypatch, has_display):
    if not has_display:
        monkeypatch.delenv("DISPLAY", raising=False)
    mains = [write_files(tmp_path / name, RIGHT_CASES[name]) / "main.py" for name in RIGHT_CASES]
    done = tetris("lab", "check", *mains, "--json")
    assert [json.loads(line)["mark"] for line in done.stdout.splitlines()] == [100] * len(mains)
    assert {name: files_in(tmp_path / name) for name in RIGHT_CASES} == RIGHT_CASES


@pytest.mark.slow
def test_marking_gives_them_100_too(tmp_path):
    for number, files in enumerate(RIGHT_CASES.values(), start=1001):
        write_files(tmp_path / "class" / f"{number}_student", files)
    done = tetris("lab", "mark", tmp_path / "class", "--out", tmp_path / "out", "--json")
    marks = [json.loads(line)["mark"] for line in done.stdout.splitlines()]
    assert (marks, done.returncode) == ([100] * len(RIGHT_CASES), 0)
    assert "does_not_start" not in done.stdout


PACKAGES = {
    "by its name": ("from game.data import *\n", {"game/__init__.py": ""}),
    "from a dot": ("from .data import *\n", {"game/__init__.py": "from .rules import *\n"}),
    "without an init file": ("from game import data\nfrom game.data import *\n", {}),
}


@pytest.mark.parametrize("name", PACKAGES)
def test_a_file_in_a_package(tmp_path, name):
    imports, more = PACKAGES[name]
    write_files(tmp_path, {"game/rules.py": imports + SEVEN, "game/data.py": DATA, **more})
    report = check_file(tmp_path / "game" / "rules.py")
    assert (report.notes, report.mark) == ([], 100)


def test_marking_lets_a_program_read_all_of_its_students_files(tmp_path):
    source = change(NEW_GAME, NEW_GAME + "    open('../data/best.txt').close()\n")
    write_files(tmp_path / "class" / "1_Ann", {"src/main.py": source, "data/best.txt": "1"})
    write_files(tmp_path / "class", {"0_Bo.py": ""})
    done = tetris("lab", "mark", tmp_path / "class", "--out", tmp_path / "out", "--json")
    assert last_json(done.stdout)["mark"] == 100


@pytest.mark.parametrize("name", sorted(set(CHECK) - set(RIGHT_CASES)))
@pytest.mark.parametrize("count", [3, pytest.param(20, marks=pytest.mark.slow)])
def test_a_program_that_reads_the_clock_always_gets_one_mark(tmp_path, name, count):
    mains = [write_files(tmp_path / str(n), CHECK[name][1]) / "main.py" for n in range(count)]
    results = [
        json.loads(line) for line in tetris("lab", "check", *mains, "--json").stdout.splitlines()
    ]
    nameless = [{**each, "file": "", "checked_file": ""} for each in results]
    assert nameless == nameless[:1] * count


USES_FILES = """
import os, pathlib, pickle, shelve, shutil, sqlite3, tempfile
pathlib.Path("best.txt").write_text(pathlib.Path("best.txt").read_text() + "13")
assert open("best.txt").read().split() == ["12", "13"]
assert os.listdir("..") == []
os.makedirs("saves/today")
assert os.listdir("saves/today") == []
with open("saves/today/game.tmp", "wb") as file:
    pickle.dump([1], file)
os.replace("saves/today/game.tmp", "game.bin")
shutil.copy2("game.bin", "saves/game.bak")
os.makedirs("data", exist_ok=True)
assert os.listdir("data") == ["old.txt"]
os.remove("data/old.txt")
assert sorted(os.listdir()) == ["best.txt", "data", "game.bin", "main.py", "saves"]
found = sorted(path.name for path in pathlib.Path().rglob("*.*"))
assert found == ["best.txt", "game.bak", "game.bin", "main.py"]
shutil.rmtree("saves")
assert not os.path.exists("saves")
with shelve.open("shelf") as shelf:
    shelf["best"] = 1
with shelve.open("shelf") as shelf:
    assert shelf["best"] == 1
database = sqlite3.connect("scores.db")
database.execute("create table scores (score)")
database.commit()
assert os.path.getsize("scores.db") > 0
sqlite3.connect("file:scores.db?mode=ro", uri=True).execute("select * from scores")
with tempfile.TemporaryDirectory() as folder:
    open(os.path.join(folder, "x"), "w").close()
"""
USES_WINDOWS = """
import tkinter as tk, turtle, winsound
from tkinter import filedialog, font, messagebox, simpledialog, ttk
root = tk.Tk()
ttk.Button(root, font=font.Font(size=9)).pack()
tk.Canvas(root).create_text(1, 1, text=tk.StringVar(value="a").get())
root.update()
assert not messagebox.askyesno("", "Again?") and not filedialog.askopenfilename()
assert simpledialog.askstring("", "Name?").strip()
winsound.Beep(440, 60_000)
root.bell()
"""


@pytest.mark.parametrize("code", [USES_FILES, USES_WINDOWS], ids=["files", "windows"])
def test_ordinary_uses_of_files_and_windows_work_and_leave_no_trace(tmp_path, code):
    files = {"main.py": code + RIGHT, "best.txt": "12\n", "data/old.txt": "old"}
    report = check_file(write_files(tmp_path / "mine", files) / "main.py")
    assert (report.notes, report.mark, files_in(tmp_path / "mine")) == ([], 100, files)
    assert sorted(os.listdir(tmp_path / "mine")) == ["best.txt", "data", "main.py"]


def test_a_file_outside_their_folder_is_left_alone_too(tmp_path):
    scores = str(tmp_path / "scores.txt")
    source = change(OVER, f"{OVER}        open({scores!r}, 'a').write('9')\n")
    report = check_file(write_files(tmp_path / "mine", {"main.py": source}) / "main.py")
    assert (report.mark, os.path.exists(scores)) == (100, False)


def test_a_data_file_that_is_really_missing_still_fails(tmp_path):
    source = change(NEW_GAME, f"{NEW_GAME}    open('best.txt')\n")
    assert (
        check_file(write_files(tmp_path, {"main.py": source}) / "main.py").statuses["InitGame"]
        == "fail"
    )


@pytest.mark.parametrize("source", [RIGHT, ON_THE_FIRST_STARTER], ids=["own", "first starter"])
def test_a_classmates_file_in_the_same_folder_is_not_taken_for_a_module(tmp_path, source):
    write_files(tmp_path, {"main.py": source, "engine.py": RIGHT, "random.py": RIGHT})
    assert last_json(tetris("lab", "check", tmp_path / "main.py", "--json").stdout)["mark"] == 100


LANDS = "    kept = [row"
MAIN = '\nif __name__ == "__main__":\n'
IMPORTS = "import subprocess, sys, threading, tkinter as tk\nfrom tkinter import messagebox, ttk\n"
EXTRAS = {
    "a thread for each sound": change(LANDS, "    threading.Timer(9, print).start()\n" + LANDS),
    "a sound player": change(
        OVER, OVER + "        subprocess.run(['afplay', 'a.wav'], check=True)\n"
    ),
    "a label made in main()": "label = None\n"
    + change(LANDS, "    show(game)\n" + LANDS)
    + "def show(game):\n    label.config(text=game.score)\n"
    + "def main():\n    global label\n    label = tk.Label(tk.Tk())\n    label.mainloop()\n"
    + f"{MAIN}    main()\n",
    "a name asked at the start": change(OVER, OVER + "        print(NAME)\n")
    + f"{MAIN}    NAME = input('Name?')\n",
    "a level asked in InitGame": change(
        NEW_GAME, NEW_GAME + "    game.speed = int(input('Level?'))\n"
    ),
    "exit after No": change(
        OVER, OVER + "        if not messagebox.askyesno('', 'Again?'): sys.exit()\n"
    ),
    "a block that falls in a thread": "import time\n"
    + "def fall(game):\n    while True:\n        BlockDown(game)\n        time.sleep(0.001)\n"
    + change(NEW_GAME, NEW_GAME + "    threading.Thread(target=fall, args=[game]).start()\n"),
    "a result from a thread": "from concurrent.futures import ThreadPoolExecutor\n"
    + change(
        "    picture = copy.deepcopy(game.board)\n",
        "    with ThreadPoolExecutor() as pool:\n"
        "        picture = pool.submit(copy.deepcopy, game.board).result()\n",
    ),
    "questions to Tk": "from tkinter import font\nroot = tk.Tk()\n"
    + "canvas = tk.Canvas(root, width=300)\n"
    + "assert int(canvas['width']) == 300 and tk.IntVar(value=3).get() == 3\n"
    + "left, top, right, bottom = canvas.bbox('all')\nred, green, blue = root.winfo_rgb('red')\n"
    + "size = font.Font(size=9).metrics()['linespace'] // 2 + root.grid_size()[1]\n"
    + "player = tk.Entry(root).get().strip() + tk.Text(root).get('1.0', 'end').upper()\n"
    + "bar = ttk.Progressbar(root)\nbar['value'] += 4 / bar['maximum']\nbar['value'] += 1\n"
    + "for child in root.winfo_children():\n    child.destroy()\n"
    + "name = 'Arial' if 'Arial' in font.families() else ttk.Style().theme_names()[0]\n"
    + RIGHT,
    "a file of the student's own computer": "try:\n    open('/home/me/best.txt')\n"
    + "except FileNotFoundError:\n    pass\n"
    + RIGHT,
    "a console for Windows": "import msvcrt, winsound\n"
    + change(
        OVER, OVER + "        if msvcrt.kbhit(): msvcrt.getch()\n        winsound.Beep(1, 1)\n"
    ),
    "a drop-down list": "box = ttk.Combobox(tk.Tk(), values=['very easy', 'hard'])\n"
    + change(NEW_GAME, NEW_GAME + "    game.speed = {'very easy': 1, 'hard': 2}[box.get()]\n"),
}


@pytest.mark.parametrize("name", EXTRAS)
def test_an_extra_costs_no_marks(tmp_path, name):
    report = check_file(write_files(tmp_path, {"main.py": IMPORTS + EXTRAS[name]}) / "main.py")
    assert (report.notes, report.failures, report.mark) == ([], {}, 100)


def test_the_main_block_runs_only_if_a_checked_function_needs_it(tmp_path):
    source = (
        RIGHT + f"def draw():\n    print(game)\n{MAIN}    game = InitGame()\n    print('main')\n"
    )
    report = check_file(write_files(tmp_path, {"main.py": source}) / "main.py")
    assert (report.mark, report.printed) == (100, {})


def test_exit_in_place_of_ending_the_game_still_fails(tmp_path):
    report = check_file(write_files(tmp_path, {"a.py": change(OVER, "        exit()\n")}) / "a.py")
    assert report.failures["BlockDown"].hint == "exit"


def test_the_first_check_on_a_python_that_has_compiled_nothing_yet(tmp_path):
    path = write_files(tmp_path, {"a.py": RIGHT}) / "a.py"
    done = tetris("lab", "check", path, "--json", PYTHONPYCACHEPREFIX=str(tmp_path / "empty"))
    assert last_json(done.stdout)["mark"] == 100


@pytest.mark.slow
def test_three_hundred_elifs_get_questions_and_a_report_too(tmp_path):
    main = write_files(tmp_path / "mine", RIGHT_CASES["three_hundred_elifs"]) / "main.py"
    asked = tetris("lab", "questions", main, "--json")
    zipped = tetris("lab", "handin", main, "--id", 1, "--name", "Ann", "--out", tmp_path / "out")
    assert (asked.returncode, zipped.returncode, len(asked.stdout.splitlines())) == (0, 0, 5)
