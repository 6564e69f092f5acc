"""The shape of the project: imports run one way, a key's way is short, texts are complete."""

import ast
import importlib
import re
import string
import subprocess
import sys
import traceback

import pytest
from helpers import ROOT

from common import texts
from common.texts import LANGUAGES, load
from course.assignment.functions import FUNCTIONS
from course.hints.choose_for_exceptions import PLAIN_HINTS
from course.hints.choose_for_type_errors import BY_MESSAGE, NOT_A_LIST
from course.submissions.roster import Person
from engine.computer.player import STRENGTHS
from engine.matches.match import SEATS

LAYERS = ["engine", "common", "gui", "cli", "course"]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).replace(".__init__", ""): file
    for package in LAYERS
    for file in (ROOT / package).rglob("*.py")
}
TREES = {name: ast.parse(file.read_text(encoding="utf-8")) for name, file in FILES.items()}
MAY_BE_IMPORTED_LATE = {
    *[
        "common.windows",
        "course.checker.windows_limits",
        "course.checker.windows_console",
    ],  # one platform's own
    *["xlrd", "xlutils.filter"],  # only an .xls file needs them
    *["fcntl", "msvcrt", "resource", "winsound"],
    *["cli.in_window", "cli.self_test", "course.lab.student_game"],  # they need Tk
    *["gui.sound.output", "gui.inspector.live", "gui.widgets.dimming", "gui.widgets.ttk_styles"],
    *["argparse", "cli.by_keys", "pathlib", "traceback"],  # they would slow every start down
}


def source_of(*packages):
    return "\n".join(FILES[n].read_text(encoding="utf-8") for n in FILES if n.startswith(packages))


