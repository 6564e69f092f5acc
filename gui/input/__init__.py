"""The keyboard: which key was pressed, and which are held. Read keyboard.py first."""
