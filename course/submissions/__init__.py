"""Read a class's submissions, and find each student's code. Read match_students.py first.

match_students.py  which files belong to which student
roster.py          the list of students, and looking one up
sites.py           the formats of Moodle, Canvas and Blackboard
project.py         the file that names a project's main file, and its student
project_folder.py  a project on the disk: finding it, and listing its files
archives.py        reading folders and zip files alike
unpack.py          unpacking one student's files
python_files.py    finding the code among them, also in notebooks
find_functions.py  checking the file that has the functions, in marking and in the Lab
commands.py        `lab check`

Marking and the contest share class_run.py, results_folder.py and class_screens.py.
"""
