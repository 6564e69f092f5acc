"""Read from a program's code which files it uses. The program is not run."""

from __future__ import annotations

import ast
import re
from typing import Iterator, NamedTuple

ANY = "*"  # in a name: a part that is known only when the program runs
MAX_DEPTH = 8  # variables followed to their values
JOINS = ("join", "joinpath", "Path")
LISTS_A_FOLDER = ("listdir", "scandir", "walk", "chdir", "iterdir", "glob", "rglob", "iglob")
IMPORTS = ("import_module", "__import__")
MAY_BE_ABSENT = re.compile(r"write|save|make|dump|exists|is_?file|connect")


class Names(NamedTuple):
    """The strings of a program that may name files."""

    all: set[str]
    opened: set[str]  # given to open(), so they need no extension
    folders: set[str]  # the program lists these, or changes to them
    optional: set[str]  # the program makes these itself, or asks whether they exist


def call_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", getattr(call.func, "id", "")))


class NameReader:
    """Works out the text of a program's expressions, as far as its constants allow."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self.values: dict[str, list[ast.expr]] = {}
        for node in nodes:
            for target in node.targets if isinstance(node, ast.Assign) else []:
                if name := getattr(target, "id", getattr(target, "attr", "")):
                    self.values.setdefault(name, []).append(getattr(node, "value", target))

    def text_of(self, node: ast.AST, depth: int = 0) -> str:
        """Return an expression's text, with ANY for each part that is not constant."""

        def joined(parts: list[ast.expr], between: str = "") -> str:
            return between.join(self.text_of(part, depth + 1) for part in parts)

        if depth > MAX_DEPTH:
            return ANY
        if isinstance(node, ast.Constant):
            return node.value if isinstance(node.value, str) else ANY
        if isinstance(node, (ast.Name, ast.Attribute)):
            values = self.values.get(getattr(node, "id", getattr(node, "attr", "")), [])
            return joined(values) if len(values) == 1 else ANY
        if isinstance(node, ast.FormattedValue):
            return joined([node.value])
        if isinstance(node, ast.JoinedStr):
            return joined(node.values)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
            return re.sub(r"%\d*[sd]", ANY, joined([node.left]))
        if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Div)):
            return joined([node.left, node.right], "/" * isinstance(node.op, ast.Div))
        if isinstance(node, ast.Call) and call_name(node) == "format":
            return re.sub(r"\{.*?\}", ANY, joined([getattr(node.func, "value", node.func)]))
        if isinstance(node, ast.Call) and call_name(node) in JOINS:
            return joined(node.args, "/")
        return ANY

    def name_of(self, node: ast.AST) -> str:
        """Return an expression as a path. An unknown first folder is the program's own."""
        name = re.sub(r"\*+", ANY, self.text_of(node).replace("\\", "/"))
        return re.sub(r"^(\*/|\./)+", "", name)

    def arguments_of(self, call: ast.Call) -> Iterator[str]:
        """Yield the text of a call's first argument, and of what stands before its dot."""
        owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        return map(self.name_of, [*call.args[:1], *owner])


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
        called, given = call_name(node), list(reader.arguments_of(node))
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
