"""The colours of the Lab's results: green for what passes, and never for what does not."""

import pytest
from student_files import MOVE, change

GREEN, RED, GREY = "#62d68a", "#ff6b72", "#9ca7c0"  # in the dark theme
ASSIGNMENT = "[marks]\nUpdate = 40\nBlockMove = 50\nBlockRotate = 10\n"
SOURCE = change(
    *(MOVE + "    if game.is_over:\n        return\n", MOVE),
    *("def BlockRotate", "def unfinished"),
)


@pytest.fixture
def lab(window, tmp_path):
    """Update passes, BlockMove goes on after the game is over, and BlockRotate is not there."""
    window.folder.mkdir(exist_ok=True)
    (window.folder / "assignment.ini").write_text(ASSIGNMENT)
    (tmp_path / "mine.py").write_text(SOURCE, encoding="utf-8")
    screen = window.real.open("lab", tmp_path / "mine.py")
    window.until("Points for")
    return screen


def status_under(canvas, function):
    """Return the word that stands right under a function's name, and its colour."""
    texts = [item for item in canvas.find_all() if canvas.type(item) == "text"]
    texts = [item for item in texts if canvas.itemcget(item, "text")]
    (name,) = [item for item in texts if canvas.itemcget(item, "text") == function]
    x, y = canvas.coords(name)
    under = [item for item in texts if canvas.coords(item)[0] == x and canvas.coords(item)[1] > y]
    status = min(under, key=canvas.coords)
    return canvas.itemcget(status, "text"), canvas.itemcget(status, "fill")


def coloured_text(box):
    """Return each stretch of the details with its colour, however its lines are wrapped."""
    found = []
    for _, words, at in box.text.dump("1.0", "end", text=True):
        if "layout" not in box.text.tag_names(at):
            colour = "".join(box.text.tag_cget(tag, "foreground") for tag in box.text.tag_names(at))
            found += [[colour, ""]] if not found or found[-1][0] != colour else []
            found[-1][1] += words
    lines = [(colour, line) for colour, words in found for line in words.split("\n")]
    return [(" ".join(line.split()), colour) for colour, line in lines if line.strip()]


def test_the_buttons_of_the_functions(lab):
    expected = {
        "Update": ("pass", GREEN),
        "BlockMove": ("fail", RED),
        "BlockRotate": ("missing", GREY),
        "GenerateBlock": ("given", GREY),
        "InitGame": ("given", GREY),
        "BlockDown": ("given", GREY),
        "GetPlayerInput": ("given", GREY),
    }
    assert {name: status_under(lab.canvas, name) for name in expected} == expected


def test_the_lines_of_the_groups(window, lab):
    window.click("BlockMove")
    assert coloured_text(lab.text_box)[-7:] == [
        ("Points for BlockMove: 49 / 50", ""),
        ("Moves: 15 / 15", GREEN),
        ("Stopped by filled cells: 12.5 / 12.5", GREEN),
        ("Walls and floor: 12.5 / 12.5", GREEN),
        ("Random positions: 5 / 5", GREEN),
        ("Edge case (above the board): 4 / 4", GREEN),
        ("Edge case (game over): 0 / 1", GREY),
    ]
    window.click("Update")
    assert coloured_text(lab.text_box) == [
        ("Update passes every check.", GREEN),
        ("Points for Update: 40 / 40", ""),
        ("Draws the block: 22 / 22", GREEN),
        ("In a corner: 10.8 / 10.8", GREEN),
        ("Random positions: 4 / 4", GREEN),
        ("Edge case (above the board): 3.2 / 3.2", GREEN),
    ]
