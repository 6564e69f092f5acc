"""The second assignment: each student writes a computer player, and the players compete.

Read games.py first. A player runs in a child process, player_main.py, and remote_player.py talks
to it. ranking.py runs a whole contest, and race_screen.py replays it as a race.
course/assignment/starter.py writes the file that a student begins with.
"""
