"""The marking desk: one student's files and marks, with the next student one key away."""

from __future__ import annotations

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, Callable

from common.texts import text
from course.assignment.cases import call_text
from course.assignment.settings import rounded
from course.checker.consoles import needs_console
from course.checker.mark import Report, next_function_to_fix
from course.checker.report_text import mark_line
from course.gradebook.book import Gradebook, history_text, next_undo, take_back
from course.gradebook.copies_screen import CopiesScreen
from course.gradebook.defence import subject_job
from course.gradebook.defence_screen import DefenceScreen
from course.gradebook.desk_panels import FilesPanel, MarksPanel, StudentScreen, step_task
from course.gradebook.grades import ABSENT, SETTLED, Grade
from course.gradebook.mark_class import Amendment
from course.gradebook.marking_screens import confirm_undo, start_marking
from course.gradebook.mend_screen import MendScreen
from course.gradebook.publish import refresh
from course.gradebook.records import roster_of
from course.hints import describe
from course.hints.failure import Failure
from course.submissions.results_folder import latest_result_file
from course.support.jobs import finish
from course.support.other_programs import open_document
from course.support.short_text import shortened
from course.support.widgets import ChoiceDialog, more, move_focus
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.file_dialog import choose_file, choose_folder
from gui.widgets.text_box import TextBox
from gui.window import Window

POLL_MS = 250
WORK_FILES = (".zip", ".py", ".ipynb", ".docx", ".pdf")
STUDENT_KEYS = {"Prior": -1, "Next": +1}
FIELD_KEYS = {"Tab": +1, "shift+Tab": -1, "Return": +1, "Up": -1, "Down": +1}
OnLeave = Callable[[str], object]  # gets the slug of the last student who was shown


