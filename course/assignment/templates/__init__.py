"""The file that a student starts from. Read writer.py first.

Its given part is copied from real source: the engine's helpers, game.py, window.py and, for a
function that the assignment does not ask for, model.py. The guide steps through answers.py.
"""