def imports_in(tree):
    """Every import counts: inside a function, and for a type alone."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {name if name in FILES else node.module for name in names}
    return found


def in_circles(graph):
    """Remove whatever imports nothing that is left. What stays lies on or above a circle."""
    left = set(graph)
    while leaves := {name for name in left if not graph[name] & left - {name}}:
        left -= leaves
    return left


def test_the_circle_finder_finds_one():
    assert in_circles({"a": {"b"}, "b": {"a", "c"}, "c": set()}) == {"a", "b"}


def test_no_files_import_each_other_in_a_circle():
    assert in_circles({name: imports_in(tree) for name, tree in TREES.items()}) == set()


def imports_between_folders(package):
    def folder(name):
        return ".".join(name.split(".")[:2])

    graph = {}
    for name in filter(lambda name: name.startswith(f"{package}."), TREES):
        graph.setdefault(folder(name), set()).update(map(folder, imports_in(TREES[name])))
    return graph


@pytest.mark.parametrize("package", ["gui", "course"])
def test_no_folders_import_each_other_in_a_circle(package):
    assert in_circles(imports_between_folders(package)) == set()


def test_the_courses_folders_import_only_those_that_its_docstring_lists_earlier():
    listed = re.findall(r"(?m)^    (\w+)/ ", ast.get_docstring(TREES["course"]))
    assert sorted(listed) == sorted(path.parent.name for path in ROOT.glob("course/*/__init__.py"))
    graph = imports_between_folders("course")
    for number, name in enumerate(listed):
        imported = {each[7:] for each in graph[f"course.{name}"] if each.startswith("course.")}
        assert imported <= set(listed[: number + 1]), name


def test_everything_that_the_courses_table_names_exists():
    named = re.findall(r'lazy\("([\w.]+)", "(\w+)"\)', FILES["course.table"].read_text())
    assert len(named) > 10
    for module, name in named:
        assert callable(getattr(importlib.import_module(f"course.{module}"), name))


def test_the_games_own_texts_are_enough_for_the_game():
    code = source_of("engine", "common", "gui", "cli")
    keys = set(re.findall(r'\b(?:text|Command)\(\s*"([\w.-]+)"', code))
    keys |= {f"problem.{name}" for name in re.findall(r'Problem\(\s*"(\w+)"', code)}
    assert keys - set(texts.read(texts.FOLDER, "en")) == set()


@pytest.mark.parametrize("package", LAYERS)
def test_imports_run_one_way(package):
    trees = [tree for name, tree in TREES.items() if name.startswith(package)]
    imported = {name.split(".")[0] for tree in trees for name in imports_in(tree)}
    banned = {*LAYERS[LAYERS.index(package) + 1 :], "tools", "tests"}
    banned |= {"tkinter"} if package in ("engine", "common") else set()
    banned |= {"time", "os", "pathlib"} if package == "engine" else set()
    assert imported & banned == set()


def test_imports_stand_at_the_top_and_classes_and_folders_say_what_they_are():
    for name, tree in TREES.items():
        assert ast.get_docstring(tree), name
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and name != "gui.find_screen":
                assert imports_in(node) <= MAY_BE_IMPORTED_LATE, (name, node.name)
            if isinstance(node, ast.ClassDef):
                assert ast.get_docstring(node), (name, node.name)


def test_the_rules_load_at_most_eight_of_our_files():
    code = "import sys, engine; print(sum(name.split('.')[0] == 'engine' for name in sys.modules))"
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) <= 8


def test_the_window_does_not_ask_which_rules_it_shows():
    assert "ModernGame" not in source_of("gui")


def hops_in_the_docs(page):
    """Return the two ways in the diagram, each a list of functions with their files."""
    words = (ROOT / page).read_text(encoding="utf-8")
    diagram = re.search(r"(?s)```text\n( \[A\].*?)```", words).group(1)
    hop = r"(?m)^.*?--> ([\w.]+) +(\S+\.py)"
    return [re.findall(hop, way) for way in diagram.split("\n\n")]


@pytest.mark.parametrize("page", ["docs/source.md", "docs/source.zh.md"])
def test_the_diagram_is_the_real_stack(window, monkeypatch, page):
    stacks = []

    def note_the_stack(board, block):
        frames = [frame for frame, _ in traceback.walk_stack(None)][::-1]
        hops = []
        for frame in frames:
            module, owner = frame.f_globals["__name__"], frame.f_locals.get("self")
            if module in FILES:
                name = (f"{type(owner).__name__}." if owner else "") + frame.f_code.co_name
                hops.append((name, module.replace(".", "/") + ".py"))
        stacks.append(hops)

    window.launch()
    monkeypatch.setattr("engine.classic.is_blocked", lambda *given: note_the_stack(*given))
    window.tap("a")
    window.wait(500)
    assert stacks == hops_in_the_docs(page)
    assert stacks[0][-1][0] == "BlockMove" and len(stacks[0]) <= 7


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_text_with_the_same_blanks(language):
    def blanks(found):
        return {key: {p[1] for p in string.Formatter().parse(found[key]) if p[1]} for key in found}

    for folder in texts.folders:
        assert blanks(texts.read(folder, language)) == blanks(texts.read(folder, "en"))


def test_every_text_that_the_code_names_exists():
    code = source_of(*LAYERS)
    keys = set(re.findall(r'\b(?:text|Command)\(\s*"([\w.-]+)"', code))
    keys |= {f"problem.{name}" for name in re.findall(r'Problem\(\s*"(\w+)"', code)}
    hints = {*PLAIN_HINTS.values(), *BY_MESSAGE.values(), *NOT_A_LIST.values()}
    hints |= set(re.findall(r'(?:StudentError|StopCall|Failure)\(\s*"(\w+)"', code))
    hints |= set(re.findall(r'return \(?"([a-z_]+)"(?:,| if)', source_of("course.hints")))
    keys |= {f"hint.{hint}" for hint in hints - {"grid"}}
    keys |= {
        f"hint.{hint}"
        for hint in re.findall(r'require\(.*, "(\w+)"[,)]', source_of("course.checker"))
    }
    for case in [case for function in FUNCTIONS.values() for case in function.cases]:
        keys |= {f"case.{case.name}", f"hint.{case.hint}"}
    for name, function in FUNCTIONS.items():
        keys |= {f"does.{name}", f"starter.{name}", *[f"group.{each}" for each in function.groups]}
    keys |= {f"column.{field}" for field in Person._fields}
    gradebook = source_of("course.gradebook", "course.submissions")
    reasons = re.findall(r'(?:notes|doubts|found)\["(\w+)"\] = text', gradebook)
    keys |= {f"reason.{reason}" for reason in reasons if reason != "absent"}
    assert keys - set(load("en")) == set()


def test_a_missing_or_broken_text_falls_back_to_english_and_then_to_its_name(monkeypatch):
    texts.use("zh")
    monkeypatch.delitem(texts.read(texts.FOLDER, "zh"), "back")
    monkeypatch.setitem(texts.read(texts.FOLDER, "zh"), "menu.level", "{等级}")
    found = [texts.text(name, level=2) for name in ("back", "menu.level", "no.such")]
    assert found == ["Back", "Level 2", "no.such"]


def test_every_seat_has_a_strength():
    assert SEATS[1:] == list(STRENGTHS)


def test_chinese_lines_break_between_characters_but_not_before_punctuation():
    from common.line_breaks import wrapped_lines

    assert wrapped_lines("按 A。看副本，再按 F8", 6, len) == ["按 A。看副", "本，再按 ", "F8"]
    assert wrapped_lines("一二三，四", 3, len) == ["一二", "三，四"]


def test_a_text_or_problem_that_is_named_in_the_code_is_given_all_its_blanks():
    for name, tree in TREES.items():
        for call in [node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args]:
            prefix = {"text": "", "Problem": "problem."}.get(getattr(call.func, "id", ""))
            given = {keyword.arg for keyword in call.keywords}
            if prefix is not None and isinstance(call.args[0], ast.Constant) and None not in given:
                parts = string.Formatter().parse(load("en")[prefix + call.args[0].value])
                assert {part[1] for part in parts if part[1]} <= given, (name, call.lineno)
