"""Mark a class, keep the marks, and get them back to the course site. Read book.py first.

book.py          opening a gradebook, and entering marks
records.py       what it stores: the work, the automatic results and the teacher's entries
grades.py        the total, and the reasons for a look
mark_class.py    marking: class_list.py chooses each row, and check_work.py checks its work
enter_sheet.py   entering marks from a sheet
publish.py       writing the tables, and the HTML of pages.py
fill_site.py     the files that go back to the site
defence.py       questions for the class; defence_screen.py asks them
format1.py       reading earlier results
marks_screen.py  the table, which opens desk_screen.py (with desk_panels.py) and mend_screen.py
commands.py      `lab mark`, `lab grades` and `lab questions`
"""
