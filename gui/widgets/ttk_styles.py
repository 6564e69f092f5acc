"""How ttk's widgets look in our themes."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk

from common.theme import Theme
from gui.widgets.canvas import text_font


def set_ttk_styles(root: tk.Tk, theme: Theme, zoom: float) -> None:
    """Set colours and sizes. The form's styles have their own names, to spare Tk's file dialog."""
    style, font = ttk.Style(root), text_font(18 * zoom)
    style.theme_use("clam")  # the system's own theme would ignore our colours

    def flat(name: str, colour: str, **more: object) -> None:
        edges = {"lightcolor": colour, "darkcolor": colour, "bordercolor": theme.edge}
        style.configure(name, **{"background": colour, **edges, **more})
        style.map(name, background=[], lightcolor=[], darkcolor=[])

    style.configure("Form.TFrame", background=theme.back)
    for row, colour, edge in [
        ("Row", theme.card, theme.edge),
        ("Chosen", theme.chosen, theme.accent),
    ]:
        flat(f"{row}.TFrame", colour, bordercolor=edge, relief="solid", borderwidth=1)
        flat(f"{row}.TLabel", colour, foreground=theme.text, font=font)
        flat(f"{row}.TButton", colour, foreground=theme.text, font=font, focuscolor=colour)
        style.configure(f"{row}.TButton", anchor="w", borderwidth=0, padding=0, relief="flat")
        flat(f"{row}.TCheckbutton", colour, foreground=theme.accent, font=font, focuscolor=colour)
        style.layout(f"{row}.TCheckbutton", [("Checkbutton.label", {"sticky": "w"})])  # no ☒

    flat("Form.TCombobox", theme.well, arrowcolor=theme.accent, arrowsize=round(20 * zoom))
    style.configure("Form.TCombobox", padding=round(5 * zoom), selectbackground=theme.well)
    style.configure("Form.TCombobox", foreground=theme.accent, selectforeground=theme.accent)
    style.map("Form.TCombobox", fieldbackground=[("", theme.well)], foreground=[])
    style.map("Form.TCombobox", selectbackground=[], selectforeground=[])
    drop_down = {"background": theme.card, "foreground": theme.text, "font": font}
    drop_down.update(selectBackground=theme.chosen, selectForeground=theme.text)
    for option, value in drop_down.items():
        root.option_add(f"*TCombobox*Listbox.{option}", value)

    for name, pixels in [("Small.Treeview", 15 * zoom), ("Large.Treeview", 19 * zoom)]:
        style.layout(name, [("Treeview.treearea", {"sticky": "nswe"})])  # no border
        parts = [
            ("Treeitem.image", {"side": "left", "sticky": ""}),
            ("Treeitem.text", {"sticky": "w"}),
        ]
        style.layout(f"{name}.Item", parts)  # no room for an arrow
        style.configure(name, background=theme.card, fieldbackground=theme.card)
        style.configure(name, foreground=theme.text, font=text_font(pixels))
        style.configure(name, rowheight=round(1.75 * pixels))
        style.map(name, background=[("selected", theme.chosen)], foreground=[])

    heading = "Small.Treeview.Heading"
    flat(heading, theme.edge, foreground=theme.text, font=text_font(14 * zoom), relief="flat")
    flat("Form.TEntry", theme.well, fieldbackground=theme.well, foreground=theme.text)
    style.configure("Form.TEntry", insertcolor=theme.text, padding=(round(6 * zoom), 0))
    style.map("Form.TEntry", bordercolor=[("focus", theme.accent)])
    flat("Form.TCheckbutton", theme.card, foreground=theme.text, font=text_font(16 * zoom))
    label = ("Checkbutton.label", {"sticky": "w"})
    style.layout("Form.TCheckbutton", [("Checkbutton.padding", {"children": [label]})])
    style.configure("Form.TCheckbutton", padding=(round(7 * zoom), 0))
    style.map("Form.TCheckbutton", background=[("focus", theme.chosen)])

    flat("TScrollbar", theme.edge, troughcolor=theme.card, bordercolor=theme.card, gripcount=0)
    style.configure("TScrollbar", arrowcolor=theme.text, arrowsize=round(14 * zoom))
