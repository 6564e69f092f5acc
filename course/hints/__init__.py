"""Choose the hint for a student's mistake. Read choose_for_exceptions.py first.

choose_for_*.py        one kind of mistake each
choose_from_source.py  mistakes that are found by reading the code
failure.py             what went wrong, and on which line
describe.py            a failure as text and pictures; draw_board.py draws those on a screen

A hint is the name of a text, "hint.NAME" in the language files, with facts (the values for its
placeholders). It names a cause only if there is evidence for it. Otherwise it says what was seen.
"""
