"""Mark a class, keep the marks, and get them back to the course site. Read book.py first.

book.py             opening a gradebook, entering marks, and taking them back
records.py          each student's row: who they are, their work and its automatic results
entries.py          what the teacher has entered
grades.py           the total, and the reasons for a look
mark_class.py       marking a class or one student; check_work.py checks the work
class_list.py       taking in a roster, and giving work to its owner
copies.py           finding similar code; copies_screen.py shows it side by side
enter_sheet.py      entering marks from a sheet
publish.py          writing the tables, the summary, and the pages of feedback.py
fill_site.py        the table that goes back to the site
defence.py          questions for the class; defence_screen.py asks them
earlier_formats.py  reading earlier results
marks_screen.py     the table, which opens desk_screen.py (with desk_panels.py) and mend_screen.py
marking_screens.py  starting a marking, and asking its questions
commands.py         `lab mark`, `lab grades` and `lab questions`
"""
