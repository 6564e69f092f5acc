"""What marking and the contest share. Read class_run.py first.

class_run.py goes through a class's work, rows.py defines a table's rows and columns, and
results_folder.py saves them. class_form.py and table_screen.py are the screens for that.
"""
