"""Carry messages between a parent and its child process: a line of JSON each, over two pipes.

A student's code can write to the child's pipe. So the parent limits the size of each message, and
calls checked() on it before it uses any part.
"""

from __future__ import annotations

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from common.files import MB

MAX_MESSAGE = 4 * MB  # from confined code
MAX_OWN_MESSAGE = 256 * MB  # such as a recording of the student's own Run


class Stopped(Exception):
    """The other process has ended or hung, or has sent something that is not an answer."""

    def __init__(self, hint: str = "stopped", details: str = "") -> None:
        super().__init__(details)
        self.hint, self.details = hint, details  # the hint is "stopped" or "nonsense"


class Channel:
    """One process's ends of the two pipes."""

    def __init__(self, reading: int, writing: int, max_bytes: int = MAX_OWN_MESSAGE) -> None:
        self.incoming, self.outgoing = open(reading, "rb"), open(writing, "wb")  # noqa: SIM115
        self.max_bytes, self.send_lock = max_bytes, threading.Lock()

    def send(self, message: object) -> None:
        line = json.dumps(message).encode() + b"\n"
        with self.send_lock, suppress(OSError, ValueError):  # if it has ended, receive() says so
            self.outgoing.write(line)
            self.outgoing.flush()

    def receive(self) -> Any:
        """Wait for the next message."""
        line = b""
        with suppress(OSError, ValueError):  # the channel has been closed
            line = self.incoming.readline(self.max_bytes)
        if len(line) == self.max_bytes:
            raise Stopped("nonsense", "A message is too long.")
        if not line.endswith(b"\n"):
            raise Stopped
        try:
            return json.loads(line)
        except (ValueError, RecursionError):
            raise Stopped("nonsense", "A message is not JSON.") from None

    def close(self) -> None:
        """Close the pipes once no thread is using them. That never makes the caller wait."""

        def close_both() -> None:
            with suppress(OSError), self.incoming, self.outgoing:
                pass

        threading.Thread(target=close_both, daemon=True).start()


def make_pipe(path: Path, child_reads: bool) -> tuple[int, int, str]:
    """Return the parent's end of a new pipe, the child's end, and the address of that.

    Windows lets the child inherit a handle. Elsewhere the pipe gets a name, because a terminal
    program between us and the child would not pass an open pipe on.
    """
    if sys.platform == "win32":
        import msvcrt

        reading, writing = os.pipe()
        ours, theirs = (writing, reading) if child_reads else (reading, writing)
        os.set_inheritable(theirs, True)
        return ours, theirs, str(msvcrt.get_osfhandle(theirs))
    else:
        os.mkfifo(path)
        reading = os.open(path, os.O_RDONLY | os.O_NONBLOCK)  # or it would wait for a writer
        writing = os.open(path, os.O_WRONLY)
        os.set_blocking(reading, True)
        return (writing, reading, str(path)) if child_reads else (reading, writing, str(path))


def open_end(address: str, flags: int) -> int:
    """In the child, open its end of a pipe. The programs that it starts do not inherit that."""
    if sys.platform == "win32":
        import msvcrt

        os.set_handle_inheritable(int(address), False)
        return msvcrt.open_osfhandle(int(address), flags)
    else:
        return os.open(address, flags)


# Check the shape of untrusted data.


def fits(value: Any, shape: Any) -> bool:
    """Return whether some data from JSON has a shape.

    A shape is a type or a set of types, a list with the shape of every item, a tuple with the shape
    of each item, or a dictionary with the shape of each value. `object` stands for anything.

    >>> fits({"a": [1, 2], "b": ["x", None]}, {"a": [int], "b": (str, {int, type(None)})})
    True
    >>> fits([1, True], [int]), fits([1], (int, int)), fits({"a": 1, "b": 2}, {"a": int})
    (False, False, False)
    """
    kind = type(shape)
    if kind is type:
        return shape is object or type(value) is shape
    if kind is set:
        return type(value) in shape
    if kind is dict:
        has_keys = type(value) is dict and value.keys() == shape.keys()
        return has_keys and all(map(fits, map(value.get, shape), shape.values()))
    if type(value) is not list:
        return False
    if kind is tuple:
        return len(value) == len(shape) and all(map(fits, value, shape))
    if shape[0] in (int, str):  # the same as below, but much quicker for a long list
        return set(map(type, value)) <= {shape[0]}
    return all(fits(item, shape[0]) for item in value)


def checked(value: Any, shape: Any) -> Any:
    """Return some data if it has a shape."""
    require_sense(fits(value, shape))
    return value


def require_sense(is_possible: object) -> None:
    """Stop talking to a child unless our own code in it could have sent this."""
    if not is_possible:
        raise Stopped("nonsense", "A message is not an answer to what was asked.")
