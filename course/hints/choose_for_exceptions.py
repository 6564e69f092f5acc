"""Choose the hint for an exception from a student's code, with a suggested fix."""

from __future__ import annotations

import ast
import builtins
import os
import re
import sys
from types import ModuleType

from common.programs import IS_EXE
from course.hints.choose_for_type_errors import explain_type_error, wrong_argument
from course.hints.choose_for_windows import explain_early_call, explain_tk_error
from course.hints.failure import (
    BLOCK_FIELDS,
    GAME_FIELDS,
    UNKNOWN,
    ErrorLocation,
    Hint,
    Refused,
    closest_name,
    kind_of,
    misspelt,
    short_repr,
)
from course.support.student_modules import NOT_IN_EXE, STUDENT_MODULES

PLAIN_HINTS = {
    Refused: "fenced",
    MemoryError: "memory",
    RecursionError: "recursion",
    SystemExit: "exit",
    EOFError: "input",
    AssertionError: "assertion",
    ZeroDivisionError: "by_zero",
    ImportError: "import_error",
}
FOREIGN_NAMES = {"true": "True", "false": "False", "null": "None", "NULL": "None", "self": "game"}
IMPORTS = {name: f"import {name}" for name in STUDENT_MODULES}
IMPORTS.update({name: f"from random import {name}" for name in ("choice", "randint", "randrange")})
IMPORTS.update({name[8:]: f"from tkinter import {name[8:]}" for name in IMPORTS if "." in name})
IMPORTS.update(tk="import tkinter as tk", tkinter="import tkinter")
IMPORTS.update(deepcopy="from copy import deepcopy", sleep="from time import sleep")
IMPORTS.update(copy_block="from engine.board import copy_block", Random="from random import Random")
LIST_METHOD_FIXES = {"length": "len({})", "size": "len({})", "len": "len({})"}
LIST_METHOD_FIXES.update(push="{}.append(...)", add="{}.append(...)", delete="{}.pop(...)")


def explain_error(error: BaseException, location: ErrorLocation) -> Hint:
    """Return the hint for any exception, according to its type."""
    message = str(error)
    if found := wrong_import(error) or hidden_module(error, location):
        return found
    is_wrong_call = isinstance(error, TypeError) and "argument" in message
    may_be_early = is_wrong_call or isinstance(error, RecursionError)
    if may_be_early and (found := explain_early_call(location)):
        return found
    for kind, hint in PLAIN_HINTS.items():
        if isinstance(error, kind):
            return hint, {}
    if found := wrong_argument(location):
        return found
    quoted = re.findall(r"'(\w+)'", message)
    if isinstance(error, NameError) and quoted:
        return explain_name(quoted[0], isinstance(error, UnboundLocalError), location)
    if isinstance(error, AttributeError):
        return explain_attribute(quoted[-1] if quoted else "", message, location)
    if isinstance(error, (IndexError, KeyError)):
        return explain_index(error, location)
    if isinstance(error, TypeError):
        return explain_type_error(message, location)
    if isinstance(error, ValueError) and "unpack" in message:
        return "unpack", {}
    if isinstance(error, ValueError) and "not in list" in message:
        return "not_in_list", {}
    return explain_other_error(error, location)


def explain_other_error(error: BaseException, location: ErrorLocation) -> Hint:
    """Return the hint for an error that comes from a file, from Tk or from a conversion."""
    message, name = str(error), getattr(error, "filename", None)
    if found := re.search(r"""couldn't open "(.*)": no such file""", message):
        name = found[1]
    if name and (found or isinstance(error, FileNotFoundError)):
        folder, file = os.path.split(os.path.abspath(os.fsdecode(name)))
        return "missing_file", {"name": file, "folder": folder}
    if type(error).__name__ == "TclError":
        return explain_tk_error(message)
    if re.search("Too early to create|No default root", message):
        return "window_first", {}
    if isinstance(error, UnicodeError):
        return "encoding", {}
    if isinstance(error, OSError):
        return "file_refused", {}
    if found := re.search(r"(?:invalid literal for int.*?|convert string to float): (.*)", message):
        return "not_a_number", {"value": found[1][:40]}
    if re.search(r"empty (sequence|range)|argument is empty", message):
        return "empty_sequence", {}
    if location.nodes(ast.Raise):
        return "own_raise", {}
    calls = location.nodes(ast.Call)
    return ("bad_value", {"name": location.code(calls[0].func)}) if calls else ("error", {})


def wrong_import(error: BaseException) -> Hint | None:
    """Return a hint for `import helper.py`, a misspelt import, or a module that the exe lacks."""
    module = (error.name or "") if isinstance(error, ImportError) else ""
    if module.endswith(".py"):
        return misspelt(f"import {module}", f"import {module[:-3]}")
    found = re.match(r"cannot import name '(\w+)'", str(error))
    if found and module in sys.modules and module not in STUDENT_MODULES:
        meant = closest_name(found[1], dir(sys.modules[module]))
        facts = {"name": found[1], "meant": meant, "module": module}
        return "misspelt" if meant else "not_in_module", facts
    if IS_EXE and isinstance(error, ModuleNotFoundError):
        name = str(error.name).partition(".")[0]
        return ("not_in_exe" if name in NOT_IN_EXE else "not_standard"), {"name": name}
    return None


def hidden_module(error: BaseException, location: ErrorLocation) -> Hint | None:
    """Return a hint if one of the student's files has taken the place of a module of Python's."""
    found = re.search(r"(?:module|from) '(\w+)'", str(error))
    if isinstance(error, (AttributeError, ImportError)) and found and found[1] in STUDENT_MODULES:
        folder = os.path.dirname(location.frame.f_code.co_filename)
        theirs = os.path.join(folder, f"{found[1]}.py")
        is_loaded = getattr(sys.modules.get(found[1]), "__file__", theirs) == theirs
        if is_loaded and os.path.isfile(theirs):
            return "hides_module", {"name": found[1]}
    return None


