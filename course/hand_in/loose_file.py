"""Find the files that a loose program is seen to use, among the others that lie beside it.

This reads the code for names, so it can miss a file. That is why a project takes its whole folder.
"""

from __future__ import annotations

import ast
import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from common.files import file_errors
from course.submissions.archives import without_junk
from course.submissions.project_folder import MAX_FILES

DATA_FILE = re.compile(
    r"(?i)[^*%{\n]*\w\.(png|gif|ppm|jpe?g|bmp|ico|wav|mp3|ogg|txt|json|csv|dat|ini|db|ttf)"
)
CLUTTER = re.compile(r"(?i)(^|/)(\.|__pycache__|thumbs\.db$|desktop\.ini$)|\.exe$")
OUTSIDE = re.compile(r"[A-Za-z]:/|~?/|(.*/)?\.\.(/|$)")

ANY = "*"  # in a name: a part that is known only when the program runs
MAX_DEPTH = 8  # variables followed to their values
JOINS = ("join", "joinpath", "Path")
LISTS_A_FOLDER = ("listdir", "scandir", "walk", "chdir", "iterdir", "glob", "rglob", "iglob")
IMPORTS = ("import_module", "__import__")
MAY_BE_ABSENT = re.compile(r"write|save|make|dump|exists|is_?file|connect")


def seen_names(folder: Path, sources: list[str], names: Names) -> list[str]:
    """Return the sources, the files that they name, and each folder that would else be missing."""
    known = {os.path.normcase(name) for name in sources}
    used = {os.path.normcase(name): name for name in used_files(folder, names)}
    files = sources + sorted(name for key, name in used.items() if key not in known)
    tops = {name.rpartition("/")[0] for name in names.all} | names.folders
    empty = []
    for top in sorted(filter(is_inside, tops)):
        is_taken = any(name.startswith(f"{top}/") for name in files)
        if top.strip("./") and os.path.isdir(folder / top) and not is_taken:
            empty.append(f"{top}/")
    return files + empty


def names_beside(folder: Path, taken: list[str]) -> list[str]:
    """Return the other files and folders that lie beside those that are taken."""
    places = {place.as_posix() for name in taken for place in Path(name).parents}
    known = {os.path.normcase(name.rstrip("/")) for name in [*taken, *places]}
    found = []
    for place in sorted(places, reverse=True):  # those in a subfolder are most likely needed
        with suppress(OSError):
            for name in without_junk(sorted(os.listdir(folder / place))):
                found.append(Path(place, name).as_posix())
    return [name for name in found if os.path.normcase(name) not in known]


def lacking_files(names: Names, data: list[str]) -> dict[str, str]:
    """Return the files that are "missing", "outside" the folder, or "listed" beside the program."""
    lacks = {name: "listed" for name in sorted(names.folders) if re.fullmatch(r"\*\.\w+", name)}
    there = {Path(name).name.lower() for name in [*data, *names.optional]}
    for name in sorted(filter(DATA_FILE.fullmatch, names.all)):
        ends = (ANY + name, name) if name[0] == "/" else ANY + name
        if any(other.endswith(ends) or f"/{other}" == name for other in names.all - {name}):
            continue  # it is only the end of a longer name
        if OUTSIDE.match(name):
            lacks[name] = "outside"
        elif is_inside(name) and Path(name).name.lower() not in there:
            lacks[name] = "missing"
    return lacks


def is_inside(name: str) -> bool:
    """Return whether a string can be a path in the program's folder."""
    return not (OUTSIDE.match(name) or re.search('[\0-\x1f:"<>|?]', name) or len(name) > 200)


def used_files(folder: Path, names: Names) -> Iterator[str]:
    """Yield the files in and under a folder that these names stand for."""
    for name in sorted(filter(is_inside, names.all | names.folders)):
        top, _, last = name.rpartition("/")
        paths: Iterable[Path] = []
        if ANY not in name and os.path.isfile(folder / name):
            paths = [folder / name] if "." in last or name in names.opened else []
        elif ANY not in name and name.strip("./") and name in names.folders:
            paths = (folder / name).rglob(ANY) if os.path.isdir(folder / name) else []
        elif ANY in name and top and ANY not in name.split("/")[0]:
            paths = folder.glob(top.replace("[", "[[]") + ("/**/*" if last == ANY else f"/{last}"))
        elif ANY in name and not top and re.search(r"\.\w+$", name):
            paths = files_like(folder, name, names.all)
        with file_errors(folder / top):
            for path in islice(filter(os.path.isfile, paths), MAX_FILES + 1):
                if not CLUTTER.search(relative := path.relative_to(folder).as_posix()):
                    yield relative


