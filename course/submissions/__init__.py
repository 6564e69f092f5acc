"""Read a class's submissions, and find each student's code. Read match_students.py first.

archives.py opens the folder or zip file, and roster.py reads the list of students.
match_students.py decides which files belong to which student, and python_files.py finds the code
in them. find_files.py lists the files for `lab check`.
"""
