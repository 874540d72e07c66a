"""Which phone is the camera, and how another takes over."""

import pytest
from handsets import batch, jpeg, notices
from waiting import soon

from companion.commands.laptop import UseCamera
from companion.feed import SourceSettings
from phones import handover
from phones.camera import PhoneSource

ASKED = (409, {"error": "Another phone is the camera. Take over?"})


def film(client, seen, phone, level):
    """Sends a picture of one grey until it is taken, as a page does, and returns its frame."""
    soon(lambda: not client.post(f"/frames?phone={phone}&player={phone}", batch(jpeg(level)))[1]["restart"])
    while (frame := seen.get(timeout=20)).picture[0, 0, 0] != level:
        pass
    return frame


@pytest.fixture
def ann_films(client, seen):
    assert client.post("/camera?phone=Ann")[1]["refusal"] == ""
    assert not film(client, seen, "Ann", 50).after_gap


def test_a_second_phone_is_asked_and_the_table_is_told(companion, client, seen, ann_films):
    assert client.post("/camera?phone=Ben") == ASKED
    assert client.post("/frames?phone=Ben", batch(jpeg(90))) == ASKED
    assert notices(companion) == []
    client.post("/camera?phone=Ben&takeOver=yes")
    assert film(client, seen, "Ben", 90).after_gap
    assert notices(companion) == ["Ben (Browser) has taken over as the camera."]
    assert client.post("/frames?phone=Ann", batch(jpeg(50), run="again")) == ASKED


def test_a_phone_that_sends_no_picture_never_takes_over(companion, client, seen, ann_films, monkeypatch):
    client.post("/camera?phone=Ben&takeOver=yes")
    assert client.post("/frames?phone=Ben", batch())[1]["watched"]
    assert client.post("/frames?phone=Ann", batch(b"", first=1))[1]["restart"] is False
    monkeypatch.setattr(handover, "AGREED_FOR", 0.0)
    assert client.post("/frames?phone=Ben", batch(jpeg(90))) == ASKED
    assert notices(companion) == []


def test_a_phone_that_sends_no_picture_does_not_fill_an_empty_place(companion, server, client, seen):
    companion.send(UseCamera(SourceSettings("phone"))).result()
    server.view_only = True
    client.post("/camera?phone=Ben")
    client.post("/frames?phone=Ben", batch())
    film(client, seen, "Ann", 50)
    assert server.connected == ["Ann (Browser): the camera"]


def test_no_phone_takes_over_while_phones_can_only_watch(server, client, ann_films):
    client.post("/camera?phone=Cat&takeOver=yes")
    server.view_only = True
    assert client.post("/camera?phone=Ben&takeOver=yes")[0] == 403
    assert client.post("/frames?phone=Cat", batch(jpeg(90)))[0] == 403
    assert client.post("/frames?phone=Ann", batch(b"", first=1))[1]["restart"] is False


def test_the_same_phone_carries_on_unasked(companion, client, seen, ann_films):
    assert client.post("/camera?phone=Ann")[1]["refusal"] == ""
    assert client.post("/frames?phone=Ann", batch(jpeg(70), run="reloaded"))[1]["restart"] is False
    assert seen.get(timeout=20).after_gap and notices(companion) == []


def test_a_phone_that_has_stopped_leaves_its_place(client, seen, ann_films):
    client.post("/camera/stop?phone=Ben")
    assert client.post("/camera?phone=Ben") == ASKED
    client.post("/camera/stop?phone=Ann")
    assert client.post("/camera?phone=Ben")[0] == 200
    assert film(client, seen, "Ben", 90).after_gap


def test_the_computers_camera_is_replaced_only_after_a_question_and_a_picture(companion, client, seen):
    companion.sources["webcam"] = PhoneSource  # any source that stays open will do
    companion.send(UseCamera(SourceSettings("webcam"))).result()
    assert client.post("/camera?phone=Ben") == (409, {"error": "The computer has its own camera. Take over?"})
    assert not client.post("/frames?phone=Ben", batch(jpeg(90)))[1]["watched"]
    client.post("/camera?phone=Ben&takeOver=yes")
    client.post("/frames?phone=Ben", batch())
    assert companion.state.camera.name == "webcam"
    assert film(client, seen, "Ben", 90).after_gap
    assert notices(companion) == ["Ben (Browser) has taken over as the camera."]
