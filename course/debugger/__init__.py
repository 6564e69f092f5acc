"""Debug a student's own program, forwards and backwards. Read recorder.py first.

A function with a breakpoint is recorded whenever it is called. If the call reaches the breakpoint,
the program waits while the Lab shows the recording. Nothing else in the program is slowed down.

In the program's process: breakpoints.py prepares its files, recorder.py records a call, and
variables.py describes the values. debug_run.py puts those together. link.py carries the recordings
to the Lab, where debug_screen.py shows them.
"""
