"""Checks a student's version of the seven functions, and lets them play it.

Read cases.py first, then judge.py. runner.py starts worker.py in a process of its own.
"""

# What a beginner may import. The exe bundles these, and the self-test checks that it does.
STUDENT_MODULES = [
    "collections", "copy", "dataclasses", "enum", "functools", "itertools", "math", "operator",
    "os", "pprint", "random", "re", "string", "sys", "time", "typing",
]  # fmt: skip
