import pytest
from helpers import tetris

from common.board_files import load_board
from engine import InitGame
from engine.problem import Problem
from engine.rules import CLASSIC

CLEAN = ["..#.......", "####..###."]
NUMBERS = [[int(mark == "#") for mark in row] for row in CLEAN]
CHARS = [list(row.replace(".", " ")) for row in CLEAN]
PASTED = {
    "walls": "|..#.......|\n|####..###.|",
    "indented walls": "    |..#.......|  \n    |####..###.|",
    "spaced walls": "| . . # . . . . . . . |\n| # # # # . . # # # . |",
    "C screen": "@----------@\n"
    + "@          @\n" * 18
    + "@  #       @\n@####  ### @\n@----------@",
    "a frame of @": "@@@@@@@@@@@@\n@  #       @\n@####  ### @\n@@@@@@@@@@@@",
    "x": "__X_______\nxxxx__xxx_",
    "digits": "0010000000\n1 1 1 1 0 0 1 1 1 0",
    "list on one line": str(NUMBERS),
    "list in a program": f"board = [\n    {NUMBERS[0]},  # row 18\n    {NUMBERS[1]},\n]",
    "printed rows": f"{NUMBERS[0]}\n{NUMBERS[1]}",
    "printed game.board": str(CHARS),
    "list of strings": str(CLEAN),
}


def board_in(tmp_path, content):
    (tmp_path / "b.txt").write_text(content, encoding="utf-8")
    return InitGame(board=load_board(tmp_path / "b.txt", CLASSIC)).board


@pytest.mark.parametrize("name", PASTED)
def test_it_reads_as_the_clean_board_does(tmp_path, name):
    clean = InitGame(board=CLEAN).board
    assert board_in(tmp_path, PASTED[name]) == clean
    assert InitGame(board=PASTED[name].split("\n")).board == clean


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        ("a d ", ["--lang", "zh"]),
        ("a d ", ["--json", "--trace"]),
        (" " * 30, []),
        (" " * 30, ["--lang", "zh"]),
    ],
    ids=["playing zh", "playing trace", "over", "over zh"],
)
def test_the_whole_output_of_keys_is_its_picture(tmp_path, more, keys):
    command = ["classic", "--seed", 1, "--keys", keys]
    picture = tetris(*command).stdout.splitlines()[:20]
    output = tetris(*command, *more).stdout.splitlines()
    assert board_in(tmp_path, "\n".join(output[-200:])) == InitGame(board=picture).board


@pytest.mark.parametrize(
    ("content", "name", "line"),
    [
        ("..........\n....00....", "zero_or_letter", 2),
        ("\n####00####", "zero_or_letter", 2),
        ("|..........|\n|####..####", "one_wall", 2),
        ("@  ##      @ next: T", "one_wall", 1),
        ("@ ##      @", "wrong_width", 1),
        ("##  ######", "wrong_width", 1),
        ("@----------@\n@#         @\n@----------@\n@#         @", "second_board", 4),
        ("#.........\nscore 0  rows 0  level 1\n#.........", "second_board", 3),
        ("[[0, 1, 0, 0, 0, 0, 0, 0, 0, 0],\n [0, 1", "open_list", 2),
        ("[[0, 1, 0, 0, 0, 0, 0, 0, 0, 0],\n [0, 2, 0, 0, 0, 0, 0, 0, 0, 0]]", "bad_list_item", 2),
        ("[[0, 10, 0, 0, 0, 0, 0, 0, 0]]", "bad_list_item", 1),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_line(tmp_path, content, name, line):
    with pytest.raises(Problem) as caught:
        board_in(tmp_path, content)
    assert (caught.value.name, caught.value.facts["line"]) == (name, line)
