"""Draw the row at the bottom of the Lab: the folder, the task, and whether all is saved."""

from __future__ import annotations

from functools import partial

from common.texts import text
from course.assignment.handout import terms
from course.assignment.settings import Assignment
from course.lab.session import Session
from course.support.other_programs import open_document
from course.support.short_text import last_part
from gui.dialogs import Message
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.window import Screen, Window


def show_task(window: Window, assignment: Assignment) -> None:
    parts = [assignment.title, assignment.task, *terms(assignment)]
    window.push(Message(window, "lab.task", "\n\n".join(filter(None, parts))))


def draw_status(screen: Screen, row: Box, session: Session, offer_draft: Action) -> Box:
    """Draw the folder, which a click opens, and any buttons. Return the place for "Not saved"."""
    links: dict[str, tuple[Action, int]] = {}
    if session.assignment.task or terms(session.assignment):
        links["lab.task"] = partial(show_task, screen.window, session.assignment), 96
    if session.document.offered:
        links["lab.draft_button"] = offer_draft, 186
    for name, (action, width) in links.items():
        row = row.replace(width=row.width - width - 6)
        screen.buttons.add(
            row.replace(left=row.right + 6, width=width), text(name), action, size=14
        )
    row, folder = row.replace(width=row.width - 96), session.document.path.parent
    screen.buttons.add(row, text("marks.folder"), partial(open_document, folder), has_label=False)
    words = last_part(str(folder), int(row.width / 8.5))
    screen.canvas.write(row.inset(8, 0), words, 14, screen.canvas.theme.faint)
    return row.replace(left=row.right + 6, width=90)


def draw_unsaved(canvas: ScaledCanvas, box: Box, session: Session) -> None:
    with canvas.layer("unsaved"):
        if session.is_changed:
            canvas.write(box, text("unsaved"), 14, canvas.theme.warm, "center")
