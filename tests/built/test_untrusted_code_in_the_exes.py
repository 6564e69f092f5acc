"""The exes give right programs 100, and give attackers nothing."""

import json
import os
import subprocess

import pytest
from helpers import ROOT
from own_solution import DATA, SEVEN, change
from untrusted_programs import SECRET, class_of_attackers, leaks
from whole_programs import CHECK, write_files

from tools.wine import windows_path

NEW_CASES = [
    "draws_with_turtle", "asks_tk_for_a_font", "parses_its_arguments", "finds_its_folder",
    "saves_in_many_ways", "three_hundred_elifs",
]  # fmt: skip
ONE_CELL = change("cells(game.now_block)[0][0] + count", "cells(game.now_block)[1][0] + count")


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_a_class_of_right_programs_and_attackers(request, tmp_path, system):
    command, name, environment = [ROOT / "dist" / "tetris"], str, os.environ
    if system == "windows":
        command, name = ["wine", ROOT / "dist" / "tetris.exe"], windows_path
        environment = request.getfixturevalue("windows")
    outside, export, out = tmp_path / "marks.txt", tmp_path / "class", tmp_path / "out"
    outside.write_text(SECRET)
    files, marks = class_of_attackers(name(outside))
    files["2001_one_cell.py"] = ONE_CELL
    files["2002_package/game/rules.py"] = "from .data import *\n" + SEVEN
    files["2002_package/game/data.py"] = DATA
    for number, case in enumerate(NEW_CASES, start=3001):
        write_files(export / f"{number}_{case}", CHECK[case][1])
    done = subprocess.run(
        [*command, "lab", "mark", name(write_files(export, files)), "--out", name(out), "--json"],
        env={**environment, "SECRET": SECRET, "TETRIS_HOME": name(tmp_path / "home")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [row["mark"] for row in rows] == [*marks, 95.5, 100, *[100] * len(NEW_CASES)]
    assert [row["id"] for row in rows if "does_not_start" in row["needs_a_look"]] == ["1003"]
    assert (outside.read_text(), leaks(out, "tetris-class", "tetris-lab", "_MEI")) == (SECRET, [])
    assert b"did not accept" not in done.stderr
