"""Show unsaved work that was not restored, and ask whether to use it or discard it."""

from __future__ import annotations

from common.texts import text
from course.lab.drafts import Draft
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.code_box import CodeBox
from gui.window import Window


class DraftDialog(Dialog):
    """A draft's text, scrolled to the first line that differs from the editor's."""

    width, height = 900, 620

    def __init__(
        self, window: Window, draft: Draft, current: str, use: Action, discard: Action
    ) -> None:
        super().__init__(window)
        self.draft, self.current_lines = draft, set(current.split("\n"))
        self.commands = [
            Command("lab.draft_later", window.pop, "Escape"),
            Command("lab.draft_use", self.closing(use)),
            Command("lab.draft_discard", self.closing(discard)),
        ]

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_frame(f"{text('lab.draft_title')}  {self.draft.time}".strip())
        canvas.write(Box(28, 72, 844, 26), text("lab.draft_marked"), 16, align="center")
        self.text_box = box = CodeBox(canvas, Box(28, 106, 844, 430), 15)
        box.set_source(self.draft.text)
        box.text.tag_configure("differs", background=canvas.theme.chosen)
        box.text.tag_raise("sel")
        for number, line in reversed(list(enumerate(self.draft.text.split("\n"), start=1))):
            if line not in self.current_lines:
                box.text.tag_add("differs", f"{number}.0", f"{number + 1}.0")
                box.text.yview(f"{max(1, number - 3)}.0")
        self.buttons.add_commands(Box(28, 552, 844, 46).columns(3), self.commands)

    def on_key(self, key: Key) -> None:
        if not self.text_box.on_key(key):
            super().on_key(key)
