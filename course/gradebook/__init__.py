"""Mark a whole class, and show the marks to the teacher. Read mark_class.py first.

marks_table.py saves the marks. feedback_page.py and summary_page.py write the web pages.
mark_form.py, marks_screen.py and feedback_screen.py are the screens; commands.py is `lab mark`.
"""
