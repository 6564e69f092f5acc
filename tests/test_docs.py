"""The docs' quotations are true, and their links and commands work."""

import re
import shlex
import sys
import textwrap
import time

import pytest
from helpers import ROOT

from cli import commands
from cli.options import parse
from course.assignment.starter import starter_text
from course.guide.markdown import anchor, read_blocks
from tools.outside import keys, running, xdotool

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def blocks(page, kind):
    return re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text(encoding="utf-8"))


@every_page
def test_quoted_code_is_the_source(page):
    quotes = re.findall(r"(?s)<!-- from (\S+) -->\n```python\n(.*?)```", page.read_text("utf-8"))
    is_chapter = page.name[0].isdigit()  # test_guide_text.py runs the rest of a chapter's code
    is_to_try = page.name.startswith("source.")  # test_first_changes.py makes those changes
    assert is_chapter or is_to_try or len(quotes) == len(blocks(page, "python"))
    for file, code in quotes:
        source = starter_text() if file == "starter" else (ROOT / file).read_text(encoding="utf-8")
        assert any(textwrap.indent(code, " " * n) in source for n in (0, 4, 8)), code


@every_page
def test_links_and_named_files_exist(page):
    words = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)# ]+)", words)]
    files = re.findall(
        r"\b(?:engine|gui|course|lab|cli|common|tools|tests|examples)/[\w/]+\.\w+", words
    )
    assert [path for path in links + [ROOT / file for file in files] if not path.exists()] == []
    for link, section in re.findall(r"\]\((?!http)([^)# ]*)#([^) ]+)", words):
        target = read_blocks((page.parent / (link or page.name)).read_text(encoding="utf-8"))
        assert section in [anchor(block.text) for block in target if block.kind == "heading"]


def test_the_guides_commands_are_accepted(monkeypatch):
    monkeypatch.chdir(ROOT)
    for module in ("cli.commands", "course.commands", "course.lab.commands"):
        monkeypatch.setattr(f"{module}.run_window", lambda *arguments: 0)
    guide = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/guide/*/*.md"))
    lines = re.findall(r"python tetris\.py( [^`\n]*)", guide)
    assert len(lines) > 4
    for line in lines:
        options = parse(shlex.split(line))
        assert commands.choose(options)(options) == 0


def test_the_tiny_window_runs_as_it_is_from_any_folder(real_keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with running([sys.executable, str(ROOT / "examples" / "tiny_window.py")]):
        keys(*["space"] * 30)
        assert any(time.sleep(0.1) or xdotool("search", "--name", "game over") for _ in range(50))


def test_the_tiny_window_plays_to_the_end(screen):
    import tkinter as tk

    from examples.tiny_window import TinyWindow

    root = tk.Tk()
    window = TinyWindow(root)
    root.focus_force()
    root.update()
    for keysym in ["Left", "w", *["space"] * 30]:
        root.event_generate("<KeyPress>", keysym=keysym)
    assert "game over" in root.title()
    assert {window.canvas.itemcget(window.squares[19, y], "fill") for y in range(10)} > {"black"}
    root.destroy()