def files_like(folder: Path, name: str, strings: set[str]) -> Iterator[Path]:
    """Yield the files that fit a name such as "*.png", beside the main file.

    That may be a Desktop full of photos. So the unknown part must be one of the program's own
    strings, one character, or a small number.
    """
    pattern = re.compile("(.+?)".join(map(re.escape, name.split(ANY))), re.I)
    known = {each.lower() for each in strings}
    for file in os.listdir(folder):
        parts = found.groups() if (found := pattern.fullmatch(file)) else []
        if parts and all(p.lower() in known or re.fullmatch(r"[A-Za-z]|\d\d?", p) for p in parts):
            yield folder / file


# Read from a program's code which files it uses. The program is not run.


class Names(NamedTuple):
    """The strings of a program that may name files."""

    all: set[str]
    opened: set[str]  # given to open(), so they need no extension
    folders: set[str]  # the program lists these, or changes to them
    optional: set[str]  # the program makes these itself, or asks whether they exist


def last_word(node: ast.AST) -> str:
    """Return "b" for the expression `b`, and for `a.b`. Return "" for any other kind."""
    return str(getattr(node, "id", getattr(node, "attr", "")))


class NameReader:
    """Works out the text of a program's expressions, as far as its constants allow."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self.values: dict[str, list[ast.expr]] = {}
        for node in [each for each in nodes if isinstance(each, ast.Assign)]:
            for name in filter(None, map(last_word, node.targets)):
                self.values.setdefault(name, []).append(node.value)

    def text_of(self, node: ast.AST, depth: int = 0) -> str:
        """Return an expression's text, with ANY for each part that is not constant."""

        def joined(parts: list[ast.expr], between: str = "") -> str:
            return between.join(self.text_of(part, depth + 1) for part in parts)

        if depth > MAX_DEPTH:
            return ANY
        if isinstance(node, ast.Constant):
            return node.value if isinstance(node.value, str) else ANY
        if isinstance(node, (ast.Name, ast.Attribute)):
            values = self.values.get(last_word(node), [])
            return joined(values) if len(values) == 1 else ANY
        if isinstance(node, ast.FormattedValue):
            return joined([node.value])
        if isinstance(node, ast.JoinedStr):
            return joined(node.values)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            return re.sub(r"%\d*[sd]", ANY, joined([node.left]))
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Div)):
            return joined([node.left, node.right], "/" * isinstance(node.op, ast.Div))
        if isinstance(node, ast.Call) and last_word(node.func) == "format":
            return re.sub(r"\{.*?\}", ANY, joined([getattr(node.func, "value", node.func)]))
        if isinstance(node, ast.Call) and last_word(node.func) in JOINS:
            return joined(node.args, "/")
        return ANY

    def name_of(self, node: ast.AST) -> str:
        """Return an expression as a path. An unknown first folder is the program's own."""
        name = re.sub(r"\*+", ANY, self.text_of(node).replace("\\", "/"))
        return re.sub(r"^(\*/|\./)+", "", name)


def names_in(trees: list[ast.Module]) -> Names:
    """Return the names of files and folders that some code may use.

    >>> code = 'TOP = "art"\\nload(os.path.join(HERE, TOP, f"{letter}.png"))'
    >>> "art/*.png" in names_in([ast.parse(code)]).all
    True
    """
    nodes = [node for tree in trees for node in ast.walk(tree)]
    reader, names = NameReader(nodes), Names(set(), set(), set(), set())
    for node in nodes:
        if isinstance(node, (ast.Constant, ast.JoinedStr, ast.BinOp, ast.Call)):
            names.all.add(reader.name_of(node))
        if not isinstance(node, ast.Call):
            continue
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []  # before the dot
        called, given = last_word(node.func), list(map(reader.name_of, [*node.args[:1], *owner]))
        modes = [*node.args[1:2], *[each.value for each in node.keywords if each.arg == "mode"]]
        is_written = called == "open" and any(reader.text_of(m)[:1] in "wax" for m in modes)
        if called in LISTS_A_FOLDER:
            names.folders.update(given)
        if called in ("append", "insert") and "attr='path'" in ast.dump(node.func):  # sys.path
            names.folders.update(map(reader.name_of, node.args[-1:]))
        if called in IMPORTS:
            names.all.update(name.replace(".", "/") + ".py" for name in given[:1])
        if called == "open":
            names.opened.update(given)
        if is_written or MAY_BE_ABSENT.search(called):
            names.optional.update(given)
    return names