class DeskScreen(StudentScreen):
    """The desk, at one of a list of students. What is typed is saved at once."""

    def __init__(
        self, window: Window, book: Gradebook, slugs: list[str], slug: str, on_leave: OnLeave
    ) -> None:
        """`slugs` names the students in the order of the table, and `slug` the first to show."""
        super().__init__(window, book)
        self.slugs, self.place, self.on_leave = slugs, slugs.index(slug), on_leave
        self.files = FilesPanel(self.canvas, book, self.redraw)
        self.marks = MarksPanel(self, book, self.on_saved)
        self.output = ""  # what the program has printed
        self.field = ""  # the name of the one that last had the focus
        self.load()

    @property
    def grade(self) -> Grade:
        return self.marks.grade

    def load(self) -> None:
        """Read the student afresh, since another window may have changed their marks."""
        self.book.catch_up()
        if self.marks.assignment != self.book.assignment:
            self.marks.destroy()
            self.marks = MarksPanel(self, self.book, self.on_saved)
        row = self.book.row_with(self.slugs[self.place])
        self.files.load(row)
        self.revision = self.book.revision
        self.marks.load(row.slug)
        details = self.book.details(row)
        self.failures = {}
        if "statuses" in details:
            self.failures = Report.from_data(details, self.book.assignment).failures

    def go(self, direction: int) -> None:
        """Go to the next (+1) or the previous (-1) student, unless a mark could not be saved."""
        if not self.marks.save():
            return
        if self.place + direction in range(len(self.slugs)):
            self.stop()
            self.place, self.output = self.place + direction, ""
            self.show()
        else:
            self.window.notify(text("desk.last" if direction > 0 else "desk.first"))

    def show(self) -> None:
        """Show the student. The focus stays in its field, so a column of marks is quick to type."""
        self.field = self.marks.field_in_focus() or self.field
        self.load()
        self.redraw()
        self.marks.focus_again(self.field)

    def on_enter(self) -> None:
        if self.marks.save():  # otherwise keep what could not be saved
            self.show()
        self.poll()

    def on_cover(self) -> None:
        self.field = self.marks.field_in_focus() or self.field
        self.save()

    def on_focus_lost(self) -> None:
        self.save()

    def save(self) -> None:
        self.marks.save()

    def on_saved(self) -> None:
        if self.layout != self.needed_layout():
            self.redraw()
        self.marks.draw_total()
        self.write_results()

    def needed_layout(self) -> tuple[bool, ...]:
        """Return all that decides which buttons there are, and that typing can change."""
        return bool(self.grade.reasons()), self.grade.may_be_absent, self.grade.is_absent

    def on_close(self) -> None:
        self.stop()
        self.files.close()
        self.on_leave(self.marks.slug)

    def on_key(self, key: Key) -> None:
        is_in_comment = self.window.root.focus_lastfor() is self.marks.comment
        if key.name in STUDENT_KEYS:
            self.go(STUDENT_KEYS[key.name])
        elif key.name == "F9":
            self.files.show_next()
        elif key.name in FIELD_KEYS and (not is_in_comment or "Tab" in key.name):
            if self.marks.save():
                move_focus(self.marks.controls, FIELD_KEYS[key.name])
        elif key.name == "ctrl+z" and is_in_comment and self.marks.is_typing_a_comment():
            pass  # the field has undone the latest typing
        elif key.name == "ctrl+c" and self.window.root.focus_lastfor() is self.window.root:
            self.files.view.copy()
        else:
            super().on_key(key)

    # Drawing.

    def draw(self) -> None:
        self.layout = self.needed_layout()
        top, below = self.box.inset(10, 10).rows([36, REST], gap=6)
        work, marks = below.columns([REST, 290], gap=8)
        self.draw_top(top)
        self.draw_work(work)
        self.draw_marks(marks)

    def draw_top(self, row: Box) -> None:
        canvas = self.canvas
        commands = [
            Command("desk.previous", partial(self.go, -1), "Prior"),
            Command("desk.next", partial(self.go, +1), "Next", MAIN),
            Command("back", self.window.pop, "Escape"),
        ]
        person, count = self.buttons.add_at_right(row, commands).inset(4, 0).columns([REST, 100])
        canvas.write(person, shortened(str(self.grade.row.person), 46), 22, bold=True)
        canvas.write(count, f"{self.place + 1} / {len(self.slugs)}", 16, canvas.theme.faint, "e")

    def draw_work(self, box: Box) -> None:
        """Draw the student's files, and the buttons that do something with them."""
        row, below = box.rows([32, REST], gap=6)
        side, shown = below.columns([180, REST], gap=6)
        self.files.draw_shown(shown, self.window.settings.text_size - 3)
        commands = [
            Command("lab.run", partial(self.start, "run"), "F5"),
            Command("desk.mend", self.mend, "F3"),
            Command("desk.report", self.open_report, "F4"),
            Command("question.defence", self.defend, "F10"),
            more(self.buttons, self.rare_commands()),
        ]
        self.buttons.add_row(row, commands)
        corrections = self.corrections()
        files, *places = side.rows([REST] + [32] * len(corrections), gap=4)
        self.files.draw_list(files)
        self.buttons.add_commands(places, corrections)

    def rare_commands(self) -> list[Command]:
        file = partial(choose_file, self.window.root, "desk.attach", WORK_FILES)
        folder = partial(choose_folder, self.window.root, "desk.attach_folder")
        return [
            Command("lab.play", partial(self.start, "play"), "F6"),
            Command("lab.inspect", partial(self.start, "step"), "F2"),
            Command("feedback.page", self.open_page),
            Command("marks.undo", self.undo, "ctrl+z"),
            Command("desk.history", self.show_history),
            Command("desk.attach", lambda: self.attach(file())),
            Command("desk.attach_folder", lambda: self.attach(folder())),
            Command("desk.give", self.give),
        ]

    def corrections(self) -> list[Command]:
        """Return the commands about which file counts, and whose it is, where they apply."""
        row, shown, commands = self.grade.row, self.files.shown, []
        if shown:
            folder, is_code = shown.work.folder, self.files.code is not None
            if not is_code:
                action: Action = partial(self.files.open_document, shown, "opened")
                commands.append(Command("desk.open", action))
            if len(row.works) > 1 and row.chosen[:1] != [folder]:
                action = partial(self.amend, row.slug, chosen=[folder])
                commands.append(Command("desk.choose_work", action))
            if is_code and shown != self.files.counted() and row.counted in ("", folder):
                action = partial(self.amend, row.slug, chosen=[folder, shown.name])
                commands.append(Command("desk.choose", action))
        if not row.is_on_roster:
            commands.append(Command("desk.give", self.give))
        if row.alike:
            commands.append(Command("copies.compare", self.compare))
        if self.grade.may_be_absent:
            name = "desk.not_absent" if self.grade.is_absent else "desk.absent"
            commands.append(Command(name, self.toggle_absent))
        return commands

    def draw_marks(self, box: Box) -> None:
        above, self.settle_box = box.rows([REST, 32], gap=4)
        results, reuse = self.marks.draw(above)
        self.text_box = TextBox(self.canvas, results, 14, self.canvas.theme.card)
        self.buttons.add(reuse, text("desk.reuse"), self.reuse_comment, "F8")
        if self.grade.reasons():  # write_results() writes its words, which change
            words = text("desk.settle")
            self.buttons.add(self.settle_box, words, self.settle, "F7", has_label=False)
        self.write_results()

    def write_results(self) -> None:
        """List the reasons for a look, what the program has printed, and the automatic results."""
        grade, box, theme = self.grade, self.text_box, self.canvas.theme
        box.replace_text("", show_end=False)
        with self.canvas.layer("settle"):
            if grade.reasons():
                words = text("desk.settle" if grade.needs_a_look() else "desk.unsettle")
                self.canvas.write(self.settle_box.inset(12, 0), words, self.button_size)
                self.canvas.write(self.settle_box.inset(12, 0), "F7", 15, theme.faint, "e")
        if self.output:
            box.add(f"{text('desk.printed')}\n{self.output}\n\n")
        for reason, words in grade.reasons().items():
            is_open = reason in grade.needs_a_look()
            box.add(f"{'' if is_open else '✓ '}{words}\n", theme.warm if is_open else theme.faint)
        row = grade.row
        box.add(row.notes.get("absent") or text("desk.automatic", words=mark_line(row.mark)))
        for name, points in row.points.items():
            if row.functions[name] != "pass" and not row.error:
                box.add(f"\n{name}  {points} / {rounded(grade.assignment.worth(name))}", theme.bad)
                if name in self.failures:
                    box.add("\n" + failure_text(name, self.failures[name]), theme.faint)

    # The student's program.

    def start(self, kind: str) -> None:
        """Start "run", "play" or "step" on a copy of the student's files."""
        self.stop()
        code, source, _ = self.files.runnable_copy()
        path = code.program_of(source).path if kind == "run" else source.path
        if kind == "run" and needs_console(each.code for each in code.sources):
            kind = "console"
        found = self.grade.row.functions
        statuses = {name: found.get(name, "missing") for name in self.book.assignment.marks}
        function = next_function_to_fix(statuses)
        task = step_task(function, self.failures.get(function)) if kind == "step" else None
        self.start_program(kind, path, task, code.folder)
        self.poll()

    def poll(self) -> None:
        if program := self.program:
            if not program.is_running():
                self.stop()
            output = "\n".join(program.output.decode(errors="replace").splitlines()[-12:]).strip()
            if output != self.output:
                self.output = output
                self.write_results()
        self.book.catch_up()
        if self.book.revision != self.revision and self.marks.save():
            self.show()
        elif self.marks.follow_other_windows():
            self.on_saved()
        self.after(POLL_MS, self.poll)

    def mend(self) -> None:
        self.window.push(MendScreen(self.window, self.files))

    def defend(self) -> None:
        if self.marks.save():
            row, code = self.grade.row, self.files.new_folder()
            subject = finish(subject_job(self.book, row, code))
            self.window.push(DefenceScreen(self.window, self.book, row, subject))

    def compare(self) -> None:
        self.window.push(CopiesScreen(self.window, self.book, self.grade.row))

    def open_report(self) -> None:
        """Open the report. If several documents may be it, ask which, once."""
        reports = self.files.reports()

        def open_one(number: int) -> None:
            self.files.open_document(reports[number], "reports")

        if len(reports) > 1:
            names = [file.name for file in reports]
            self.window.push(ChoiceDialog(self.window, "desk.which_report", names, open_one))
        elif reports:
            open_one(0)
        else:
            self.window.notify(text("desk.no_report"))

    def open_page(self) -> None:
        self.marks.save()
        finish(refresh(self.book.folder))
        name = self.book.feedback_files()[self.grade.row.slug]
        open_document(latest_result_file(self.book.folder, "marks", name))

    def show_history(self) -> None:
        self.marks.save()
        words = history_text(self.book, self.grade.row)
        self.window.push(Message(self.window, "desk.history", words))

    def undo(self) -> None:
        """Take back the latest entry, and show its student. Ask first if there are several."""
        if not self.marks.save():
            self.marks.load(self.marks.slug)  # what could not be saved is the latest typing
            return
        undo = next_undo(self.book)
        if len(undo.slugs) > 1 or undo.sheet or not undo.slugs <= set(self.slugs):
            confirm_undo(self.window, self.book)
            return
        self.window.notify(take_back(self.book, undo))
        self.place = self.slugs.index(undo.slugs.pop())
        self.show()

    # Changing what counts.

    def settle(self) -> None:
        """Mark the reasons for a look as dealt with. If they all are, raise them again."""
        if self.marks.save():
            self.book.enter([(self.grade.row, {SETTLED: bool(self.grade.needs_a_look()) or None})])
            self.write_results()

    def toggle_absent(self) -> None:
        self.book.enter([(self.grade.row, {ABSENT: None if self.grade.is_absent else True})])
        self.redraw()

    def reuse_comment(self) -> None:
        """Offer each line of the earlier comments, the most used first."""
        self.marks.save()
        comments = [grade.comment for grade in self.book.grades()]
        used = Counter(line.strip() for comment in comments for line in comment.split("\n"))
        if lines := [line for line, _ in used.most_common() if line]:
            add, window = self.marks.add_to_comment, self.window
            window.push(ChoiceDialog(window, "desk.reuse", lines, lambda n: add(lines[n])))
        else:
            self.window.notify(text("desk.no_comments"))

    def attach(self, path: str) -> None:
        if path:
            self.amend(self.marks.slug, attached=Path(path))

    def give(self) -> None:
        """Ask whose the shown work is. Those whom its name points to are listed first."""
        giver, shown = self.grade.row, self.files.shown
        if not giver.works:
            raise Problem("no_work")
        work = shown.work if shown else giver.works[-1]
        rows = [row for row in self.book.listed() if row.is_on_roster]
        possible = roster_of(rows).match(giver.student).possible
        order = sorted(range(len(rows)), key=lambda n: (n not in possible, bool(rows[n].works)))
        rows = [rows[n] for n in order if rows[n] is not giver]
        names = [f"{row.person}    {text('desk.has_work') if row.works else ''}" for row in rows]
        if not giver.is_on_roster:
            rows.append(giver)
            names.append(text("desk.own_student"))

        def give_to(number: int) -> None:
            self.amend(rows[number].slug, given=work.folder)

        self.window.push(ChoiceDialog(self.window, "desk.whose", names, give_to))

    def amend(self, slug: str, **change: Any) -> None:
        self.files.shown = None  # so that the file that counts is shown afterwards
        amendment = Amendment(self.book.folder, slug, **change)
        start_marking(self.window, amendment, self.window.enter_top)


def failure_text(function: str, failure: Failure) -> str:
    """Return the student's hint. For a teacher's own function, say what went wrong instead."""
    real = failure.for_teacher()
    if not failure.hidden and failure.hint != "own_rule":
        return describe.hint(failure)
    lines = [text("lab.tried_call", call=call_text(function, real.case))] if real.case else []
    lines += describe.facts(real)
    return " ".join([*lines, text("desk.hidden_case" if failure.hidden else "desk.own_case")])
