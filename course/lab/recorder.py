"""Record one call of a student's function, line by line, with the functions that it calls.

sys.settrace makes Python call us at every line. It is on only while such a call runs.
"""

from __future__ import annotations

import dis
import inspect
import os
import reprlib
import sys
import threading
import time
import traceback
from collections import deque
from contextlib import suppress
from enum import Enum
from itertools import islice
from types import FrameType, MemberDescriptorType, ModuleType
from typing import Any, Callable, Dict, Iterable, Mapping, NamedTuple, Tuple

MAX_STEPS = 3000  # that are kept before a breakpoint, and as many after it
MAX_HELPER_STEPS = 400  # in one call of a function without a breakpoint
MAX_DEPTH = 100  # of calls, at which we show what is probably an endless recursion
MAX_SECONDS = 3.0  # after a breakpoint
WAITING_FUNCTIONS = ("mainloop", "wait_window", "wait_variable", "ask_in_the_lab", "show")
MAX_CHAIN = 4  # callers that are named above a line
CAN_PAUSE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
LOOP_ENDS = (StopIteration, StopAsyncIteration)

MAX_VARIABLES, MAX_ROWS, MAX_NESTING = 40, 40, 2
Variables = Dict[str, Tuple[str, ...]]


class Moment(NamedTuple):
    """The moment before a line runs, or the moment at which a function returns."""

    file: str
    line: int
    function: str
    depth: int  # how many recorded calls it is inside
    variables: Variables
    callers: str = ""  # see chain_of()


class Stop(NamedTuple):
    """A recording to show."""

    moments: list[Moment]
    start: int  # the index of the moment to show first
    ending: str  # "returned", "yielded", "waits", "too_long", "error" or "crashed"
    message: str = ""  # the error
    sources: Mapping[str, list[str]] = {}  # the lines of its files when the program started

    @property
    def moment(self) -> Moment:
        return self.moments[self.start]


class Debugger:
    """The breakpoints of a running program, and its calls that are being recorded."""

    def __init__(self, is_own_file: Callable[[str], bool], show: Callable[[Stop], object]) -> None:
        """`show` returns when the student has finished with a recording."""
        self.is_own_file, self.show = is_own_file, show
        self.stops: set[tuple[str, int]] = set()
        self.threads = threading.local()

    @property
    def recorders(self) -> list[Recorder]:
        """Return this thread's recordings. One that waits in mainloop() has others inside it."""
        found: list[Recorder] = vars(self.threads).setdefault("recorders", [])
        return found

    def record_this_call(self, *sent: Any) -> Any:
        """Begin to record the caller. After a `yield`, this gets its value, and passes that on."""
        frame, recorders = sys._getframe(1), self.recorders
        if not sys.gettrace():  # a RecursionError has switched it off
            recorders.clear()
        if recorders and frame in recorders[-1].steps_left:
            recorders[-1].steps_left[frame] = sys.maxsize
        elif any(file == frame.f_code.co_filename for file, _ in self.stops):
            recorders.append(recorder := Recorder(self, frame))
            frame.f_trace = recorder.on_event
            if sys.exc_info()[0] is GeneratorExit:
                recorder.closed = frame
            if not sent:
                recorder.on_line(frame)  # Python does not report the line that it is in already
            sys.settrace(self.on_call)
        return sent[0] if sent else None

    def callers_of(self, frame: FrameType) -> str:
        stack = traceback.walk_stack(frame.f_back) if frame.f_back else ()
        own = (each for each in stack if self.is_own_file(each[0].f_code.co_filename))
        return chain_of(reversed(list(islice(own, MAX_CHAIN + 1))))

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self.recorders[-1].on_call(frame) if self.recorders else None

    def finish(self, recorder: Recorder) -> None:
        self.recorders[:] = [each for each in self.recorders if each is not recorder]
        if not self.recorders:
            sys.settrace(None)


def place_name(function: str, file: str, line: int) -> str:
    return f"{os.path.basename(file) if function in ('', '<module>') else function}:{line}"


