"""Which files belong to a loose program, and how its exe keeps them up to date."""

import io
import os
import zipfile

import pytest
from whole_programs import files_in, write_files

from course.hand_in.carried_game import CARRIED_LIST, unpack
from course.hand_in.code_facts import is_console_program
from course.hand_in.contents import MAX_BYTES, find_program, read_all
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem
from tools.made_up_class import solution

DESKTOP = ["classmate.py", "holiday.png", "20260002.png", "music/private.wav", "Tetris", "cv.docx"]
USES = {
    "import pack.a": ["pack/__init__.py", "pack/a.py", "pack/b.py"],
    "open('best.txt'); open('top')": ["best.txt", "top"],
    "load(r'art\\tile.png')": ["art/tile.png"],
    "ART = os.path.join(os.path.dirname(__file__), 'art')\nload(os.path.join(ART, name))": ["art/more/a.png", "art/tile.png"],
    "HERE = Path(__file__).parent\nload(HERE / 'art' / 'tile.png')": ["art/tile.png"],
    "load(folder + '/best.txt')": ["best.txt"],
    "for name in ['red']: load(f'{name}.png')": ["T.png", "red.png"],
    "load('art/%s.png' % name)": ["art/tile.png"],
    "os.listdir('art')": ["art/more/a.png", "art/tile.png"],
    "Button(text='music'); root.title('Tetris'); os.listdir('.'); print('/'.join(parts))": [],
}  # fmt: skip


def program(folder, code):
    names = {*DESKTOP, *[name for used in USES.values() for name in used]}
    write_files(
        folder, {**dict.fromkeys(names, ""), "pack/a.py": "from . import b", "main.py": code}
    )
    return find_program(folder / "main.py")


@pytest.mark.parametrize("code", USES)
def test_a_program_has_the_files_that_it_uses_and_no_others(tmp_path, code):
    found = program(tmp_path, code)
    assert (sorted(set(found.files) - {"main.py"}), found.lacks) == (USES[code], {})


def test_files_that_another_computer_will_not_have(tmp_path):
    found = program(tmp_path, "play('pop.wav'); load('C:/Users/me/a.png'); open('new.txt', 'w')")
    assert (found.names, found.lacks) == (
        ["main.py"],
        {"pop.wav": "missing", "C:/Users/me/a.png": "outside"},
    )
    (tmp_path / "saves").mkdir()
    found = program(tmp_path, "glob.glob('*.gif'); open(f'saves/{name}_best.txt')")
    assert (found.names[1:], found.lacks) == (["saves/"], {"*.gif": "listed"})


def test_too_much_data_is_refused(tmp_path):
    program(tmp_path, "open('best.txt')")
    os.truncate(tmp_path / "best.txt", MAX_BYTES + 1)
    with pytest.raises(Problem, match="program too big"):
        read_all(find_program(tmp_path / "main.py").files)


@pytest.mark.parametrize(
    ("last_line", "is_console"),
    [("main()", False), ("print(Update(InitGame()))", True), ("input(); main()", True)],
)
def test_only_a_console_game_gets_a_console(tmp_path, last_line, is_console):
    code = "def unused():\n    input()\n" + solution().partition("if __name__")[0] + last_line
    assert is_console_program(program(tmp_path, code)) == is_console


def test_a_new_build_replaces_code_and_pictures_but_not_a_score(tmp_path):
    def start(files):
        unpack(zipfile.ZipFile(io.BytesIO(zip_bytes(files))), tmp_path)

    start({"main.py": "1", "old.py": "1", "art/a.png": "1", "best.txt": "0"})
    write_files(tmp_path, {"best.txt": "90", "saved.txt": "x", "main.py": "changed"})
    for _ in range(2):
        start({"main.py": "2", "art/a.png": "2", "best.txt": "5", "saves/": ""})
    (tmp_path / "saves").rmdir()
    found = files_in(tmp_path)
    del found[CARRIED_LIST]
    assert found == {"main.py": "2", "art/a.png": "2", "best.txt": "90", "saved.txt": "x"}
