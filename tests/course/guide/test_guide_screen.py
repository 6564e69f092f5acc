"""The guide in the program: its pages, search, links, and the way to the Lab and back."""

import sys

import pytest
from helpers import ROOT, tetris
from student_files import RIGHT

from common import texts
from course.assignment.functions import FUNCTIONS
from course.assignment.starter import starter_text
from course.guide import pages
from course.guide.markdown import read_blocks
from course.lab.session import misplaced_function_warning
from gui.widgets.file_dialog import PROGRAMS, choose_file


def open_guide(window, chapter):
    guide = window.real.open("guide", pages.find_page(chapter))
    window.root.update()
    return guide


def click_on(window, words):
    text = window.top.view.text
    place = text.search(words, "1.0")
    text.see(place)
    window.root.update()
    left, top, _, height = text.bbox(f"{place}+1c")
    for event in ("<Button-1>", "<ButtonRelease-1>"):
        text.event_generate(event, x=left + 2, y=top + height // 2, time=window.stamp)
        window.root.update()
    window.stamp += 1000  # or the next would be a double click


def first_line(window):
    return window.top.text_box.text.get("@0,0", "@0,0 lineend")


@pytest.mark.parametrize(
    ("language", "size"),
    [
        ("en", 17),
        pytest.param("zh", 17, marks=pytest.mark.system),
        pytest.param("en", 27, marks=pytest.mark.slow),
        pytest.param("zh", 13, marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
def test_every_page_is_drawn_with_no_markup_left_and_no_word_broken(window, language, size):
    window.real.change_setting("language", language)
    window.real.change_setting("text_size", size)
    window.go(texts.text("menu.student"), texts.text("student.guide"))
    guide, seen = window.top, []
    while guide.page not in seen:
        seen.append(guide.page)
        assert (language == "zh") == ("zh" in guide.view.file)
        guide.view.show(guide.view.file, set(range(500)))
        window.root.update()
        text = guide.view.text
        for picture in map(window.root.nametowidget, text.window_names()):
            if picture.winfo_class() == "Canvas":
                _, _, right, bottom = picture.bbox("all")
                assert right <= picture.winfo_reqwidth(), guide.page
                assert bottom <= picture.winfo_reqheight(), guide.page
        for number in range(1, int(text.index("end").split(".")[0])):
            line = text.get(f"{number}.0", f"{number}.end")
            if "listing" not in text.tag_names(f"{number}.0") and size == 17:
                assert not any(mark in line for mark in ("](", "`", "<!--", "|---")), line
                assert "**" not in line or "level" in line, line
                assert not line.startswith(tuple("，。：；）")), line
                assert not text.count(f"{number}.0", f"{number}.end", "displaylines"), line
        window.tap("Right")
    assert len(seen) == len([entry for entry in pages.contents() if entry.page]) > 25


def test_two_hints_come_before_an_answer_and_the_page_does_not_jump(window):
    guide = open_guide(window, "Update")
    steps = ["A hint", "A stronger hint", "Our answer", "def Update"]
    for count, words in enumerate(steps[:-1], start=1):
        assert [each for each in steps if each in window.text()] == steps[:count]
        guide.view.text.see(guide.view.text.search(words, "1.0"))
        window.root.update()
        before = first_line(window)
        click_on(window, words)
        assert first_line(window) == before
    assert "def Update" in window.text()
    click_on(window, "A hint")
    assert [each for each in steps if each in window.text()] == ["A hint"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_of_the_seven_answers_follows_two_hints_and_no_link_copies_it(window, language):
    window.real.change_setting("language", language)
    guide, answered = open_guide(window, "1"), set()
    for chapter in range(4, 12):
        file = pages.file_of(pages.find_page(str(chapter)))
        blocks = pages.blocks_of(file)
        guide.opened[file] = {block.answer for block in blocks} - {None}
        guide.open_file(file, "")
        for number, block in enumerate(blocks):
            if (name := block.text[4:].partition("(")[0]) in FUNCTIONS and block.kind == "code":
                answered.add(name)
                before = [each.kind for each in blocks[number - 5 : number]]
                assert before == ["answer", "paragraph", "answer", "paragraph", "answer"]
                assert block.text.partition("\n")[0] in window.text()
                assert not [link for link in guide.view.links if link.endswith(f"copy{number}")]
    assert answered == set(FUNCTIONS)


@pytest.mark.system
def test_code_is_copied_as_it_is_written_and_text_without_its_line_breaks(window):
    open_guide(window, "3")
    click_on(window, "Copy")
    code = next(b.text for b in pages.blocks_of(window.top.view.file) if b.detail == "python")
    assert window.root.clipboard_get() == code + "\n" and "Copied" in window.text()
    text = window.top.view.text
    text.tag_add("sel", text.search("Most mistakes", "1.0"), text.search("Two names", "1.0"))
    window.control("c")
    assert window.root.clipboard_get().strip().endswith("another name.")
    assert "\n" not in window.root.clipboard_get().strip()


def test_search_finds_sections_but_no_answers(window):
    guide = open_guide(window, "1")
    window.control("f")
    window.tap(*"hal", "f", "space", *"WAY")
    assert window.name == "GuideScreen" and window.rows()[-2:] == ["17. Extras", "A key"]
    window.pick("A key")
    found = guide.view.text.tag_ranges("found")
    assert guide.view.text.get(found[0], found[-1]) == "half way" and guide.view.text.bbox(found[0])
    window.tap("Escape")
    assert guide.page == "guide/17-extras" and "4. Update" in window.rows()
    guide.field.insert(0, "draw_ghost(")
    assert window.rows() == ["Nothing was found"]
    window.tap("Escape", "Escape")
    assert window.name == "MenuScreen"


def test_the_place_survives_another_size_theme_and_language(window):
    guide = open_guide(window, "10")
    guide.view.text.yview(guide.view.text.search("The score", "1.0"))
    window.tap("plus")
    window.real.change_setting("theme", "light")
    assert first_line(window).strip() in ("The score", "")
    block = guide.view.top_block()
    window.real.change_setting("language", "zh")
    assert guide.view.top_block() == block and "计分" in window.text()


def test_links_by_mouse_and_by_keyboard_and_the_way_back(window):
    guide = open_guide(window, "BlockMove")
    click_on(window, "Names and")
    assert guide.page == "guide/03-copying"
    window.tap("BackSpace")
    assert guide.view.text.bbox(guide.view.text.search("Names and", "1.0"))
    window.pick("Playing")
    click_on(window, "board file")
    assert guide.page == "reference" and guide.view.text.bbox(
        guide.view.text.search("Board files", "1.0")
    )
    window.pick("Start here")
    window.tap("Tab", "Return")
    assert texts.language == "zh" and "动手写" in window.text()


def test_try_it_opens_the_position_and_spares_the_game_underneath(window):
    game = window.launch()
    window.tap("space", "F1", "g")
    window.pick("5. BlockMove")
    click_on(window, "Try it: the position")
    window.tap("a", *["F8"] * 7)
    assert "cell (7, -1) is beyond the wall" in window.text()
    window.tap("Escape")
    assert window.name == "GuideScreen"
    window.tap("Escape", "d")
    assert window.top is game and [move.key for move in game.match.inputs] == [" ", "d"]


@pytest.mark.parametrize("language", texts.LANGUAGES)
@pytest.mark.parametrize(
    ("name", "key", "presses", "line", "step"),
    [
        ("BlockMove", "a", 5, "moved.y = moved.y + dy", "BlockMove.2"),
        ("BlockRotate", "w", 7, "turned = copy_block(now)", "BlockRotate.1"),
    ],
)
def test_a_position_steps_through_the_chapters_own_answer(
    window, language, name, key, presses, line, step
):
    window.real.change_setting("language", language)
    guide = open_guide(window, name)
    blocks = pages.blocks_of(guide.view.file)
    guide.follow(next(b.detail for b in blocks if b.detail.startswith("position:")))
    window.tap(key, *["F8"] * presses)
    source = window.top.source.text
    assert line in source.get("current.first", "current.last")
    assert texts.text(f"step.{step}") in window.text()
    answer = next(b.text for b in blocks if b.text.startswith(f"def {name}"))
    for code in answer.split("\n"):
        assert code.split("#")[0].strip() in source.get("1.0", "end")


def test_two_rings_show_which_cell_the_chapters_turn_copies_where(window):
    open_guide(window, "BlockRotate").follow("position:refused_turn")
    canvas = window.top.canvas

    def rings():
        boxes = [item for item in canvas.find_all() if canvas.type(item) == "rectangle"]
        return sum(canvas.itemcget(item, "outline") == canvas.theme.warm for item in boxes)

    window.tap("w", *["F8"] * 7)
    before = rings()
    window.tap(*["F8"] * 3)
    assert rings() == before + 2


def test_pasting_into_the_search_replaces_what_is_selected_and_finds_no_signpost(window):
    guide = open_guide(window, "1")
    guide.field.insert(0, "half way")
    guide.field.clipboard_clear()
    guide.field.clipboard_append("Next: Keys")
    window.control("f")
    window.control("v")
    assert (guide.field.get(), window.rows()) == ("Next: Keys", ["Nothing was found"])


def test_a_position_and_the_search_show_no_hidden_function(window):
    window.folder.mkdir(exist_ok=True)
    (window.folder / "assignment.ini").write_text("[assignment]\nshow_model = no\n")
    guide = open_guide(window, "BlockMove")
    guide.follow("position:wall")
    window.tap("a", *["F8"] * 7)
    assert "beyond the wall" in window.text()
    assert "moved.y" not in window.top.source.text.get("1.0", "end")
    window.tap("Escape")
    guide.follow("source:engine/classic.py")
    window.top.field.insert(0, "moved.y = moved.y")
    assert window.rows() == ["Nothing was found"]


def test_the_source_is_searched_from_the_definition_on(window):
    open_guide(window, "1").follow("source:engine/classic.py")
    screen = window.top

    def place():
        return screen.file, screen.view.text.get("sel.first linestart", "sel.first lineend")[4:]

    window.control("f")
    window.tap(*"DROP", "underscore", *"distance")
    assert place()[0] == "engine/board.py" and place()[1].startswith("def drop_distance(")
    assert "classic.py" in window.rows()
    assert "srs.py" not in window.rows()
    seen = []
    while place() not in seen:
        seen.append(place())
        window.tap("Return")
    assert [file for file, _ in seen].count("engine/classic.py") == 2
    assert all("drop_distance" in line for _, line in seen)
    window.tap("Escape")
    assert window.top is screen and "srs.py" in window.rows()
    window.tap("Right", "Escape")
    assert window.name == "GuideScreen"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")
def test_the_file_dialog_follows_the_language(window):
    def read_and_cancel():
        button = ".__tk_filedialog.contents.f2.cancel"
        labels.append(window.root.tk.call(button, "cget", "-text"))
        window.root.tk.call(button, "invoke")

    labels = []
    for language in ("zh", "en"):
        window.real.change_setting("language", language)
        window.root.after(500, lambda: window.root.after_idle(read_and_cancel))
        assert choose_file(window.root, "lab.open", PROGRAMS) == ""
    assert labels == ["取消", "Cancel"]


def test_the_guide_and_the_lab_take_turns_and_keep_their_places(window, tmp_path):
    guide = open_guide(window, "1")
    click_on(window, "Try it: open")
    window.choose_file(tmp_path / "my_tetris.py")
    window.tap("n")
    lab = window.top
    lab.editor.text.insert("end", "# unsaved")
    window.root.update()
    window.tap("F3")
    window.pick("6. BlockRotate")
    click_on(window, "Try it: write")
    assert window.top is lab and lab.editor.content().endswith("# unsaved")
    assert lab.editor.text.get("insert", "insert lineend") == "def BlockRotate(game):"
    window.tap("F3")
    assert window.top is guide and guide.view.text.bbox(guide.view.text.search("Try it", "1.0"))
    assert [screen.name for screen in window.real.screens] == ["menu", "lab", "guide"]


def test_a_function_that_fails_links_to_its_chapter(window, tmp_path):
    (tmp_path / "mine.py").write_text(RIGHT + "\ndef BlockRotate(game):\n    game.score += 1\n")
    window.real.open("lab", tmp_path / "mine.py")
    window.until("6 of 7 pass")
    window.click("Read its chapter")
    assert first_line(window) == "6. BlockRotate"
    window.tap("Escape")
    window.click("Update")
    assert not any("chapter" in words for words in window.buttons())


def test_lines_to_change_are_selected_in_the_lab_and_pasting_replaces_only_them(window, tmp_path):
    before = "def my_window():\n    game = 1\n    draw(canvas,game)  # 画\n    root.mainloop()\n"
    (tmp_path / "a.py").write_text(before, "utf-8")
    lab = window.real.open("lab", tmp_path / "a.py")
    open_guide(window, "14")
    window.root.clipboard_clear()
    window.root.clipboard_append("    fall(canvas, game)\n")
    click_on(window, "Select these lines")
    lab.editor.paste()
    assert lab.editor.content() == "def my_window():\n    game = 1\n    fall(canvas, game)\n"
    window.tap("F3")
    click_on(window, "Select these lines")
    assert "does not have" in window.notice() and not lab.editor.text.tag_ranges("sel")


def test_a_listing_is_taken_to_the_lab_and_replaces_the_function_of_its_name(window, tmp_path):
    (tmp_path / "a.py").write_text(starter_text(), "utf-8")
    lab = window.real.open("lab", tmp_path / "a.py")
    open_guide(window, "1")
    click_on(window, "Take to the Lab")
    window.control("v")
    assert lab.editor.content().endswith('\nif __name__ == "__main__":\n    experiment()\n')
    assert lab.editor.content().count("if __name__") == 1
    window.tap("F3")
    window.top.follow("function:Update")
    window.root.clipboard_clear()
    window.root.clipboard_append("def Update(game):\n    return 1\n")
    window.control("v")
    assert "\n\n\ndef Update(game):\n    return 1\n\n\ndef BlockMove" in lab.editor.content()
    assert lab.editor.content().count("def Update") == 1


def test_taking_every_listing_to_the_lab_never_leaves_a_function_twice(window, tmp_path):
    (tmp_path / "a.py").write_text(starter_text(), "utf-8")
    editor, count = window.real.open("lab", tmp_path / "a.py").editor, 0
    guide = open_guide(window, "1")
    for chapter in range(1, 18):
        file = pages.file_of(pages.find_page(str(chapter)))
        guide.opened[file] = {block.answer for block in pages.blocks_of(file)} - {None}
        guide.open_file(file, "")
        for name, action in list(guide.view.links.items()):
            if name.startswith("link:labcopy"):
                action()
                editor.paste()
                count += 1
                compile(editor.content(), name, "exec")
                assert misplaced_function_warning(editor.content()) == "", (chapter, name)
    assert count > 40


def test_save_a_copy_goes_on_in_the_copy_and_replaces_nothing(window, tmp_path):
    mine, copy = tmp_path / "mine.py", tmp_path / "extras.py"
    mine.write_text(starter_text())
    lab = window.real.open("lab", mine)
    lab.editor.text.insert("end", "# 附加")
    window.choose_file(copy)
    window.click("Save a copy…")
    assert (lab.session.document.path, mine.read_text()) == (copy, starter_text())
    assert copy.read_text("utf-8-sig") == starter_text() + "# 附加"
    window.choose_file(mine)
    window.click("Save a copy…")
    assert window.name == "Message" and mine.read_text() == starter_text()


def test_a_source_files_name_opens_it_and_every_other_is_listed(window):
    open_guide(window, "19")
    click_on(window, "engine/rules.py")
    window.control("c")
    assert window.root.clipboard_get() == (ROOT / "engine/rules.py").read_text("utf-8").rstrip()
    assert window.top.text_box.text.tag_ranges("keyword")
    window.pick("play_screen.py")
    assert "def on_tick" in window.text()
    window.tap("Escape")
    assert window.name == "GuideScreen"


def test_the_command_takes_a_chapter(screen):
    done = tetris("guide", "99")
    assert done.returncode == 2 and 'no chapter "99"' in done.stderr
    assert pages.find_page("１２") == pages.find_page("Canvas") == "guide/12-canvas"


def test_a_line_of_a_paragraph_that_looks_like_markup_loses_nothing():
    assert [block.text for block in read_blocks("a\n-1 is\n#x\n<b>\n```")] == [
        *["a", "-1 is", "#x", "<b>", "```"]
    ]


def test_pasting_after_a_jump_replaces_the_function_and_a_second_one_is_pointed_out(
    window, tmp_path
):
    (tmp_path / "a.py").write_text(starter_text() + "\ndef experiment():\n    print(1)\n", "utf-8")
    lab = window.real.open("lab", tmp_path / "a.py")
    lab.go_to_function("experiment")
    assert lab.editor.text.get("sel.first", "sel.last") == "def experiment():\n    print(1)\n"
    window.until("0 of 7")
    assert lab.chosen == "Update"
    lab.editor.text.insert("end", "def experiment():\n    print(2)\n")
    lab.save_and_check()
    assert "def experiment is there twice" in window.text()
    lab.go_to_function("experiment")
    assert "print(2)" in lab.editor.text.get("sel.first", "sel.last")
