"""Let students' computer players compete. Read games.py first.

games.py           playing games with one player
player_main.py     the child process in which that player runs
ranking.py         a whole contest; ranking_screen.py starts it and shows the result
race_screen.py     the replays as a race
file_games.py      a student's player in the demo or a duel
commands.py        `contest`
"""
