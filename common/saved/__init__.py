"""What lasts from one run to the next: settings, best scores and the unfinished game.

Read store.py first.
"""
