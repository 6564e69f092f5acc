"""Find the hint for what went wrong. Read errors.py first.

A hint is the name of a text, "hint.NAME" in the language files, with facts for its blanks. It
names a cause only where the evidence shows that cause. Otherwise it says what was seen.
"""
