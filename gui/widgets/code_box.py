"""Python source to read, with colours and line numbers."""

from __future__ import annotations

from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.syntax_colours import set_colours, tag_matches
from gui.widgets.text_box import TextBox
from gui.widgets.text_places import find_all


class CodeBox(TextBox):
    """A file's text. A line that is too long goes on below, further in."""

    def __init__(self, canvas: ScaledCanvas, box: Box, size: int) -> None:
        super().__init__(canvas, box, size, canvas.theme.card, mono=True)
        text, small = self.text, canvas.font(min(14, size - 2), mono=True)
        text.tag_configure("code", lmargin2=canvas.px(110), spacing1=canvas.px(1))
        set_colours(text, canvas.theme)
        text.tag_configure("layout", foreground=canvas.theme.faint, font=small)
        text.tag_configure("found", background=canvas.theme.warm, foreground=canvas.theme.back)
        text.tag_raise("sel")

    def set_source(self, source: str, has_numbers: bool = True) -> None:
        text = self.text
        text.configure(state="normal")
        text.delete("1.0", "end")
        text.insert("end", source, "code")
        self.add_tags(source)
        for number in range(1, source.count("\n") + 2) if has_numbers else ():
            folded = {"folded"} & set(text.tag_names(f"{number}.0"))
            text.insert(f"{number}.0", f"{number:3} ", ("code", "layout", *folded))
        text.configure(state="disabled")

    def add_tags(self, source: str) -> None:
        tag_matches(self.text, source)

    def mark_found(self, words: str) -> None:
        """Mark every place with these words, in either case. Line numbers do not count."""
        for start, end in find_all(self.text, words):
            if "layout" not in self.text.tag_names(start):
                self.text.tag_add("found", start, end)

    def select_found(self, start: str) -> bool:
        """Select and show the first marked place from `start` on, if there is one."""
        place = self.text.tag_nextrange("found", start)
        if place:
            self.text.tag_remove("sel", "1.0", "end")
            self.text.tag_add("sel", *place)
            self.text.see(place[0])
        return bool(place)
