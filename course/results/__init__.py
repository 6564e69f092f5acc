"""The code that marking and the contest share. Read class_run.py first.

class_run.py processes a class's submissions, rows.py defines a table's rows and columns, and
results_folder.py saves them. class_form.py and table_screen.py are the screens for that, and
table_widget.py draws the table.
"""
