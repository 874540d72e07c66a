"""Where the camera sees cards and cannot name them, the table is offered the score pad."""

import pytest

from companion.camera import CameraStatus
from companion.views.tricks import UNREADABLE


@pytest.fixture
def table(client):
    client.start().watch([])
    workspace = client.companion._workspace
    status = CameraStatus("A camera", unreadable_deck=True)
    client.companion._post(lambda: setattr(workspace.camera, "status", status)).result(60)
    return client


def test_one_tap_puts_the_camera_away_and_offers_the_pad(table):
    assert (table.table.asking, table.table.question.text) == ("question", UNREADABLE)
    table.press("Keep the score by hand", table.table.question)
    assert (table.companion.state.camera, table.table.question) == (None, None)
    assert table.table.main.label == "Type the points…"


def test_the_question_can_be_left_for_later_with_the_camera_on(table):
    table.do(table.table.question.later.command)
    assert (table.table.question, table.table.waiting_label) == (None, "1 question")
    assert table.companion.state.camera
