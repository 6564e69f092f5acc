"""Each way of installing gives a `tetris` command that works outside the checkout."""

import os
import subprocess
import sys

import pytest
from helpers import ROOT


@pytest.mark.parametrize("way", ["folder", "wheel", "git"])
def test_install(screen, tmp_path, way):
    clone, scripts = tmp_path / "clone", tmp_path / "venv" / "bin"
    subprocess.run(["git", "clone", "-q", ROOT, clone], check=True)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    source = f"git+{clone.as_uri()}" if way == "git" else clone
    if way == "wheel":
        subprocess.run([scripts / "pip", "wheel", "-q", "-w", tmp_path, clone], check=True)
        source = next(tmp_path.glob("classroom_tetris-*.whl"))
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    before = set(os.listdir(packages))
    subprocess.run([scripts / "pip", "install", "-q", "--no-compile", source], check=True)
    added = {name for name in set(os.listdir(packages)) - before if not name.endswith("-info")}
    assert added == {"classroom_tetris", "engine", "tetris.py", "xlrd", "xlutils", "xlwt"}
    for name in ("common", "course", "gui"):  # as another distribution might install them
        (packages / name).mkdir()
        (packages / name / "__init__.py").write_text("raise SystemExit('somebody else')")
    clone.rename(tmp_path / "gone")
    done = subprocess.run([scripts / "tetris", "--self-test"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done
