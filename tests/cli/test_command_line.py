import re
import subprocess
import sys

import pytest
from helpers import ROOT, last_json, tetris

from common.board_files import load_board
from engine.position import read_board
from engine.rules import CLASSIC

BOARD = "T.........\n####..####\n"


@pytest.mark.system
def test_keys_print_the_picture_the_score_and_the_state(tmp_path):
    (tmp_path / "b.txt").write_text(BOARD)
    position = ["--board", tmp_path / "b.txt", "--blocks", "oi", "--seed", 4, "--level", 2]
    done = tetris("classic", *position, "--keys", " ss", "--json")
    lines = done.stdout.splitlines()
    assert (lines[1], lines[19], lines[20]) == (
        "...IIII...",
        "T...OO....",
        "score 1  rows 1  level 2",
    )
    player = {
        "board": [".........."] * 19 + ["T...OO...."],
        "falling": [[1, 3], [1, 4], [1, 5], [1, 6]],
        "score": 1, "lines": 1, "level": 2, "over": False,
    }  # fmt: skip
    assert last_json(done.stdout) == {
        "mode": "classic",
        "seed": 4,
        "winner": None,
        "players": [player],
    }


@pytest.mark.parametrize("rules", ["classic", "modern"])
@pytest.mark.system
def test_a_duel_takes_keys_twice_and_its_replay_ends_alike(tmp_path, rules):
    path = tmp_path / "对局 1.json"
    done = tetris(
        "duel", "--rules", rules, "--keys", " " * 40, "--keys", "a", "--json", "--record", path
    )
    assert last_json(done.stdout)["winner"] == 1
    assert last_json(tetris("replay", path, "--json").stdout) == last_json(done.stdout)


@pytest.mark.system
def test_trace_prints_the_real_lines():
    output = tetris("classic", "--keys", "a ", "--trace").stdout
    found = re.findall(r"(?m)^(engine/\w+\.py):(\d+): (.*)$", output)
    assert "game.now_block = moved" in output
    assert "turned" not in output
    sources = {file: (ROOT / file).read_text().split("\n") for file, _, _ in found}
    assert all(sources[file][int(line) - 1].strip() == words for file, line, words in found)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("chess", "Choose from: classic"),
        ("classic --colour", '"--colour"'),
        ("classic extra", '"extra"'),
        ("classic --seed", "needs a value"),
        ("classic --seed x", "whole number"),
        ("classic --level 5", "1 to 4"),
        ("modern --level 0", "1 to 15"),
        ("classic --lang fr", "en, zh"),
        ("mini --blocks T", "J I O"),
        ("classic --board nowhere.txt", "no such file"),
        ("classic --board .", "folder"),
        ("classic --trace", "needs --keys"),
        ("classic --rules modern", "cannot be used"),
        ("classic --keys a --keys a", "once"),
        ("classic --keys a --record nowhere/x.json", "no such file"),
        ("duel --keys a", "twice"),
        ("duel --left strong", "easy, medium, hard"),
        ("replay", "one file"),
        ("lab check", "one file"),
        ("lab grade x", "new, check, play"),
        ("lab check nowhere.py", "no such file"),
        ("classic --level 9 --lang zh", "范围是 1 到 4"),
    ],
)
def test_bad_arguments_get_one_plain_message(arguments, words):
    done = tetris(*arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\n\n#########\n", "line 3: the row has 9 cells"),
        ("..........\n....?.....", "line 2: '?'"),
        ("##########", "line 1: the row is full"),
        ("#.........\n" * 21, "line 21: too many rows"),
        (" " * 70_000, "64 KB"),
    ],
    ids=["width", "character", "full", "height", "size"],
)
def test_a_bad_board_file_names_the_line(tmp_path, content, words):
    (tmp_path / "b.txt").write_text(content)
    done = tetris("classic", "--board", tmp_path / "b.txt", "--keys", "")
    assert done.returncode == 2
    assert "b.txt" in done.stderr
    assert words in done.stderr


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gbk"]
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_board_as_people_type_it_is_the_same_board(tmp_path, encoding, end):
    typed = ["", "ｔ．。□ . . .\t...", "\u3000", "＃■##..####  ", ""]
    (tmp_path / "b.txt").write_bytes(end.join(typed).encode(encoding))
    rows = load_board(tmp_path / "b.txt", CLASSIC)
    assert read_board(rows, CLASSIC) == read_board(BOARD.split(), CLASSIC)


def without_tkinter(*arguments):
    code = "import sys; sys.modules['tkinter'] = None; import tetris; sys.exit(tetris.main())"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )


@pytest.mark.system
def test_without_tkinter_keys_work_and_the_window_says_what_to_install():
    assert without_tkinter("modern", "--keys", " ").returncode == 0
    done = without_tkinter()
    assert done.returncode == 2
    assert "python3-tk" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_without_a_display_it_says_so(screen):
    done = tetris("classic", DISPLAY="")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "DISPLAY" in done.stderr
    assert tetris("--self-test", DISPLAY="").returncode == 1


@pytest.mark.parametrize(("code_page", "written_as"), [("gbk", "gbk"), ("cp1252", "utf-8")])
@pytest.mark.system
def test_chinese_reaches_a_pipe_in_any_code_page(code_page, written_as):
    done = tetris("--help", "--lang", "zh", encoding=written_as, PYTHONIOENCODING=code_page)
    assert done.stdout.startswith("用法")


@pytest.mark.system
def test_the_language_comes_from_the_system():
    assert tetris("--help", LANGUAGE="zh_CN").stdout.startswith("用法")
    if sys.platform != "win32":  # Windows is asked directly
        assert tetris("--help", LANGUAGE="", LC_ALL="zh_CN.UTF-8").stdout.startswith("用法")
    assert tetris("--help", LANGUAGE="fr").stdout.startswith("Usage")


@pytest.mark.slow
def test_the_self_test_passes_and_leaves_the_players_data_alone(screen, tmp_path):
    done = tetris("--self-test")
    assert done.returncode == 0, done.stdout + done.stderr
    assert not (tmp_path / "home").exists()
