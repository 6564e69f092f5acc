"""The two exes without the course: ours, and the one that a plain pyinstaller command builds."""

import shutil
import subprocess
import sys

from helpers import ROOT

from tools.outside import final_state, keys, running


def run(exe, *arguments):
    done = subprocess.run([exe, *arguments], capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


def git(folder, *arguments):
    return subprocess.check_output(["git", "-C", folder, *arguments], text=True)


def test_the_command_that_everybody_types_gives_the_game(real_keys, tmp_path):
    folder = tmp_path / "project"
    for name in git(ROOT, "ls-files").splitlines():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    before = git(folder, "status", "--porcelain")
    command = [sys.executable, "-m", "PyInstaller", "--onefile", "tetris.py"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    assert git(folder, "status", "--porcelain") == before
    exe = shutil.move(folder / "dist" / "tetris", tmp_path / "tetris")
    shutil.rmtree(folder)

    assert run(exe, "--self-test", "--lang", "zh")[1].endswith("自检通过。\n")
    status, words = run(exe, "--keys", "a", "--trace")
    assert (status, "tools/build_exe.py --game-only" in words) == (2, True)
    with running([exe, "--json", "--lang", "zh", "--seed", "1"]) as game:
        keys("Return", "space", "F2", "Escape", "F5", "Escape", "F1", "Escape", "space")
        assert "".join(final_state(game)["players"][0]["board"]).count(".") == 192
    assert not (tmp_path / "home" / "errors.log").exists()


def test_the_game_only_exe_has_the_inspector_and_no_course(screen):
    exe = ROOT / "dist" / "game-only" / "tetris"
    status, words = run(exe, "--self-test")
    assert (status, "pass  the inspector" in words, "Lab" in words) == (0, True, False)
    assert "game.now_block = moved" in run(exe, "--keys", "a", "--trace")[1]
    assert run(exe, "lab")[0] == 2
    assert b"xlrd" not in exe.read_bytes()
    assert exe.stat().st_size < (ROOT / "dist" / "tetris").stat().st_size
