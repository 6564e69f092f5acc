"""Marks a whole class. The game does not need any of this. Read marker.py first.

archives.py opens the export, students.py finds out whose work is whose with the help of roster.py,
and python_files.py finds the code in it. output.py writes the results: pages.py and workbook.py.
"""
