"""The teacher's screens for a gradebook. Read marks_screen.py first.

mark_form.py starts a marking, and marks_screen.py is the table of the class. desk_screen.py is the
marking desk for one student, with files_panel.py on its left and marks_panel.py on its right.
mend_screen.py checks a mended copy of a file.
"""
