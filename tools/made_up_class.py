"""A made-up class's two assignments, as a Chinese course site exports them.

python -m tools.made_up_class FOLDER COUNT [ASSIGNMENT]
"""

from __future__ import annotations

import io
import re
import sys
import zipfile
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Mapping

from common import texts
from common.replay_files import replay_text
from common.source import lines_of
from course.assignment.settings import DEFAULT, Assignment, assignment_text, load_assignment
from course.assignment.starter import LINE, MODEL, starter_text, with_numbers
from course.contest.games import GAMES, SAMPLES, press_keys
from course.contest.ranking import RankingRow, ranked
from course.submissions.results_folder import ResultsFolder
from course.submissions.roster import Person
from engine import GetPlayerInput
from engine.computer.player import ComputerPlayer, Strength
from engine.game import copy_game
from engine.matches.match import Setup, start

MISTAKES = [
    ("now.block[j][3 - i]", "now.block[3 - j][i]"),
    ("moved = copy_block(game.now_block)", "moved = game.now_block"),
    ("    if game.is_over:\n        return\n", ""),
    ("top + count < 0", "top < 0"),
    ("game.score = game.score + ", "game.score = "),
    ("count = count + 1", "count = count + 1\n            x = x - 1"),
    ("is_blocked(game.board, lower)", "is_blocked(game, lower)"),
]


class GbkName(zipfile.ZipInfo):
    """A name as a Chinese Windows writes it: in GBK, without the UTF-8 flag."""

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode("gbk"), 0


def archive(files: Mapping[str, str | bytes], info: type[zipfile.ZipInfo] = GbkName) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as out:
        for name, content in files.items():
            out.writestr(info(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def solution(assignment: Assignment = DEFAULT, *changes: tuple[str, str]) -> str:
    """Return the starter with the guide's answers in it, and some of their words changed."""
    wanted = list(assignment.marks)
    if "BlockDown" in wanted:
        wanted.append("remove_full_rows")
    parts = "\n".join(lines_of(MODEL)).split("\n\n\n")
    code = "\n\n\n".join(part for part in parts if part[4:].partition("(")[0] in wanted)
    code = re.sub(r"(?m)^def .*", lambda line: re.sub(r": [^,=)]+| -> [^:]+", "", line[0]), code)
    for old, new in changes:
        code = code.replace(old, new)
    starter = starter_text(assignment)
    return f"{with_numbers(code, assignment)}\n\n\n{starter[starter.index(LINE) :]}"


def write_class(folder: Path, count: int, assignment: Assignment = DEFAULT) -> tuple[Path, Path]:
    """Return the export and the roster. One student in twenty is absent."""
    rng, files, roster = Random(1), {}, ["序号,学号,姓名,班级"]
    for n in range(1, count + 1):
        number, name = f"02026{n:07}", f"学生{n:03}"
        roster.append(f"{n},{number},{name},{1 + 2 * n // (count + 1)}班")
        own_touch = ("    return\n", f"    return {n}\n")
        code = solution(assignment, *rng.sample(MISTAKES, rng.choice([0, 0, 1, 1, 2])), own_touch)
        if n % 20:
            files[f"第五周/{number}-{name}.zip"] = archive({"作业/俄罗斯方块.py": code})
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "第五周.zip").write_bytes(archive(files))
    (folder / "名单.csv").write_bytes("\r\n".join(roster).encode("gbk"))
    return folder / "第五周.zip", folder / "名单.csv"


def made_up_course(folder: Path) -> dict[str, Path]:
    """Write a small class, with a report and a stranger's file that lacks a colon."""
    export, roster = write_class(folder, 20)
    with zipfile.ZipFile(export) as packed:
        files = {
            name.encode("cp437").decode("gbk"): packed.read(name) for name in packed.namelist()
        }
    files["第五周/020260000002-学生002-报告.docx"] = b"\0"
    files["第五周/tetris.py"] = solution(DEFAULT, ("(game, dy):", "(game, dy)")).encode()
    export.write_bytes(archive(files))
    parts = {"报告": 30, "答辩": 20} if texts.language == "zh" else {"Report": 30, "Defence": 20}
    assignment = folder / "assignment.ini"
    assignment.write_text(assignment_text(DEFAULT._replace(by_hand=parts)), encoding="utf-8")
    return {"export": export, "roster": roster, "assignment": assignment, "out": folder / "results"}


BROKEN_PLAYERS = [
    "if game.lines > 60: return 1 / 0",
    "while game.lines > 30: pass",
    "if game.lines > 90: return 42",
    "return (",
]


def player(number: int) -> str:
    """Return a sample with weights of its own. Every seventh is broken."""
    rng, code = Random(number), (SAMPLES / "simple.py").read_text(encoding="utf-8")
    code = code.replace("6 * holes", f"{rng.uniform(2, 12):.1f} * holes")
    if number % 3 == 0:
        code = (SAMPLES / "four_rows.py").read_text(encoding="utf-8")
        code = code.replace("LOOKED_AT = 4", f"LOOKED_AT = {rng.randint(1, 2)}")
        code = code.replace("-40", f"-{rng.randint(5, 45)}")
    line = "def ChooseKeys(game: Game) -> str:\n"
    trouble = f"    {BROKEN_PLAYERS[number // 7 % 4]}\n" if number % 7 == 0 else ""
    return code.replace(line, line + trouble)


def write_players(folder: Path, count: int) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    files = {f"02026{n:07}-学生{n:02}.py": player(n) for n in range(1, count + 1)}
    (folder / "比赛.zip").write_bytes(archive(files))
    return folder / "比赛.zip"


@lru_cache(maxsize=None)
def made_up_game(number: int) -> tuple[int, str]:
    """Return the score and the replay of a game that our own computer plays, with some slips."""
    match = start(Setup("classic", seed=number))
    game, computer = match.games[0], ComputerPlayer(Strength(0, 0, number % 6 / 25), seed=number)
    for block_number in range(1, 91):
        trial, keys = copy_game(game), ""
        while not game.is_over and (key := computer.next_key(trial)) != " ":
            GetPlayerInput(trial, key)
            keys += key
        press_keys(match, keys, block_number)
    return game.score, replay_text(match)


def made_up_contest(folder: Path, count: int) -> Path:
    """Write the results of a contest without running its players."""
    output, entries = ResultsFolder(folder, "contest", []), []
    with output.staging():
        for n in range(1, count + 1):
            score, replay = made_up_game(n)
            name = ("学生" if texts.language == "zh" else "Student ") + f"{n:02}"
            entry = RankingRow(Person(f"02026{n:07}", name), f"{n:02}", scores=[score] * GAMES)
            entry.code = f"code/{n:02}/player.py"
            output.add_text(entry.code, player(n))
            output.add_text(entry.replay(), replay)
            entries.append(entry)
        output.publish({"seed": 1, "entries": [each.to_data() for each in ranked(entries)]})
    return folder


if __name__ == "__main__":
    chosen = load_assignment(sys.argv[3]) if sys.argv[3:] else DEFAULT
    print(*write_class(Path(sys.argv[1]), int(sys.argv[2]), chosen), sep="\n")
    print(write_players(Path(sys.argv[1]), int(sys.argv[2])))
