"""Choose the hint for a mistake in a student's own tkinter window."""

from __future__ import annotations

import ast
import re

from course.hints.failure import ErrorLocation, Hint, StudentError, closest_name

KEY_NAMES = [
    "Left", "Right", "Up", "Down", "space", "Return", "Escape", "Tab", "BackSpace", "Delete", "Key",
    "KeyPress", "KeyRelease", "Button", "Motion", "Control", "Shift",
    *[f"F{n}" for n in range(1, 13)],
]  # fmt: skip
OTHER_KEY_NAMES = {"enter": "Return", "esc": "Escape", "ctrl": "Control", "spacebar": "space"}
BY_MESSAGE = {  # the group is the name that Tk does not know
    r'unknown color name "(.*)"|invalid color name "(.*)"': "tk_colour",
    r'(?:unknown|bad) option "-?(.*?)"': "tk_option",
    r'image "(.*)" does(?:n.t| not) exist': "tk_image_gone",
    r'couldn.t recognize (?:image )?data(?: in image file "(.*)")?': "tk_image_kind",
    r"invalid command name|application has been destroyed": "tk_closed",
    r"cannot use geometry manager": "tk_pack_and_grid",
    r"coordinates|bad screen distance": "tk_coordinates",
}


def explain_tk_error(message: str) -> Hint:
    """Return the hint for a TclError, other than a missing file."""
    if found := re.search(r'bad event type or keysym "(.*)"', message):
        meant = OTHER_KEY_NAMES.get(found[1].lower()) or closest_name(found[1], KEY_NAMES)
        if meant:
            return "tk_key", {"name": found[1], "meant": meant}
        return "tk_no_key", {"name": found[1]}
    for pattern, hint in BY_MESSAGE.items():
        if found := re.search(pattern, message):
            return hint, {"name": next(filter(None, found.groups()), "")}
    return "tk_error", {}


def explain_early_call(location: ErrorLocation) -> Hint | None:
    """Find f() where Tk wants the function f itself: in bind(), in after(), or as a command."""
    for outer in location.nodes(ast.Call):
        method = getattr(outer.func, "attr", "")
        given = outer.args[1:2] if method in ("bind", "bind_all", "after", "protocol") else []
        given += [each.value for each in outer.keywords if each.arg == "command"]
        for call in [each for each in given if isinstance(each, ast.Call)]:
            name = location.code(call.func)
            if name.split(".")[-1] == "partial":
                continue
            if method == "after" and call.args and call in outer.args:
                cure = ", ".join(map(location.code, [outer.args[0], call.func, *call.args]))
                return "after_arguments", {"name": name, "cure": f"after({cure})"}
            return "called_too_soon", {"name": name}
    return None


def wrong_handler(error: BaseException, source: str) -> StudentError | None:
    """Find the function that Tk could not call. None of the student's lines is in the traceback."""
    found = re.match(r"(?:[\w<>]+\.)*([\w<>]+)\(\) (takes|missing) ", str(error))
    for node in ast.walk(ast.parse(source)) if found and isinstance(error, TypeError) else []:
        name = node.name if isinstance(node, ast.FunctionDef) else ""
        name = "<lambda>" if isinstance(node, ast.Lambda) and not node.args.args else name
        if found and name == found[1]:
            hint = "handler_needs_event" if found[2] == "takes" else "handler_wants_more"
            facts = {"name": name.strip("<>")}
            return StudentError(hint, getattr(node, "lineno", 0), f"TypeError: {error}", facts)
    return None


def silent_window_mistake(source: str) -> StudentError | None:
    """Find a mainloop without its brackets, which lets the window close at once."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and getattr(node.value, "attr", "") == "mainloop":
            return StudentError("no_mainloop", node.lineno)
    return None
