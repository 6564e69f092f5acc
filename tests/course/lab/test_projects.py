"""The Lab makes a project, remembers it, and finds the functions in any of its files."""

import shutil

import pytest
from lab_windows import wait_for
from own_solution import RIGHT
from whole_programs import write_files

from common.saved.store import Store
from course.assignment.settings import DEFAULT
from course.checker.load_solution import load_solution
from course.lab.document import Document
from course.lab.file_actions import place_for_project
from course.lab.session import Session
from course.lab.student_game import whose_functions
from course.submissions.project import PROJECT_FILE
from course.submissions.project_folder import change_project, read_project

QUICK = "\n# [assignment]\n# [marks]\n# BlockMove = 1\n"


@pytest.mark.parametrize(
    ("files", "chosen", "place"),
    [
        ([], "week5/mine.py", "week5/mine.py"),
        ([], "Desktop/mine.py", "Desktop/mine/mine.py"),
        (["d/a.txt", "d/mine/mine.py"], "d/mine.py", "d/mine (2)/mine.py"),
    ],
)
def test_a_new_file_gets_a_folder_of_its_own(tmp_path, files, chosen, place):
    (write_files(tmp_path, dict.fromkeys(files, "")) / chosen).parent.mkdir(exist_ok=True)
    assert place_for_project(tmp_path / chosen) == tmp_path / place


def test_any_file_opens_the_project_as_it_was_left(tmp_path):
    files = {"a.py": "", "b.py": "# tetris: no checks", "tools/c.py": "", "d.py": ""}
    folder, store = write_files(tmp_path / "mine", files), Store(str(tmp_path / "data"))
    change_project(folder, main="a.py")
    session = Session(folder / "tools/c.py", store)
    session.make_main(session.add(folder / "b.py"))
    session.close()
    session = Session((folder.rename(tmp_path / "moved")) / "d.py", store)
    session.close()
    names = [session.name_of(each.path) for each in [session.document, *session.documents]]
    assert names == ["d.py", "b.py", "d.py", "a.py", "tools/c.py"]


@pytest.mark.parametrize("name", ["ui.py", "renamed.py"])
def test_unsaved_work_follows_its_project_but_not_into_a_copy(tmp_path, name):
    store = Store(str(tmp_path / "data"))
    for each in ("mine", "other"):
        change_project(write_files(tmp_path / each, {"ui.py": "old"}), main="ui.py")
    document = Document(tmp_path / "mine/ui.py", store)
    document.text = "new"
    document.close()
    shutil.copytree(tmp_path / "mine", tmp_path / "copy")
    assert Document(tmp_path / "copy/ui.py", store).text == "old"
    moved = (tmp_path / "mine").rename(tmp_path / "moved")
    (moved / "ui.py").rename(moved / name)
    assert Document(tmp_path / "other/ui.py", store).text == "old"
    assert Document(moved / name, store).text == "new"


def test_the_lab_asks_for_a_main_file_that_has_gone(window, tmp_path):
    folder = write_files(
        tmp_path / "mine", dict.fromkeys(["game.py", "a.py", "b.py"], "# tetris: no checks")
    )
    change_project(folder, main="main.py", open_files=("a.py", "b.py"))
    lab = window.real.open("lab", folder / "a.py")
    window.until("Which is the main file?")
    assert read_project(folder).main == "main.py"
    window.monkeypatch.setattr(lab.files, "ask", lambda title: str(folder / "game.py"))
    window.click("Choose it…")
    stated = read_project(folder)
    assert (stated.main, stated.open_files) == ("game.py", ("a.py", "b.py", "game.py"))


def test_a_damaged_project_file_is_named_and_kept(tmp_path):
    write_files(tmp_path, {"a.py": "# tetris: no checks", PROJECT_FILE: '{"version": 2}'})
    Session(tmp_path / "a.py", store := Store(str(tmp_path / "data"))).close()
    assert {each.name for each in store.warnings} == {"bad_project"}
    assert (tmp_path / PROJECT_FILE).read_text() == '{"version": 2}'


def test_functions_two_imports_away_and_a_syntax_error_between(window, tmp_path):
    files = {"main.py": "import ui\n", "ui.py": "import rules\nif x\n", "rules.py": RIGHT + QUICK}
    lab = window.real.open("lab", write_files(tmp_path, files) / "main.py")
    wait_for(window, lambda: lab.session.document.path.name == "ui.py")
    assert lab.editor.text.get("error.first", "error.last").strip() == "if x"
    lab.editor.set_content("import rules\n", can_undo=True)
    window.control("s")
    window.until("1 of 1 pass")
    assert "for rules.py" in window.text() and lab.session.functions_file().name == "rules.py"


def test_a_loose_file_is_offered_a_project_once_and_may_keep_its_folder(window, tmp_path):
    folder, offers = write_files(tmp_path / "mine", {"src/a.py": "# tetris: no checks"}), []
    lab = window.real.open("lab", folder / "src" / "a.py")
    lab.files.offer_project_once(lambda: offers.append(1))
    window.click("No, thanks")
    lab.files.offer_project_once(lambda: offers.append(2))
    window.monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **options: str(folder))
    window.go("Make a project…", "Use its folder…")
    assert (offers, lab.session.folder, read_project(folder).main) == ([1, 2], folder, "src/a.py")


def test_play_says_whose_functions_it_uses(tmp_path):
    write_files(tmp_path, {"a.py": "def Update(game):\n    return game.board\n"})
    solution = load_solution(
        tmp_path / "a.py", DEFAULT._replace(marks={"Update": 1, "InitGame": 1})
    )
    assert whose_functions(solution) == "Yours: Update. Ours stand in for InitGame."
