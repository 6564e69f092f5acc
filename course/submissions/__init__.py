"""Read a class's submissions, and find each student's code. Read match_students.py first.

archives.py opens the folder or zip file, roster.py reads the list of students, and sites.py knows
the formats of the course sites. match_students.py decides which files belong to which student, with
look_up.py. unpack.py unpacks one student's files, and python_files.py finds the code in them, with
notebooks.py. find_files.py lists the files for `lab check`.
"""
