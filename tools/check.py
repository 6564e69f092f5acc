"""Run ruff, mypy and the quick tests:  python tools/check.py [--all] [arguments for pytest]

With --all, the tests that are marked slow run too.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time

sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from tools.environment import ROOT, own_python

CHECKS = [
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "-q", "."],
    ["mypy", "--platform", "linux", "--cache-dir", ".mypy_cache/linux"],
    ["mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"],
]


def pytest_command(arguments: list[str]) -> list[str]:
    """Use every core, but only if each worker can have a display of its own."""
    command = ["pytest"] if "--all" in arguments else ["pytest", "-m", "not slow"]
    if sys.platform == "linux" and shutil.which("Xvfb"):
        command += ["-n", "auto", "--dist", "worksteal"]
    return command + [each for each in arguments if each != "--all"]


def main() -> int:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    python, failed = own_python(), []
    for check in [*CHECKS, pytest_command(sys.argv[1:])]:
        print("==", *check, flush=True)
        began = time.perf_counter()
        if subprocess.call([python, "-m", *check], cwd=ROOT):
            failed.append(" ".join(check))
        print(f"   {time.perf_counter() - began:.0f} s", flush=True)
    if failed:
        print("FAILED:", ", ".join(failed))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
