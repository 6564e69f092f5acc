"""Ask questions about a student's own code, and run it for the answers. Read question.py first.

question.py         a question as plain data
ask.py              choosing a set of questions, or checking a mend
kinds.py            making the four kinds of question
own_code.py         finding and editing the student's lines
runs.py             making random positions, and having child_main.py run their code in them
wording.py          a question in words
pages.py            the sheets to print
question_screen.py  asking on a screen; practice_screen.py builds on it
"""
