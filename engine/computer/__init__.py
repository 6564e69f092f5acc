"""The computer player. Read features.py, then choice.py, then player.py."""