def explain_name(name: str, is_unset: bool, location: ErrorLocation) -> Hint:
    """Return the hint for a NameError. `is_unset` means that it is an UnboundLocalError."""
    game = next((n for n, value in location.frame.f_locals.items() if kind_of(value) == "game"), "")
    if game and name in GAME_FIELDS:
        return "game_field", {"name": name, "meant": f"{game}.{name}"}
    if is_unset:
        return ("not_global" if name in location.frame.f_globals else "not_set_yet"), {"name": name}
    definition = rf"(?m)^(?:(?:def|class|from \S+ import) {name}\b|{name} *=)"
    later = re.search(definition, location.source)
    if later and name not in location.names:
        above = location.source[: later.start()]
        hint = "below_main" if "\nif __name__" in above else "defined_later"
        return hint, {"name": name, "line": above.count("\n") + 1}
    if "engine" in IMPORTS.get(name, "") and "engine" not in location.source:
        return "given_missing", {"name": name}
    if name in IMPORTS:
        return "needs_import", {"name": name, "cure": IMPORTS[name]}
    for module, value in location.names.items():
        if isinstance(value, ModuleType) and module[0] != "_" and callable(vars(value).get(name)):
            return "in_module", {"name": name, "meant": f"{module}.{name}"}
    if name == "game" and location.frame.f_code.co_name != "<module>":
        return "no_game", {}
    if meant := FOREIGN_NAMES.get(name) or closest_name(name, [*vars(builtins), *location.names]):
        return misspelt(name, meant)
    if game and (field := closest_name(name, GAME_FIELDS)):
        return misspelt(name, f"{game}.{field}")
    for node in location.nodes(ast.Compare):  # as in `key == a`
        is_compared = location.code(node.comparators[0]) == name
        if is_compared and isinstance(location.value(node.left), str):
            return "needs_quotes", {"name": name}
    if any(location.code(call.func) == name for call in location.nodes(ast.Call)):
        return "no_such_function", {"name": name}
    own = [each for each in location.frame.f_locals if each.isidentifier() and each[0] != "_"]
    if own and location.frame.f_locals is not location.frame.f_globals:
        return "name_error", {"name": name, "names": ", ".join(own[:12])}
    return "no_such_name", {"name": name}


def explain_attribute(name: str, message: str, location: ErrorLocation) -> Hint:
    """Return the hint for an AttributeError."""
    for node in location.nodes(ast.Attribute):
        value, code = location.value(node.value), location.code(node.value)
        if node.attr != name or value is UNKNOWN or hasattr(value, name):
            continue
        kind, facts = kind_of(value), {"code": code, "name": name}
        if value is None:
            return "is_none", facts
        if kind == "block" and name in ("copy", "deepcopy", "clone"):
            by_hand = f"BlockType(copy_grid({code}.block), {code}.x, {code}.y)"
            fix = f"copy_block({code})" if "copy_block" in location.names else by_hand
            return "copy_a_block", {"cure": fix}
        if kind == "game" and name in BLOCK_FIELDS:
            return "block_field", {**facts, "meant": f"{code}.now_block.{name}"}
        if kind == "grid" and name in BLOCK_FIELDS:
            return "grid_for_block", facts
        if kind in ("grid", "list") and name in LIST_METHOD_FIXES:
            return misspelt(f"{code}.{name}", LIST_METHOD_FIXES[name].format(code))
        fields = fields_of(value, name)
        if fields and callable(location.names.get(name)):
            return "not_a_method", {**facts, "meant": f"{name}({code})"}
        if meant := closest_name(name, fields or dir(value)):
            return misspelt(f"{code}.{name}", f"{code}.{meant}")
        if fields:
            return "no_such_field", {**facts, "names": ", ".join(fields)}
        if not isinstance(value, ModuleType):
            return "no_such_attribute", {**facts, "value_kind": kind, "value": short_repr(value)}
    if "set" in message and "has no attribute" not in message:
        return "read_only", {}
    return ("none_result" if "NoneType" in message else "attribute_error"), {}


def fields_of(value: object, wanted: str) -> list[str]:
    """Return the fields that are worth showing to a student who has asked for a missing one."""
    if kind_of(value) != "other":
        return {"game": GAME_FIELDS, "block": BLOCK_FIELDS}.get(kind_of(value), [])
    is_library = isinstance(value, ModuleType) or type(value).__module__.startswith("tkinter")
    if is_library or closest_name(wanted, dir(value)):
        return []
    return [name for name in getattr(value, "__dict__", {}) if not name.startswith("_")]


def explain_index(error: LookupError, location: ErrorLocation) -> Hint:
    """Return the hint for an IndexError or a KeyError."""
    for node in location.nodes(ast.Subscript):
        value, index = location.value(node.value), location.value(node.slice)
        facts = {"code": location.code(node.value), "index": location.code(node.slice)}
        is_sequence = isinstance(value, (list, str, tuple)) and isinstance(index, int)
        if is_sequence and not -len(value) <= index < len(value):
            facts.update(value=str(index), count=str(len(value)), last=str(len(value) - 1))
            return ("index_too_big" if value else "index_in_empty"), facts
        if isinstance(value, dict) and error.args[:1] == (index,):
            names = ", ".join(map(short_repr, list(value)[:12]))
            return "no_such_key", {**facts, "value": short_repr(index), "names": names}
    return ("index_error" if isinstance(error, IndexError) else "key_error"), {}
