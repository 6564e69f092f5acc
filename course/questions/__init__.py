"""Questions about a student's own code, with answers that come from running it.

Read question.py first, and then kinds.py, which makes the four kinds. That happens in a child
process: ask.py starts it, child_main.py chooses a set, and runs.py runs the code in the positions
of positions.py. own_code.py finds and edits the student's lines, with the changes of mistakes.py.

wording.py puts a question into words, for pages.py and for the screens.
"""