def chain_of(callers: Iterable[tuple[FrameType, int]]) -> str:
    """Return the calls that led to a function, each with its line: "main.py:9  ›  fall:3  ›  "."""
    names = [
        place_name(each.f_code.co_name, each.f_code.co_filename, line) for each, line in callers
    ]
    if len(names) > MAX_CHAIN:
        names = ["…", *names[-MAX_CHAIN:]]
    return "".join(f"{name}  ›  " for name in names)


class Recorder:
    """The recording of one call."""

    def __init__(self, debugger: Debugger, frame: FrameType) -> None:
        self.debugger, self.first_frame = debugger, frame
        self.steps_left = {frame: sys.maxsize}  # for each running call, the innermost last
        self.before: deque[Moment] = deque(maxlen=MAX_STEPS)  # the breakpoint
        self.after: list[Moment] = []  # from the breakpoint on
        self.callers = {frame: debugger.callers_of(frame)}  # of each running call
        self.stopped_at, self.error = 0.0, ""
        self.last_errors: dict[FrameType, str] = {}  # a `finally` may only hold one up
        self.closed: FrameType | None = None  # a generator that is ended from outside

    def on_call(self, frame: FrameType) -> Any:
        """Follow a call of the student's own code. A library's is passed over."""
        code, caller = frame.f_code, frame.f_back
        if not self.debugger.is_own_file(code.co_filename):
            if code.co_name in WAITING_FUNCTIONS:
                self.show("waits")
            return None
        while caller and caller not in self.steps_left and caller.f_code.co_name.startswith("<"):
            caller = caller.f_back  # a comprehension or a lambda
        if caller not in self.steps_left or code.co_name.startswith("<"):
            return None
        self.steps_left[frame] = MAX_HELPER_STEPS
        self.callers[frame] = self.debugger.callers_of(frame)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self.error = ""
            self.on_line(frame)
        elif event == "exception" and issubclass(argument[0], GeneratorExit):
            self.closed = frame
        elif event == "exception" and not issubclass(argument[0], LOOP_ENDS):
            self.error = self.last_errors[frame] = argument[0].__name__
        elif event == "return":
            self.on_return(frame, argument)
            frame.f_trace = None  # a generator may go on in another recording
            return None
        return self.on_event

    def on_line(self, frame: FrameType) -> None:
        place = frame.f_code.co_filename, frame.f_lineno
        is_stop = not self.after and place in self.debugger.stops
        self.steps_left[frame] -= 1
        if is_stop:
            self.stopped_at = time.perf_counter()
        if is_stop or self.steps_left[frame] >= 0:
            (self.after if is_stop or self.after else self.before).append(self.moment(frame))
        is_slow = self.after and time.perf_counter() > self.stopped_at + MAX_SECONDS
        if is_slow or len(self.after) >= MAX_STEPS or len(self.steps_left) == MAX_DEPTH:
            self.show("too_long")

    def on_return(self, frame: FrameType, result: Any) -> None:
        """Record the end of a call. Python reports a `yield` in the same way."""
        moment, code = self.moment(frame), frame.f_code
        is_return = dis.opname[code.co_code[frame.f_lasti]].startswith("RETURN")
        is_pause = code.co_flags & CAN_PAUSE and not is_return and frame is not self.closed
        last_error = self.last_errors.pop(frame, "")
        if not is_return and not is_pause:
            self.error = last_error
        if not self.error:
            describe("yield" if is_pause else "return", result, moment.variables)
        (self.after or self.before).append(moment)
        del self.steps_left[frame], self.callers[frame]
        if frame is self.first_frame:
            self.debugger.finish(self)
            ending = "yielded" if is_pause else "returned"
            self.show("error" if self.error else ending)

    def moment(self, frame: FrameType) -> Moment:
        code, depth = frame.f_code, len(self.steps_left) - 1
        place = code.co_filename, frame.f_lineno, code.co_name
        return Moment(*place, depth, variables_of(frame), self.callers[frame])

    def show(self, ending: str) -> None:
        """Show the recording if it has reached a breakpoint. Then go on recording."""
        if self.after:
            moments = [*self.before, *self.after]
            self.debugger.show(Stop(moments, len(self.before), ending, self.error))
            self.before.extend(self.after)
            self.after = []


# Describe the variables of a running function as plain text, without running any of its code.
#
# A description is a tuple of lines. The first is the value as text. A grid has its rows after that.


