"""Mark a class, keep the marks, and get them back to the course site. Read book.py first.

A gradebook is a folder with three things: each student's work, the automatic results (marks_row.py)
and what the teacher has entered (entries.py). grades.py computes the totals from those.

mark_class.py marks a class into it, with class_list.py and check_work.py. amendments.py changes one
student's work, and enter_sheet.py enters marks from a sheet. format1.py reads earlier results.

publish.py writes the tables and the pages (feedback_page.py, summary_page.py). fill_site.py and
feedback_zip.py write what goes back to the site. commands.py is `lab mark` and `lab grades`.
"""
