"""The second assignment: a student writes a computer player, and the class's players compete.

Read games.py first. A player runs in a process of its own, chooser.py, and remote.py talks to it.
ranking.py holds a whole contest, and starter.py writes the file that a student begins with.
"""
