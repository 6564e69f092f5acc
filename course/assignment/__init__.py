"""Define the assignment, and write the files that students get. Read functions.py first.

functions.py        one record for each checked function, with its named test cases
cases.py            what a test case is, and the random ones
reference.py        our own solution, and the named cases adapted to another board
own_functions.py    a teacher's own functions, as data
settings.py         reading and writing an assignment file
starter.py          the starter files, made from templates/
handout.py          the page that describes the task
assignment_form.py  the teacher's form; own_page.py has its ready functions and its page of cases
commands.py         `lab assignment` and `lab handout`
"""
