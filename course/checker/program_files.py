"""Find the files that belong to a student's program, without listing the folder that it lies in."""

from __future__ import annotations

import ast
import builtins
import importlib.util
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, Sequence

from common.files import MB, read_json
from common.programs import project_file
from course.checker.call_limits import StopCall, add_counting
from course.support import PROJECT_FILE
from course.support.source_files import parse, read_source, statements_under
from engine.problem import Problem

OUR_PACKAGES = ("engine", "common", "gui", "cli", "course")
OUR_NAMES = {*OUR_PACKAGES, "docs", "examples", "tests", "tetris", "tools"}
MAX_MODULES = 200


def tree_of(path: Path) -> ast.Module:
    """Parse a file. One that cannot be read or parsed counts as empty."""
    try:
        return parse(read_source(path), str(path))
    except (Problem, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def imported_modules(nodes: list[ast.AST], package: tuple[str, ...] = ()) -> set[str]:
    """Return the names of all that some code imports, or may import, as a module.

    >>> sorted(imported_modules(ast.parse("import a.b\\nfrom c import d").body))
    ['a.b', 'c', 'c.d']
    """
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level <= len(package):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            module = ".".join(filter(None, [*above, node.module]))
            names |= {module, *[f"{module}.{alias.name}" for alias in node.names]}
    return names


def with_packages(modules: set[str]) -> set[str]:
    """Add the packages that modules lie in, since Python imports those too."""
    return {name.rsplit(".", cuts)[0] for name in modules for cuts in range(name.count(".") + 1)}


def module_file(folder: Path, name: str) -> Path | None:
    place = folder.joinpath(*name.split("."))
    files = [place / "__init__.py", place.with_suffix(".py")]
    return next((file for file in files if os.path.isfile(file)), None)


def start_folder(file: Path) -> Path:
    """Return the folder of the project's main file that imports a file, or else the file's own."""
    for folder in file.parent.parents:
        with suppress(Problem, LookupError, TypeError, ValueError):
            main = folder / str(read_json(folder / PROJECT_FILE, MB)["main"])
            is_above = folder in main.parents and main.parent in file.parents
            if is_above and file in own_modules(main, tree_of(main))[1]:
                return main.parent
    return file.parent


def package_of(file: Path, tree: ast.Module) -> list[str]:
    """Return the packages that a file lies in, if its project says so, or `from . import a`."""
    if (start := start_folder(file)) != file.parent:
        return list(file.parent.relative_to(start).parts)
    nodes = statements_under(tree)
    tops = {name.partition(".")[0] for name in imported_modules(nodes)}
    depth, folders = max(getattr(node, "level", 0) for node in nodes), [file.parent]
    while os.path.isfile(folders[-1].parent / "__init__.py") and folders[-1].parent.name:
        folders.append(folders[-1].parent)
    for level, folder in enumerate(folders, start=1):
        is_named = folder.name in tops and not module_file(file.parent, folder.name)
        if is_named and is_students_module(folder.name, folder.parent / file.name, tree):
            depth = max(depth, level)
    return [folder.name for folder in folders[:depth][::-1]]


def as_a_main_file(file: Path, tree: ast.Module) -> tuple[Path, ast.Module]:
    """Return a file and its code. For one in a package, make up a main file that imports it."""
    if not (package := package_of(file, tree)):
        return file, tree
    statement = ast.Import([ast.alias(".".join([*package, file.stem]), None)])
    return file.parents[len(package)] / "__main__.py", ast.Module([statement], [])


def readable_files(file: Path, top: Path | None) -> list[str]:
    """Return what a confined program may read: `top` if it is given, or else the file's folder.

    A file in a package may also read the other modules that it imports.
    """
    if top:
        return [str(top.resolve())]
    main, tree = as_a_main_file(file, tree_of(file))
    modules = own_modules(main, tree)[1][1:] if main != file else []
    return [str(file.parent), *map(str, modules)]


def program_sources(main: Path) -> dict[Path, str]:
    """Return the text of a main file, and of each of the student's files that it imports."""
    sources = {}
    for file in own_modules(main, tree_of(main))[1]:
        with suppress(Problem):
            sources[file] = read_source(file)
    return sources


def own_modules(main: Path, main_tree: ast.Module) -> tuple[set[str], list[Path]]:
    """Return the names of the student's modules that a program imports, and all its files."""
    names: set[str] = set()
    files = [main]
    for file in files:  # the list grows as we go
        tree = main_tree if file == main else tree_of(file)
        package = file.relative_to(main.parent).parts[:-1]
        for module in sorted(with_packages(imported_modules(statements_under(tree), package))):
            top, found = module.partition(".")[0], module_file(main.parent, module)
            if found and (top in names or is_students_module(top, main, tree)):
                names.add(top)
                files += [found] if found not in files and len(files) < MAX_MODULES else []
    return names, files


def is_students_module(name: str, main: Path, tree: ast.Module) -> bool:
    """Return whether an import means the module beside the main file, or ours, or Python's."""
    if name == "engine":
        return has_own_engine(main, statements_under(tree))
    if name in OUR_NAMES:
        return main.parent != project_file("tetris.py").parent
    return not is_installed(name) or needs_their_version(name, main.parent, list(ast.walk(tree)))


def has_own_engine(main: Path, importer: list[ast.AST]) -> bool:
    """Return whether the `engine` beside a file is part of the student's program.

    The first starter imports our engine. It may lie beside a copy of that, or in a class's folder
    beside a classmate's solution that happens to be called engine.py.
    """
    folder = main.parent / "engine"
    if all((folder / name).is_file() for name in ("classic.py", "problem.py", "rules.py")):
        return False
    modules = [node.module or "" for node in importer if isinstance(node, ast.ImportFrom)]
    if any(name.startswith("engine.") and not module_file(main.parent, name) for name in modules):
        return False
    file = main.with_name("engine.py")
    if file.is_file():
        return "engine" not in imported_modules(list(ast.walk(tree_of(file))))
    return any(folder.glob("*.py"))


def is_installed(name: str) -> bool:
    """Return whether Python has a module of this name, without the student's folder."""
    return name in sys.modules or importlib.util.find_spec(name) is not None


def needs_their_version(name: str, folder: Path, importer: list[ast.AST]) -> bool:
    """Return whether the code uses something that their module has and the standard one lacks.

    Otherwise the standard one is used: random.py in a class's folder is just somebody's solution.
    """
    used = set()
    for node in importer:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == name:
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == name:
            used |= {alias.name for alias in node.names}
    if "*" in used:
        used |= {node.id for node in importer if isinstance(node, ast.Name)} - bound_names(importer)
    file = module_file(folder, name)
    used &= bound_names(list(ast.walk(tree_of(file)))) if file else set()
    with suppress(ImportError):
        used -= set(dir(importlib.import_module(name))) if used else set()
    return bool(used)


def bound_names(nodes: list[ast.AST]) -> set[str]:
    """Return the names that some code defines or assigns to."""
    defined = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    return defined | {node.id for node in variables if isinstance(node.ctx, ast.Store)}


def files_beside(main: Path) -> list[Path]:
    """Return the files and folders beside a main file that it imports, or names in a string."""
    tree = tree_of(main)
    modules = sorted(own_modules(main, tree)[0])
    paths = [main.with_name(name + ending) for name in modules for ending in (".py", "")]
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = node.value.replace("\\", "/").split("/")[0]
            paths += [main.parent / name] if name.strip(". ") and ":" not in name else []
    return [path for path in dict.fromkeys(paths) if os.path.exists(path) and path != main]


# Import a student's own modules, even one that has the name of a module of ours, such as gui.


def take_out_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove some modules and their submodules from sys.modules, and return them."""
    found = [name for name in sys.modules if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in found}


class OwnModules:
    """The finder and loader of a student's modules. Python asks it first for every import."""

    def __init__(
        self, main: Path, tree: ast.Module, built_in: dict[str, Any], counts_loops: bool
    ) -> None:
        """`built_in` has the names that the student's code gets besides Python's own."""
        for earlier in [each for each in sys.meta_path if isinstance(each, OwnModules)]:
            earlier.close()  # so that the files are read as they are now
        main, tree = as_a_main_file(main, tree)
        self.folder, self.counts_loops = main.parent, counts_loops
        self.names = own_modules(main, tree)[0]
        self.clashes = {name for name in self.names if name in OUR_NAMES or is_installed(name)}
        self.waiting: dict[str, ModuleType] = {}  # with a clashing name, and not in sys.modules now
        self.is_importing = False
        self.built_in = {**vars(builtins), **built_in, "__import__": self.import_for_student}
        self.namespaces: list[dict[str, Any]] = []  # the global names of each module
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, self)
        # The folder is sys.path[0], as under Python. But imports search it last, by another name,
        # because a classmate's random.py may lie there.
        self.path_before, first, last = sys.path, str(self.folder), os.path.join(self.folder, "")
        sys.path = [first, *sys.path, last]
        if first not in self.path_before:
            sys.path_importer_cache[first] = None
        sys.path_importer_cache.pop(last, None)  # Python caches the folder's list of files

    def close(self) -> None:
        take_out_modules(self.names - self.clashes)
        sys.meta_path.remove(self)
        sys.path = self.path_before
        sys.path_importer_cache.pop(str(self.folder), None)

    def import_for_student(self, *arguments: Any, **keywords: Any) -> Any:
        """Run a student's import statement. Their modules replace ours only while it runs."""
        if self.is_importing or not self.clashes:
            return builtins.__import__(*arguments, **keywords)
        self.swap_clashing_modules()
        try:
            return builtins.__import__(*arguments, **keywords)
        finally:
            self.swap_clashing_modules()

    def swap_clashing_modules(self) -> None:
        taken_out = take_out_modules(self.clashes)
        sys.modules.update(self.waiting)
        self.waiting, self.is_importing = taken_out, not self.is_importing

    # Python calls the next three.

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top not in self.names or (top in self.clashes and not self.is_importing):
            return None
        place, file = self.folder.joinpath(*name.split(".")), module_file(self.folder, name)
        if not file and not os.path.isdir(place):
            return None
        spec = ModuleSpec(name, self if file else None, origin=file and str(file))  # type: ignore[arg-type]
        spec.has_location = bool(file)
        if not file or file.parent == place:  # a package, with or without __init__.py
            spec.submodule_search_locations = [str(place)]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run a module within the same limits as the main file."""
        names, file = vars(module), str(module.__file__)
        names["__builtins__"] = self.built_in
        self.namespaces.append(names)
        tree = parse(read_source(Path(file)), file)
        if self.counts_loops:
            tree = add_counting(tree, has_lines=False)
        try:
            exec(compile(tree, file, "exec", dont_inherit=True), names)
        except StopCall as stop:  # what it has defined before it began to wait still counts
            if stop.args[0] not in ("main_loop", "input"):
                raise
