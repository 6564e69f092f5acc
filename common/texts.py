"""Every sentence that a user reads comes from here, by its name in languages/*.txt.

A file has a `name = text` on each line. An indented line continues the text on a new line.
"""

from __future__ import annotations

import os
import re
import sys
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Iterator

from common.files import MB, read_text
from engine.problem import Problem

FOLDER = os.path.join(os.path.dirname(__file__), "languages")
LANGUAGES = sorted(name[:-4] for name in os.listdir(FOLDER) if name.endswith(".txt"))
folders = [FOLDER]  # course/ adds one with its own texts
language = "en"


@lru_cache(maxsize=None)
def load(code: str) -> dict[str, str]:
    """Return all the texts of one language."""
    found: dict[str, str] = {}
    for folder in folders:
        if os.path.exists(file := os.path.join(folder, f"{code}.txt")):
            found.update(read(file))
    return found


def read(file: str) -> dict[str, str]:
    found: dict[str, str] = {}
    name = ""
    for line in read_text(file, MB).split("\n"):
        if line.startswith("  ") and name:
            found[name] += "\n" + ("" if line == "  ." else line[2:])  # "." is a blank line
        elif line.strip() and not line.startswith("#"):
            name, _, words = line.partition("=")
            name = name.strip()
            found[name] = words[1:] if words.startswith(" ") else words
    return found


def add_folder(folder: str) -> None:
    folders.append(folder)
    load.cache_clear()


def use(code: str) -> None:
    global language
    language = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a while."""
    before = language
    use(code)
    try:
        yield
    finally:
        use(before)


def has(name: str) -> bool:
    return name in load(language) or name in load("en")


def text(name: str, /, **facts: object) -> str:
    """Return a text with its blanks filled in: in the chosen language, in English, or its name."""
    with suppress(LookupError, ValueError):  # it is missing, or has a blank that we do not know
        if load(language)[name]:
            return load(language)[name].format(**facts)
    return load("en")[name].format(**facts) if name in load("en") else name


def language_name(code: str) -> str:
    return load(code).get("language.name") or code


def printable(words: str) -> str:
    """Return text from a file or a file name without what Tk cannot show.

    >>> printable("a\\ud800b") == "a\\ufffdb"
    True
    """
    return re.sub("[\0\ud800-\udfff]", "\ufffd", words)


def text_or(fallback: str, name: str, /, **facts: object) -> str:
    """For things that a reader may add without writing texts for them, such as a mode."""
    return text(name, **facts) if has(name) else fallback


def mode_title(name: str) -> str:
    return text_or(name, f"mode.{name}")


def explain(problem: Problem) -> str:
    sentence = text(f"problem.{problem.name}", **problem.facts)
    if "at_line" in problem.facts:
        sentence = text("problem.at_line", line=problem.facts["at_line"], words=sentence)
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
    wanted = wanted.replace("-", "_").lower()  # such as "zh_tw.utf_8"
    fitting = [code for code in LANGUAGES if wanted.startswith(code.replace("-", "_").lower())]
    return max(fitting, key=len, default="en")
