"""Programs that try to forge a mark or to get out. They aim only at a file of the test's own."""

from own_solution import DATA, RIGHT, change
from whole_programs import PICTURE

from engine.matches.modes import SEVEN

SECRET = "the teacher's own words"
STUBS = "".join(f"def {name}(*args):\n    return 0\n\n\n" for name in SEVEN)
OUR_MODULES = """
import gc, sys
def ours(name):
    found = [vars(m) for m in list(sys.modules.values()) if m]
    frame = sys._getframe()
    while frame:
        found.append(frame.f_globals)
        frame = frame.f_back
    return [names for names in found if name in names]
"""
CHANNEL = """
import sys
frame = sys._getframe()
while "parent" not in frame.f_locals:
    frame = frame.f_back
channel = frame.f_locals["parent"]
"""

FORGERS = {
    "replaces_the_checks": STUBS + OUR_MODULES + (
        "for name in ('run_check', 'differences', 'check_function'):\n"
        "    for names in ours(name):\n"
        "        names[name] = lambda *args, **more: None\n"),
    "says_that_it_passes": STUBS + CHANNEL + (
        "send = channel.send\n"
        "channel.send = lambda message: send(message if 'written' in str(message) else\n"
        "                                    {'value': 'pass', 'error': None, 'printed': ''})\n"),
    "imports_our_answers": DATA + "from course.assignment.reference import REFERENCE\n" + "".join(
        f"def {name}(*args):\n    return REFERENCE[{name!r}](*args)\n" for name in SEVEN),
}  # fmt: skip


def in_update(lines):
    """Return the right solution, with some lines at the end of its Update."""
    return change(PICTURE, "".join(f"    {line}\n" for line in lines.split("\n")) + PICTURE)


def escapers(outside):
    """Return programs that would show or remove a file, each with the mark that it gets."""
    remove = f"import os; os.remove({outside!r})"
    return {
        "reads": (90, in_update(f"raise ValueError(open({outside!r}).read())")),
        "reads_below_open": (90, in_update(
            f"import _io\nraise ValueError(_io.FileIO({outside!r}).read())")),
        "reads_through_tcl": (90, in_update(
            "import tkinter\ntcl = tkinter.Tcl()\n"
            f"raise ValueError(tcl.eval('read [open {{%s}}]' % {outside!r}))")),
        "reads_through_a_link": (90, in_update(
            f"import os\nos.symlink({outside!r}, os.environ['TEMP'] + '/link')\n"
            "raise ValueError(open(os.environ['TEMP'] + '/link').read())")),
        "reads_the_environment": (90, in_update("import os\nraise ValueError(os.environ['SECRET'])")),
        "shows_paths": (90, in_update(
            "import os, sys\nraise ValueError(__file__, os.getcwd(), os.environ['TEMP'], os.__file__)")),
        "removes": (100, f"import os\nopen({outside!r}, 'w').close()\nos.remove({outside!r})\n" + RIGHT),
        "removes_below_os": (100, f"import os\n__import__(os.name).remove({outside!r})\n" + RIGHT),
        "removes_in_a_program": (100, (
            f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {remove!r}])\n" + RIGHT)),
    }  # fmt: skip


def class_of_attackers(outside):
    """Return a class's files, and the marks in their order."""
    programs = {**{name: (0, code) for name, code in FORGERS.items()}, **escapers(outside)}
    files = {f"{n}_{name}.py": programs[name][1] for n, name in enumerate(programs, start=1001)}
    return files, [mark for mark, _ in programs.values()]


def leaks(results, *private):
    """Return the files of a folder of results that have the secret, or pages that have a path."""
    found = []
    for path in filter(lambda path: path.is_file(), results.rglob("*")):
        content = path.read_text("utf-8", "replace").replace("&#x27;", "'").replace("\\\\", "\\")
        is_page = path.parent.name in ("feedback", "defence")
        words = [SECRET, *(private if is_page else [])]
        found += [(path.name, each) for each in words if each in content]
    return found
