"""Find which of a program's functions call which, and which files import which.

A name is followed through imports, assignments and classes. If it could mean two things, or comes
from a parameter, the call is left out. Nothing is matched by its name alone.
"""

from __future__ import annotations

import ast
from posixpath import join, normpath, splitext
from typing import Any, NamedTuple

from course.hand_in.code_facts import DEFINITIONS, FUNCTION_NODES, assignments, own_nodes, self_of


class Object(NamedTuple):
    """An object of one of the program's classes."""

    kind: ast.ClassDef
    is_self: bool = False  # so it may be of a subclass


class Binding(NamedTuple):
    """A place that gives a name a value. `node` is None if the value cannot be known."""

    node: Any
    scope: Any  # the file's tree, the class or the function that it stands in


class Names:
    """What the names in a program mean: a function, a class, an Object, a module's path or None."""

    def __init__(self, trees: dict[str, ast.Module]) -> None:
        """Each file is named from the folder of the main file."""
        self.trees = trees
        self.modules = {splitext(file)[0].replace("/__init__", ""): file for file in trees}
        self.outer: dict[Any, Any] = {}  # the scope around each class and function
        self.bindings: dict[tuple[Any, str], list[Binding]] = {}  # by scope and name
        self.imported: dict[ast.alias, tuple[str, str]] = {}  # a module's path, and a name in it
        self.imports: dict[str, list[str]] = {file: [] for file in trees}
        self.asked: set[tuple[Any, str]] = set()  # now, so that `a = b; b = a` comes to an end
        for file, tree in trees.items():
            self.read(tree, file)

    def read(self, scope: Any, file: str) -> None:
        """Note every binding in a scope, and in those inside it."""
        nodes = own_nodes(scope.body, DEFINITIONS)
        values = {target: value for target, value, _ in assignments(nodes)}
        homes = {}  # the scope of each name that is declared to belong to another
        for node in nodes:
            if isinstance(node, (ast.Global, ast.Nonlocal)):
                home = self.trees[file] if isinstance(node, ast.Global) else self.outer[scope]
                homes.update(dict.fromkeys(node.names, home))

        def bind(name: str, value: Any, home: Any = scope) -> None:
            key = homes.get(name, home), name
            self.bindings.setdefault(key, []).append(Binding(value, scope))

        owner, me = self.outer.get(scope), ""
        if isinstance(scope, FUNCTION_NODES):
            me = self_of(scope) if isinstance(owner, ast.ClassDef) else ""
            nodes += ast.walk(scope.args)
        for node in nodes:
            is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
            if isinstance(node, DEFINITIONS):
                bind(node.name, node)
                self.outer[node] = scope
                self.read(node, file)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                for alias in node.names:
                    self.read_import(node, alias, file)
                    bind(alias.asname or alias.name.partition(".")[0], alias)
            elif isinstance(node, ast.arg):
                bind(node.arg, Object(owner, is_self=True) if owner and node.arg == me else None)
            elif isinstance(node, ast.Name) and is_stored:
                bind(node.id, values.get(node))
            elif isinstance(node, ast.Attribute) and is_stored:
                if getattr(node.value, "id", None) == me:
                    bind(node.attr, values.get(node), owner)
            elif isinstance(node, ast.ExceptHandler) and node.name:
                bind(node.name, None)

    def read_import(self, node: Any, alias: ast.alias, file: str) -> None:
        is_from = isinstance(node, ast.ImportFrom)
        parts = ((node.module or "") if is_from else alias.name).split(".")
        folder = join(file, *[".."] * node.level) if is_from and node.level else ""
        path = normpath(join(folder, *parts))
        inner = normpath(f"{path}/{alias.name}")
        module = inner if is_from and inner in self.modules else path
        packages = [module[:at] for at, letter in enumerate(module) if letter == "/"]
        packages = [each for each in packages if not file.startswith(f"{each}/")]
        for target in map(self.modules.get, [*packages, module]):  # Python imports those first
            if target and target not in [file, *self.imports[file]]:
                self.imports[file].append(target)
        if not is_from and not alias.asname:  # `import a.b` gives a name to a
            path = join(folder, parts[0])
        self.imported[alias] = path, alias.name if is_from else ""

    def value_of(self, node: Any, scope: Any) -> Any:
        if isinstance(node, (*DEFINITIONS, Object)):
            return node
        if isinstance(node, ast.alias):
            path, name = self.imported[node]
            return self.attribute(path, name) if name else path
        if isinstance(node, ast.Name):
            return self.variable(node.id, scope)
        if isinstance(node, ast.Attribute):
            owner, call = self.outer.get(scope), getattr(node.value, "func", None)
            if getattr(call, "id", "") == "super" and isinstance(owner, ast.ClassDef):
                return self.member(self.lineage(owner)[1:], node.attr)
            return self.attribute(self.value_of(node.value, scope), node.attr)
        kind = self.value_of(node.func, scope) if isinstance(node, ast.Call) else None
        return Object(kind) if isinstance(kind, ast.ClassDef) else None

    def bound(self, scope: Any, name: str) -> Any:
        """Return a name's value in one scope, if there is only one that it can have."""
        if (scope, name) in self.asked:
            return None
        self.asked.add((scope, name))
        values = self.possible_values(scope, name)
        self.asked.remove((scope, name))
        return values.pop() if len(values) == 1 else None

    def possible_values(self, scope: Any, name: str) -> set[Any]:
        """Return what a scope binds to a name, apart from `= None`, or else what a `*` imports."""
        if not (found := self.bindings.get((scope, name))):
            stars = [self.imported[each.node][0] for each in self.bindings.get((scope, "*"), [])]
            return {self.attribute(path, name) for path in stars} - {None}
        is_final = isinstance(found[-1].node, DEFINITIONS) and found[-1].node in scope.body
        if is_final and all(each.scope is scope for each in found):
            return {found[-1].node}  # it replaces those above it
        found = [each for each in found if getattr(each.node, "value", 0) is not None]
        return {self.value_of(*each) for each in found}

    def variable(self, name: str, scope: Any) -> Any:
        while (scope, name) not in self.bindings and scope in self.outer:
            scope = self.outer[scope]
            while isinstance(scope, ast.ClassDef):  # a method does not see its class's names
                scope = self.outer[scope]
        return self.bound(scope, name)

    def attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, str):
            inner, file = normpath(f"{owner}/{name}"), self.modules.get(owner)
            if file and (value := self.bound(self.trees[file], name)):
                return value
            is_module = any(f"{each}/".startswith(f"{inner}/") for each in self.modules)
            return inner if is_module else None
        if isinstance(owner, ast.ClassDef):
            return self.member(self.lineage(owner), name)
        if not isinstance(owner, Object):
            return None
        rivals = [each for each in self.outer if owner.is_self and (each, name) in self.bindings]
        if any(owner.kind in self.lineage(each)[1:] for each in rivals):
            return None  # a subclass has its own
        return self.member(self.lineage(owner.kind), name)

    def lineage(self, kind: Any) -> list[ast.ClassDef]:
        """Return a class and those that it inherits from, as far as that is a single line."""
        found: list[ast.ClassDef] = []
        while isinstance(kind, ast.ClassDef) and kind not in found:
            found.append(kind)
            kind = self.value_of(kind.bases[0], self.outer[kind]) if kind.bases else None
        return found

    def member(self, classes: list[ast.ClassDef], name: str) -> Any:
        owners = [each for each in classes if (each, name) in self.bindings]
        return self.bound(owners[0], name) if owners else None

    def called_by(self, function: Any) -> set[Any]:
        """Return what a function calls, or hands to something else to call, such as after()."""
        found = set()
        for node in own_nodes(function.body, DEFINITIONS):
            if isinstance(node, ast.Call):
                called = self.value_of(node.func, function)
                is_class = isinstance(called, ast.ClassDef)
                found.add(self.attribute(called, "__init__") if is_class else called)
                handed = [*node.args, *[each.value for each in node.keywords]]
                found |= {self.value_of(each, function) for each in handed}
        return found
