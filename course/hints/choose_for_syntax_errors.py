"""Choose the hint for a SyntaxError."""

from __future__ import annotations

import re
import unicodedata

from course.hints.error_location import Hint

SYNTAX_ERROR = re.compile(r"(Syntax|Indentation|Tab)Error")
STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
ASCII_PUNCTUATION = {
    "“": '"',
    "”": '"',
    "‘": "'",
    "’": "'",
    "。": ".",
    "、": ",",
    "【": "[",
    "】": "]",
}
HABITS_FROM_C = [  # a regular expression, what the student wrote, and the Python for it
    (r"\belse\s+if\b", "else if", "elif"),
    (r"&&", "&&", "and"),
    (r"\|\|", "||", "or"),
    (r"!(?!=)", "!", "not"),
    (r"\+\+", "++", "+= 1"),
    (r"\w--", "--", "-= 1"),
    (r"^\s*//", "//", "#"),
    (r"=>", "=>", ">="),
    (r"=<", "=<", "<="),
]
OPENS_A_BLOCK = r"\s*(def|class|if|elif|else|for|while)\b"


def explain_syntax(error: SyntaxError, source: str) -> Hint:
    lines = source.split("\n")
    line = lines[error.lineno - 1] if error.lineno and error.lineno <= len(lines) else ""
    code = STRING_OR_COMMENT.sub(lambda found: " " * len(found.group()), line)
    if isinstance(error, IndentationError):
        is_mixed = re.search(r"(?m)^ *\t", source) and re.search(r"(?m)^\t* +\S", source)
        if "expected an indented" in error.msg:
            return "empty_block", {}
        return ("tabs" if is_mixed else "indent"), {}
    if found := explain_odd_character(code):
        return found
    if "outside function" in error.msg:
        return "return_outside", {}
    if re.search("never closed|EOF|unmatched|does not match", error.msg):
        return "brackets", {}
    if "string literal" in error.msg:
        return "quotes", {}
    for pattern, theirs, ours in HABITS_FROM_C:
        if re.search(pattern, code):
            return "not_python", {"theirs": theirs, "ours": ours}
    if found_product := re.search(r"\b(\d+)([a-df-wyz]\w*)", code):
        return "not_python", {
            "theirs": found_product[0],
            "ours": " * ".join(found_product.groups()),
        }
    if re.match(r"\s*(if|elif|while)\b[^(]*[^=!<>:]=[^=]", code):
        return "one_equals", {}
    if re.match(OPENS_A_BLOCK, code) and ":" not in code and code.count("(") == code.count(")"):
        return "colon", {}
    return "syntax", {}


def explain_odd_character(code: str) -> Hint | None:
    """Return a hint for the first character that is not ASCII, a letter or a digit."""
    for column, char in enumerate(code, start=1):
        if not char.isascii() and not char.isalnum():
            plain = ASCII_PUNCTUATION.get(char) or unicodedata.normalize("NFKC", char)
            facts = {"char": char, "column": column, "meant": plain}
            if char.isspace() or not char.isprintable():
                name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
                return "invisible", {"name": name, "column": column}
            return ("wide_punctuation" if plain.isascii() else "odd_character"), facts
    return None
