"""The guide follows the reader's assignment."""

import pytest

from common import texts
from course.assignment.settings import DEFAULT
from course.assignment.starter import starter_text
from course.checker.check_file import check_file
from course.guide.pages import CHAPTERS, replacements
from course.support.our_files import file_names, file_text
from tools.guide_reader import follow_guide

OTHER = DEFAULT._replace(height=18, width=12, blocks="ILT", row_points=10, clear_points=5)


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_the_answers_get_full_marks_with_another_board(tmp_path, language):
    texts.use(language)
    *_, last = [step for step in follow_guide(OTHER) if step.claim == "check help"]
    (tmp_path / "mine.py").write_text(last.source, encoding="utf-8")
    assert check_file(tmp_path / "mine.py", OTHER).mark == 100


def test_every_phrase_is_still_in_the_guide():
    guide = "".join(file_text(name) for name in file_names() if CHAPTERS.search(name))
    assert [name for name, phrase in replacements(DEFAULT).items() if phrase not in guide] == []


def test_the_page_changes_with_the_labs_file(window, tmp_path):
    window.real.open("guide", "guide/08-InitGame")
    assert "empty_grid(20, 10)" in window.text() and "Your assignment" not in window.text()
    (tmp_path / "mine.py").write_text(starter_text(OTHER), encoding="utf-8")
    window.real.open("lab", tmp_path / "mine.py")
    window.tap("F3")
    assert "empty_grid(18, 12)" in window.text() and "empty_grid(20, 10)" not in window.text()
    assert "Your assignment has a board of 18 rows" in window.text()
