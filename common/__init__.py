"""What the command line and the window both need: texts, files and the system.

Read texts.py first. saved/ has the settings, the scores and the unfinished game.
"""

VERSION = "1.0.0"
