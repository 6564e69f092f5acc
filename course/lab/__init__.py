"""The Lab: the editor in which a student writes and checks code. Read lab_screen.py first.

session.py runs the checks of the open file, and document.py saves it. editor.py is the text
editor, and results_view.py draws the results. student_game.py plays the student's game.
"""
