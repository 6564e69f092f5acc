"""Let a student write, check and debug a program in the Lab. Read lab_screen.py first.

lab_screen.py    the screen, which panes.py divides
session.py       the project's open files, their check and the running program
player_trials.py the games that a computer player is tried on
document.py      loading and saving one file, and its unsaved work
file_actions.py  what the buttons do, with run_actions.py
new_project.py   making a project, for a new file or from a loose one
tabs.py          an editor for each file
output_pane.py   what a program prints
results_pane.py  the right side, with results_view.py
student_game.py  Play and Step, with playable.py
debug_run.py     breakpoints: recorder.py records, and debug_screen.py shows
commands.py      `lab`, `lab new`, `lab play`, and the Lab's child process

hidden_answers.py says which model answers the assignment hides.
"""
