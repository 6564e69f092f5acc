"""Choose the hint for a student's mistake. Read choose_for_exceptions.py first.

Each choose_for_*.py file handles one kind of mistake. failure.py holds the result, and
describe.py turns it into text and pictures.

A hint is the name of a text, "hint.NAME" in the language files, with facts (the values for its
placeholders). It names a cause only if there is evidence for it. Otherwise it says what was seen.
"""
