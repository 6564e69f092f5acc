"""Hold the code that ../starter.py copies into a student's starter. Read game.py first.

A starter gets the engine's helpers, game.py, window.py, the values in numbers.py and, from
model_answers.py, each function that the assignment does not ask for. The guide steps through
model_answers.py too. A player's starter is first_player.py. ready_functions.py is for teachers.
"""
