"""Begin a child process: open the channel, set the limits, and call its kind's main function."""

from __future__ import annotations

import json
import os
import traceback
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from common import texts
from course.checker.channel import Channel, Stopped, open_end
from course.checker.child_kinds import KINDS, ORDER_FILE, Order
from course.checker.confinement import confine, limit_resources
from course.checker.consoles import own_console
from course.checker.program_files import start_folder


def main() -> int:
    folder = Path(os.environ["TETRIS_HOME"]).parent
    order = Order(*json.loads((folder / ORDER_FILE).read_bytes()))
    parent = Channel(open_end(order.pipes[0], os.O_RDONLY), open_end(order.pipes[1], os.O_WRONLY))
    texts.use(order.language)
    if KINDS[order.kind].is_shown:
        with own_console() if KINDS[order.kind].keyboard == "console" else nullcontext():
            return carry_out(order, parent, folder)
    try:
        carry_out(order, parent, folder)
    except Stopped:
        pass
    except BaseException:
        parent.send({"crash": traceback.format_exc()})
    finally:
        os._exit(0)  # without waiting for any threads that the student started


def carry_out(order: Order, parent: Channel, folder: Path) -> int:
    kind = KINDS[order.kind]
    module, _, name = kind.main.rpartition(".")
    function = getattr(import_module(f"course.{module}"), name)
    os.chdir(os.path.dirname(order.file))
    is_limited = limit_resources(folder, kind.is_shown, is_confined=bool(order.own_files))
    is_enforced = bool(order.own_files and confine(folder, order.own_files, kind.is_shown))
    os.chdir(start_folder(Path(order.file)))  # only now, since that reads the student's files
    parent.send({"pid": os.getpid(), "is_enforced": is_limited and is_enforced})
    return int(function(order, parent) or 0)
