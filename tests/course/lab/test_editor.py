"""The Lab's editor: its keys, pasting and finding."""

import sys

import pytest
from lab_windows import open_lab, type_in

pytestmark = pytest.mark.system


@pytest.mark.parametrize(
    ("before", "code", "after"),
    [
        ("if a:\n    |", "b\nfor c:\n    d\n", "if a:\n    b\n    for c:\n        d\n"),
        ("if a:\n    |", "if b:\n    c", "if a:\n    if b:\n        c"),
        ("if a:\n    |", "if b:\n        c", "if a:\n    if b:\n        c"),
        ("if a:\n    |", 'if b == "#":\n    c', 'if a:\n    if b == "#":\n        c'),
        ("if a:\n    |", "b\n    c", "if a:\n    b\n    c"),
        ("if a:\n    |", "    b\n    c", "if a:\n    b\n    c"),
        ("if a:\n    |", "def f():\r\n    中\r\n", "if a:\ndef f():\n    中\n"),
        ("g(|)", "def f():\n    b\n", "g()\n\n\ndef f():\n    b\n"),
        ("|if a:", "def f():\n    b\n", "def f():\n    b\n\n\nif a:"),
        ("g(|)", "a,\nb", "g(a,\nb)"),
        ("g(|)", "", "g()"),
    ],
)
def test_pasted_lines_keep_in_line_and_one_undo_takes_them_back(
    window, tmp_path, before, code, after
):
    editor = open_lab(window, tmp_path, before.replace("|", ""))[0].editor
    editor.text.mark_set("insert", f"1.0 + {before.index('|')}c")
    editor.clipboard_clear()
    if code:
        editor.clipboard_append(code)
    window.control("v")
    assert editor.content() == after
    window.control("z")
    assert editor.content() == before.replace("|", "")


def test_typing_indenting_undo_and_find(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "")
    editor, muted = lab.editor, window.real.settings.muted
    type_in(window, "if h:\nm\nreturn\nn")
    assert editor.content() == "if h:\n    m\n    return\nn"
    assert (window.top, window.real.settings.muted) == (lab, muted)
    window.control("a")
    window.tap("Tab", "Tab")
    window.event("KeyPress", "Tab", state=1)
    assert editor.content() == "    if h:\n        m\n        return\n    n"
    window.control("z")
    window.control("z")
    window.control("y")
    assert editor.content().startswith("        if h:")
    editor.go_to(1)
    editor.text.mark_set("insert", "1.8")
    window.tap("BackSpace")
    editor.colour()
    assert editor.text.get(*editor.text.tag_ranges("keyword")[:2]) == "if"
    assert editor.text.index("keyword.first") == "1.4"
    window.control("f")
    type_in(window, "RET")
    assert editor.text.get("sel.first", "sel.last") == "ret"
    window.tap("Escape")
    window.click("A +")
    type_in(window, "x")
    assert (window.top, "xurn" in editor.content()) == (lab, True)
    assert [editor.numbers.itemcget(item, "text") for item in editor.numbers.find_all()] == [
        *"1234"
    ]


def test_a_click_to_the_right_of_a_line_stays_on_it(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "one\ntwo\n")
    for kind in ("<Button-1>", "<ButtonRelease-1>"):
        lab.editor.text.event_generate(kind, x=500, y=10)
        window.root.update()
    type_in(window, "x")
    assert lab.editor.content() == "onex\ntwo\n"


def test_the_input_method_is_on_only_in_the_editor(window, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr("gui.window.use_input_method", lambda root, on: calls.append(on))
    lab, path = open_lab(window, tmp_path, "")
    lab.editor.text.insert("end", "# 我的作业")
    window.control("s")
    window.tap("F1", "Escape", "Escape")
    assert (calls[-4:], path.read_text("utf-8")) == ([True, False, True, False], "# 我的作业")


@pytest.mark.parametrize(
    ("keys", "after"),
    [
        (["End", "Left", "BackSpace"], 'B = "🎉"'),
        (["End", "Left", "BackSpace", "BackSpace"], 'B = ""'),
        (["Right"] * 5 + ["Delete"], 'B = "🎉"'),
        (["Right"] * 6 + ["x"], 'B = "🎉x🎉"'),
        (["End", "Left", "Left", "x"], 'B = "🎉x🎉"'),
        (["BackSpace", "End", "Delete"], 'B = "🎉🎉"'),
    ],
)
def test_an_emoji_is_one_character(window, tmp_path, keys, after):
    _, path = open_lab(window, tmp_path, 'B = "🎉🎉"')
    window.tap(*keys)
    window.control("s")
    assert path.read_text("utf-8") == after


def test_finding_and_colouring_after_an_emoji(window, tmp_path):
    editor = open_lab(window, tmp_path, 'B = "🎉🎉" if Left else left\n')[0].editor
    assert editor.text.get(*editor.text.tag_ranges("keyword")[:2]) == "if"
    window.control("f")
    type_in(window, "left")
    found = []
    for _ in range(3):
        found.append(editor.text.get("sel.first", "sel.last"))
        window.tap("Return")
    assert found == ["Left", "left", "Left"]
    window.tap("Escape", "x")
    assert editor.content() == 'B = "🎉🎉" if Left else x\n'


@pytest.mark.skipif(sys.platform == "darwin", reason="there, these keys are the custom")
@pytest.mark.parametrize("key", [*"dktibpw", "space"])
def test_tks_emacs_keys_do_nothing(window, tmp_path, key):
    editor = open_lab(window, tmp_path, "one\ntwo\n")[0].editor
    window.tap("Down", "Right")
    window.control(key)
    type_in(window, "x")
    assert editor.content() == "one\ntxwo\n"


def test_cut_copy_and_paste_and_select_all_in_the_find_bar(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "one")
    for key in "acvvaxv":
        window.control(key)
    assert lab.editor.content() == "oneone"
    window.control("f")
    type_in(window, "two")
    window.control("a")
    type_in(window, "n")
    assert lab.find_bar.get() == "n"
