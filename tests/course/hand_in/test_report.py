"""What a report says."""

import ast
import re

import docx
from helpers import TESTS, tetris
from own_solution import change
from reports import FILES, SCORES, WAYS_OUT
from whole_programs import write_files

from course.hand_in.calls import Names
from course.hand_in.code_facts import data_of, functions_in
from course.hand_in.flowchart import file_diagram
from course.hand_in.report_files import find_reports, is_unedited


def rows_of(document):
    return [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]


def test_the_report_has_the_facts_and_tells_of_a_failure(tmp_path):
    code = (
        "import scores\n"
        + change("moved.y += dy", "moved.y -= dy")
        + "\ndef end():\n    scores.best()\n"
        + WAYS_OUT
    )
    write_files(tmp_path, {**FILES, "main.py": code})
    done = tetris("lab", "report", "main.py", "--out", "r.docx", "--name", "<李&>", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    document = docx.Document(tmp_path / "r.docx")
    styled = [(each.style.name, each.text) for each in document.paragraphs]
    assert [words for style, words in styled if style == "Heading 1"] == [
        "1  The task", "2  Design", "3  Data structures", "4  Functions", "5  Flowcharts",
        "6  Tests", "7  Screenshots", "8  Problems met", "9  Conclusions",
        "Appendix: the source code",
    ]  # fmt: skip
    assert ("Cover", "Name: <李&>") in styled
    listed = [words[6:] for style, words in styled if style == "Code"]
    assert listed == (code + SCORES.replace("\x0c", "\ufffd")).splitlines()
    rows = rows_of(document)
    assert ["best\nscores.py:1", "", "end"] in rows
    board = " 5 |..........|\n 6 |{}|\n 7 |{}|\n 8 |..........|".format
    assert next(row for row in rows if row[-1] == "fail")[1:] == [
        board("...@@@....", "....@....."), board("..@@@.....", "...@......"),
        board("....@@@...", ".....@....") + "\ny should be 2, but is 4.", "fail",
    ]  # fmt: skip
    assert document.element.xml.count("<wpg:wgp>") == 6 + 1  # and the diagram of the files
    assert re.search(
        r"<mc:Fallback>\s*<w:t>main.py</w:t>\s*<w:br/>\s*<w:t>scores.py<", document.element.xml
    )
    assert [
        "load\nmain.py:" + str(code.split("\n").index("def load(game, name):") + 1),
        "BlockDown",
        "",
    ] in rows


def test_reports_of_format_1_are_found(tmp_path):
    folder = TESTS / "fixtures" / "version1" / "hand_in"
    found = {path.name: is_unedited(path) for path in find_reports(folder / "main.py")}
    assert found == {"fresh.docx": True, "saved-by-libreoffice.docx": False}


PROGRAM = {
    "main.py": """
import game.parts as parts
from game import parts as again
from game.parts import Board as Field, clear as wipe
from tools import *
alias, circle = wipe, circle
field = None
def start():
    global field
    field = Field()
def by_alias(): alias(); circle()
def by_module(): parts.clear(); again.Board.draw(1)
def by_object(): field.draw(); root.after(1, beep)
def by_name_alone(thing, wipe): thing.draw(); [].clear(); wipe(); unused = start
def by_either(x):
    go = start
    if x: go = beep
    go()
""",
    "game/parts.py": """
from . import base
def clear(): pass
class Board(base.Base):
    rows: int = 20
    def draw(self): self.drawn = True; self.reset(); self.pen.draw()
    def __init__(self): super().__init__(); self.pen, self.drawn = Pen(), False
class Pen:
    def draw(self): pass
""",
    "game/base.py": "class Base:\n def __init__(me): me.draw()\n def reset(me): 1\n def draw(me): 1",
    "tools.py": "import game.base\ndef beep(): pass",
}
TREES = {file: ast.parse(code) for file, code in PROGRAM.items()}


def test_only_certain_calls_are_listed():
    names = Names(TREES)
    functions = [each for file, tree in TREES.items() for each in functions_in(tree.body, file)]
    calls = {
        caller.name: [each.name for each in functions if each.node in names.called_by(caller.node)]
        for caller in functions
    }
    assert {name: called for name, called in calls.items() if called} == {
        "start": ["Board.__init__"], "by_alias": ["clear"], "by_module": ["clear", "Board.draw"],
        "by_object": ["Board.draw", "beep"], "Board.draw": ["Pen.draw", "Base.reset"],
        "Board.__init__": ["Base.__init__"],
    }  # fmt: skip


def test_the_diagram_of_the_files():
    shapes = file_diagram(Names(TREES).imports).shapes
    assert [(each.box.left // 30, *each.lines, each.node.kind) for each in shapes] == [
        (0, "main.py", "step"), (1, "game/parts.py", "step"), (2, "game/base.py", "step"),
        (1, "tools.py", "step"), (2, "game/base.py", "part"),
    ]  # fmt: skip
    chain = file_diagram({f"{n}.py": [f"{(n + 1) % 99}.py"] for n in range(99)})
    assert chain.shapes[-1].lines == ["…"] and chain.width < 481 and chain.height < 638


def test_a_classs_fields_have_their_first_values():
    found = data_of(TREES["game/parts.py"])
    assert {name: getattr(value, "value", "call") for name, (value, _) in found.items()} == {
        "Board.rows": 20, "Board.pen": "call", "Board.drawn": False,
    }  # fmt: skip
