"""The Lab, in which a student writes, checks and debugs a program. Read lab_screen.py first.

session.py holds the open files (document.py, drafts.py), their check and the running program.
file_actions.py and run_actions.py are what the buttons do.

panes.py divides the screen. On the left are tabs.py with editor.py, editing.py and find_bar.py,
and output_pane.py with terminal.py. On the right is results_pane.py, which draws with
results_view.py or player_results.py.

student_game.py and playable.py are Play and Step. commands.py runs them in a child process.
"""
