"""The window. Read examples/tiny_window.py first: this is the same program, with more in it.

    app.py           receives every key from Tk
    window.py        the stack of screens, and what they share
    find_screen.py   the name of each screen
    game/            the screen on which you play: read play_screen.py

The rest can wait: input/ names the keys, widgets/ draws, sound/ beeps, screens/ has the menu and
its pages, and inspector/ shows the code as it runs.
"""
