"""Students' computer players in the window. Read race_screen.py first.

file_games.py lets one of them play the demo or a side of a duel.
"""