class PlainRepr(reprlib.Repr):
    """Short text for a value. An object of a class is only named, since its repr() could hang."""

    def repr_instance(self, value: Any, level: int) -> str:
        kind, name = type(value), type(value).__name__
        if value is None or kind in (bool, float, complex, range):
            return repr(value)
        if issubclass(kind, Enum):
            member = vars(value).get("_name_")  # flags that are joined may have none
            return f"{name}.{member}" if member else f"{name}({self.repr1(value._value_, level)})"
        if issubclass(kind, tuple) and hasattr(kind, "_fields") and level > 0:
            pairs = zip(kind._fields, tuple.__iter__(value))
            fields = [f"{field}={self.repr1(each, level - 1)}" for field, each in pairs]
            return f"{name}({', '.join(fields)})"
        for base in (dict, list, set, tuple):  # such as a Counter, or a class of the student's
            if issubclass(kind, base):
                items = dict.items(value) if base is dict else base.__iter__(value)
                return f"{name}({self.repr1(base(islice(items, MAX_ROWS)), level)})"
        return f"<{name}>"

    def repr_int(self, value: int, level: int) -> str:
        return super().repr_int(value, level) if value.bit_length() < 4000 else "<int>"


short_text = PlainRepr().repr


def variables_of(frame: FrameType) -> Variables:
    """Return a frame's own variables, and the global ones that its code names."""
    values, names = dict(frame.f_locals), frame.f_globals
    for name in frame.f_code.co_names if frame.f_locals is not names else ():
        if name in names:
            values.setdefault(name, names[name])
    found: Variables = {}
    for name, value in values.items():
        if name.isidentifier() and not name.startswith("__") and len(found) < MAX_VARIABLES:
            describe(name, value, found)
    return found


def describe(name: str, value: Any, found: Variables, depth: int = 0) -> None:
    """Add a value to `found`. An object, such as the game, adds each of its attributes."""
    kind = type(value)
    if callable(value) or kind is ModuleType:
        return
    fields = {} if issubclass(kind, (Enum, tuple)) else fields_of(value)
    is_opaque = depth == MAX_NESTING or kind.__module__.startswith(("tkinter", "turtle", "random"))
    if rows := rows_of(value):
        found[name] = ("", *rows)
    elif rows := rows_of(fields.get("block")):
        found[name] = (f"x={short_text(fields.get('x'))} y={short_text(fields.get('y'))}", *rows)
    elif is_opaque and kind.__name__ == "Event" and "keysym" in fields:
        found[f"{name}.keysym"] = (short_text(fields["keysym"]),)
    elif is_opaque or not fields:
        found[name] = (short_text(value),)
    else:
        for field, each in list(fields.items())[:MAX_VARIABLES]:
            if type(each).__name__ not in ("Random", "Rules"):
                describe(f"{name}.{field}", each, found, depth + 1)


def fields_of(value: Any) -> dict[str, Any]:
    """Return an object's public attributes, also if its class has __slots__."""
    kind = type(value)
    fields = dict(object.__getattribute__(value, "__dict__")) if kind.__dictoffset__ else {}
    for owner in [each for each in kind.__mro__ if "__slots__" in vars(each)]:
        for name, slot in vars(owner).items():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):  # it has no value yet
                    fields[name] = slot.__get__(value)
    return {name: each for name, each in fields.items() if not str(name).startswith("_")}


def rows_of(value: Any) -> list[str]:
    """Return a grid's rows as text, or [] if this is no grid of characters or of digits.

    >>> rows_of([["#", " "]]), rows_of([[0, 1], [2, 0]]), rows_of([[10, 1]]), rows_of([1])
    (['# '], [' 1', '2 '], [], [])
    """
    if type(value) is not list or not 0 < len(value) <= MAX_ROWS:
        return []
    if any(type(row) is not list or not 0 < len(row) <= MAX_ROWS for row in value):
        return []
    try:
        rows = ["".join(row) for row in value]
    except TypeError:
        if any(type(cell) is not int or not 0 <= cell <= 9 for row in value for cell in row):
            return []
        rows = ["".join(map(str, row)).replace("0", " ") for row in value]
    return rows if all(len(text) == len(row) for text, row in zip(rows, value)) else []
