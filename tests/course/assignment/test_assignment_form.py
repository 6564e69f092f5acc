"""The assignment form: from its widgets to the files, and back again."""

SHOW_OURS = "Let the inspector and the guide show our version of these functions"
# A field goes by the label on its left: a weight, by its function. Nothing here is the default.
TYPED = {
    "Title": "Week 5",
    "Rows (10 to 30)": "16",
    "Columns (6 to 16)": "12",
    "Score for each removed row": "7",
    "Extra score each time that rows go": "-4",
    "BlockMove": "21",
    "BlockRotate": "22",
    "InitGame": "23",
    "BlockDown": "24",
}
TICKED = {
    *("I", "L", "T"),
    *("BlockMove", "BlockRotate", "InitGame", "BlockDown"),
    *("is_blocked", "copy_grid"),
}
SECOND_PAGE = [
    "2026/10/1",
    "5",
    "40",
    "0",
    "及格60，不及格 0",
    "Report",
    "30",
    "",
    "",
    "答辩",
    "25",
]
WRITTEN = [
    "[assignment]",
    "title = Week 5",
    "height = 16",
    "width = 12",
    "blocks = ILT",
    "row_points = 7",
    "clear_points = -4",
    "withhold = is_blocked, copy_grid",
    "show_model = no",
    "deadline = 2026-10-01 23:59",
    "late_per_day = 5",
    "late_most = 40",
    "hints = steps",
    "decimals = 0",
    "bands = 及格 60, 不及格 0",
    "[marks]",
    "BlockMove = 21",
    "BlockRotate = 22",
    "InitGame = 23",
    "BlockDown = 24",
    "[by hand]",
    "Report = 30",
    "答辩 = 25",
    "[task]",
    "Add two extras.",
    "  [marks] # 1",
]


def open_form(window):
    window.go("Teach", "Set an assignment")
    window.root.update()


def widgets(window, kind):
    return [each for each in window.top.canvas.winfo_children() if each.winfo_class() == kind]


def ticks(window):
    return {tick["text"]: tick for tick in widgets(window, "TCheckbutton")}


def fields(window):
    """Return each field by the words that stand nearest to it on its left."""
    canvas, found = window.top.canvas, {}
    texts = [item for item in canvas.find_all() if canvas.type(item) == "text"]
    labels = [(*canvas.coords(item), canvas.itemcget(item, "text")) for item in texts]
    for words, tick in ticks(window).items():
        labels.append((tick.winfo_x(), tick.winfo_y() + tick.winfo_height() / 2, words))
    for field in widgets(window, "TEntry"):
        left, top, height = field.winfo_x(), field.winfo_y(), field.winfo_height()
        _, words = max((x, words) for x, y, words in labels if x < left and 0 < y - top < height)
        found[words] = field
    return found


def shown(window):
    typed = {words: field.get() for words, field in fields(window).items()}
    return typed, {words for words, tick in ticks(window).items() if tick.instate(["selected"])}


def write_files(window, folder):
    """Return the text of each file that the form has written."""
    folder.mkdir()
    window.choose_file(folder / "week.ini")
    window.click("Write the files…")
    return {path.name: path.read_text("utf-8-sig") for path in folder.iterdir()}


def settings_in(content):
    return [line for line in content.split("\n") if line and not line.startswith(";")]


def test_every_field_reaches_the_files_and_comes_back(window, tmp_path):
    open_form(window)
    for words, typed in TYPED.items():
        field = fields(window)[words]
        field.delete(0, "end")
        field.insert(0, typed)
    for words, tick in ticks(window).items():
        if tick.instate(["selected"]) != (words in TICKED):
            tick.invoke()
    window.click("Parts and deadline")
    window.click("Hints in the starter")
    for field, typed in zip(widgets(window, "TEntry"), SECOND_PAGE):
        field.delete(0, "end")
        field.insert(0, typed)
    window.top.task.insert("end", "Add two extras.\n  [marks] # 1")
    window.click("The code")
    files = write_files(window, tmp_path / "first")
    assert sorted(files) == ["week.ini", "week_handout.html", "week_starter.py"]
    assert settings_in(files["week.ini"]) == WRITTEN

    window.reopen()
    open_form(window)
    assert shown(window)[0]["Title"] == ""  # it remembers nothing
    window.choose_file(tmp_path / "first" / "week.ini")
    window.click("Open…")
    window.root.update()
    not_asked_for = {"Update": "10", "GenerateBlock": "10", "GetPlayerInput": "10"}
    assert shown(window) == ({**TYPED, **not_asked_for}, TICKED)
    assert write_files(window, tmp_path / "second") == files


def test_an_untouched_form_writes_the_defaults_in_the_chosen_language(window, tmp_path):
    open_form(window)
    assert SHOW_OURS in shown(window)[1]
    window.click("Language of the files")
    files = write_files(window, tmp_path / "out")
    assert settings_in(files["week.ini"]) == [
        "[assignment]",
        "title =",
        "height = 20",
        "width = 10",
        "blocks = IJLOSTZ",
        "row_points = 3",
        "clear_points = -2",
        "withhold =",
        "show_model = yes",
        "deadline =",
        "late_per_day = 0",
        "late_most = 100",
        "hints = all",
        "decimals = 2",
        "bands =",
        "[marks]",
        "Update = 10",
        "BlockMove = 15",
        "BlockRotate = 15",
        "GenerateBlock = 10",
        "InitGame = 10",
        "BlockDown = 30",
        "GetPlayerInput = 10",
        "[by hand]",
    ]
    assert '<html lang="zh">' in files["week_handout.html"]
    assert all("方块" in content for content in files.values())
    assert "Keep this file" in window.text()  # the window stays in English
