"""The computer player. Read features.py, then choice.py, then player.py.

The two fast_ files get the same numbers from bits, for the strength benchmark. You can skip them.
"""
