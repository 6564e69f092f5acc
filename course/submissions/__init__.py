"""Read a class's submissions, and find each student's code. Read find_work.py first.

find_work.py       the pieces of work in a class's folder or zip, and whom their names claim
match_students.py  giving each piece to its student, or letting it wait
roster.py          the list of students, and deciding who somebody is; names.py compares names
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
