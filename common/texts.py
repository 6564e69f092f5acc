"""Every sentence that a user reads comes from here, by its key in languages/*.txt.

A file has a `key = text` on each line. An indented line continues the text on a new line.
"""

from __future__ import annotations

import os
import re
import sys
from functools import lru_cache

from engine.problem import Problem

FOLDER = os.path.join(os.path.dirname(__file__), "languages")
LANGUAGES = sorted(name[:-4] for name in os.listdir(FOLDER) if name.endswith(".txt"))
language = "en"


@lru_cache(maxsize=None)
def load(code: str) -> dict[str, str]:
    found: dict[str, str] = {}
    key = ""
    with open(os.path.join(FOLDER, f"{code}.txt"), encoding="utf-8-sig") as file:
        for line in file.read().splitlines():
            if line.startswith("  "):
                found[key] += "\n" + ("" if line == "  ." else line[2:])  # "." is a blank line
            elif line and not line.startswith("#"):
                key, _, found[key] = line.partition(" = ")
    return found


def use(code: str) -> None:
    global language
    language = code


def has(key: str) -> bool:
    return key in load(language) or key in load("en")


def text(key: str, /, **facts: object) -> str:
    """Return a text in the chosen language, or else in English, with its blanks filled in."""
    return (load(language).get(key) or load("en")[key]).format(**facts)


def printable(words: str) -> str:
    """Return text from a file or a file name without what Tk cannot show.

    >>> printable("a\\ud800b") == "a\\ufffdb"
    True
    """
    return re.sub("[\0\ud800-\udfff]", "\ufffd", words)


def text_or(fallback: str, key: str) -> str:
    """For things that a reader may add without writing texts for them, such as a mode."""
    return text(key) if has(key) else fallback


def mode_title(name: str) -> str:
    return text_or(name, f"mode.{name}")


def explain(problem: Problem) -> str:
    sentence = text(f"problem.{problem.name}", **problem.facts)
    return f"{problem.facts['file']}: {sentence}" if "file" in problem.facts else sentence


def system_language() -> str:
    """Return the user's language if we have it, or else English."""
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    wanted = next(filter(None, names), "")
    if sys.platform == "win32" and not os.environ.get("LANGUAGE"):
        from common.windows import user_language

        wanted = user_language()
    elif sys.platform == "darwin" and not wanted:
        with os.popen("defaults read -g AppleLanguages") as answer:
            wanted = answer.read().strip('()" \n')
    code = wanted[:2].lower()
    return code if code in LANGUAGES else "en"
