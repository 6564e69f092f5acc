"""Import a student's own modules, even one that has the name of a module of ours, such as gui."""

from __future__ import annotations

import ast
import builtins
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, Sequence

from course.running.call_limits import AddCounting, StopCall
from course.running.program_files import OUR_NAMES, is_installed, own_module_names
from course.support.source_files import read_source
from course.support.syntax_tree import parse


def take_out_modules(names: set[str]) -> dict[str, ModuleType]:
    """Remove some modules and their submodules from sys.modules, and return them."""
    found = [name for name in sys.modules if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in found}


class OwnModules:
    """The finder and loader of a student's modules. Python asks it first for every import."""

    def __init__(
        self, main: Path, tree: ast.Module, built_in: dict[str, Any], counts_iterations: bool
    ) -> None:
        """`built_in` has the names that the student's code gets besides Python's own."""
        for earlier in [each for each in sys.meta_path if isinstance(each, OwnModules)]:
            earlier.close()  # so that the files are read as they are now
        self.folder, self.counts_iterations = str(main.parent), counts_iterations
        self.names = own_module_names(main, tree)
        self.clashes = {name for name in self.names if name in OUR_NAMES or is_installed(name)}
        self.waiting: dict[str, ModuleType] = {}  # with a clashing name, and not in sys.modules now
        self.is_importing = False
        self.built_in = {**vars(builtins), **built_in, "__import__": self.import_for_student}
        self.namespaces: list[dict[str, Any]] = []  # the global names of each module
        sys.dont_write_bytecode = True
        sys.meta_path.insert(0, self)
        sys.path.append(self.folder)  # for an import whose name is computed
        sys.path_importer_cache.pop(self.folder, None)  # Python caches the folder's list of files

    def close(self) -> None:
        take_out_modules(self.names - self.clashes)
        sys.meta_path.remove(self)
        sys.path = sys.path[:-1] if sys.path[-1] == self.folder else sys.path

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
        spec = PathFinder.find_spec(name, path or [self.folder])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = self  # type: ignore[assignment]
        elif spec and spec.submodule_search_locations:  # a folder without __init__.py
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        """Run a module within the same limits as the main file."""
        names, file = vars(module), str(module.__file__)
        names["__builtins__"] = self.built_in
        self.namespaces.append(names)
        tree = parse(read_source(Path(file)), file)
        if self.counts_iterations:
            tree = AddCounting(has_lines=False).visit(tree)
        try:
            exec(compile(tree, file, "exec", dont_inherit=True), names)
        except StopCall as stop:  # what it has defined before it began to wait still counts
            if stop.args[0] not in ("main_loop", "input"):
                raise
