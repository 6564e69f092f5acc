"""Data folders that misbehave. The faults are put into Python's file calls, because permissions
do not stop root, and a small disk cannot be made on every system."""

import builtins
import errno
import os


def make_read_only(folder, monkeypatch):
    def refusing(function, writes):
        def call(path, *arguments, **keywords):
            if str(path).startswith(str(folder)) and writes(*arguments, **keywords):
                raise OSError(errno.EROFS, "Read-only file system", str(path))
            return function(path, *arguments, **keywords)

        return call

    def opens_to_write(mode="r", *arguments, **keywords):
        return bool(set(mode) & set("wax+"))

    folder.mkdir(exist_ok=True)
    monkeypatch.setattr(builtins, "open", refusing(builtins.open, opens_to_write))
    for name in ("replace", "rename", "remove"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name), lambda *a, **k: True))


def make_full(folder, monkeypatch):
    """Files can be made, renamed and removed, but nothing can be put into them."""

    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)


FOLDERS = {"normal": lambda *_: None, "read-only": make_read_only, "full": make_full}
