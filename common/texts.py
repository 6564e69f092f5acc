"""Every sentence that a user reads comes from here, by its name in the folder languages/.

A language has a `name = text` on each line. An indented line continues the text on a new line.
"""

from __future__ import annotations

import os
import re
import sys
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Iterator

from common.files import MB, read_text
from common.languages import en, zh
from engine.problem import Problem

BUILT_IN = {"en": en.TEXTS, "zh": zh.TEXTS}
FOLDER = os.path.join(os.path.dirname(__file__), "languages")
FILES = os.listdir(FOLDER) if os.path.isdir(FOLDER) else []  # an exe need not have the folder
LANGUAGES = sorted({*BUILT_IN, *[name[:-4] for name in FILES if name.endswith(".txt")]})
folders = [FOLDER]  # course/ adds one with its own texts
language = "en"


@lru_cache(maxsize=None)
def read(folder: str, code: str) -> dict[str, str]:
    """Return the texts that one folder has in one language."""
    file = os.path.join(folder, f"{code}.txt")
    if folder == FOLDER and code in BUILT_IN:
        return parse(BUILT_IN[code])
    return parse(read_text(file, MB)) if os.path.exists(file) else {}


def find(name: str, code: str) -> str | None:
    """Return a text as it is written. The course's file is read only if the game lacks the name."""
    for folder in folders:
        if name in read(folder, code):
            return read(folder, code)[name]
    return None


def load(code: str) -> dict[str, str]:
    """Return all the texts of one language."""
    return {name: words for folder in folders[::-1] for name, words in read(folder, code).items()}


def parse(content: str) -> dict[str, str]:
    found: dict[str, str] = {}
    name = ""
    for line in content.split("\n"):
        if line.startswith("  ") and name:
            found[name] += "\n" + ("" if line == "  ." else line[2:])  # "." is a blank line
        elif line.strip() and not line.startswith("#"):
            name, _, words = line.partition("=")
            name = name.strip()
            found[name] = words[1:] if words.startswith(" ") else words
    return found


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
    return find(name, language) is not None or find(name, "en") is not None


def text(name: str, /, **facts: object) -> str:
    """Return a text with its blanks filled in: in the chosen language, in English, or its name."""
    with suppress(LookupError, ValueError):  # it has a blank that we do not know
        if words := find(name, language):
            return words.format(**facts)
    english = find(name, "en")
    try:
        return name if english is None else english.format(**facts)
    except KeyError as blank:
        raise KeyError(f"nothing fills the blank {blank} in the text {name}") from None


def language_name(code: str) -> str:
    return find("language.name", code) or code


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
