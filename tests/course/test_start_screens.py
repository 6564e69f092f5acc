"""Where a student and a teacher begin."""

import pytest

START_SCREENS = {
    "Do the assignment": {
        "1. Read the guide": "guide/README",
        "2. Write in the Lab": "LabScreen",
        "3. Hand it in": "guide/18-handing-in",
        "A computer player": "guide/23-ChooseKeys",
    },
    "Teach": {
        "Set an assignment": "AssignmentForm",
        "Mark a class": "MarkForm",
        "Hold a contest": "ContestForm",
        "Open a gradebook": "TeacherScreen",  # its dialog is cancelled
        "Use it in a lecture": "PositionsScreen",
        "The teacher's page": "teaching",
    },
}


@pytest.mark.parametrize("way_in", ["Do the assignment", "Teach"])
def test_each_button_of_a_start_screen_opens_its_screen_and_escape_comes_back(window, way_in):
    window.monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **options: "")
    window.click(way_in)
    start, opened = window.top, {}
    for words in window.buttons()[:-1]:
        window.click(words)
        opened[words] = window.top.page if window.name == "GuideScreen" else window.name
        if window.top is not start:
            window.tap("Escape")
        assert window.top is start
    assert opened == START_SCREENS[way_in]
