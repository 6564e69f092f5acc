"""Let a student write, check and debug a program in the Lab. Read lab_screen.py first.

lab_screen.py    the layout, the keys and the buttons
workbench.py     the editors, kept in step with the session
session.py       the project's open files, their check and the running program
document.py      loading and saving one file, and its unsaved work
file_actions.py  making, opening and copying files, and making a project
run_actions.py   starting Run, Play and Step, and the step view at a breakpoint
output_pane.py   what a program prints
results_pane.py  the right side, with results_view.py
commands.py      `lab`, `lab new` and `lab play`
child_main.py    the start of the Lab's child process
student_game.py  Play and Step in that process, with playable.py
debug_run.py     Run in that process, with the breakpoints that recorder.py records

hidden_answers.py says which model answers the assignment hides.
"""
