import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from handsets import batch, jpeg
from waiting import soon

from companion.feed import Preview
from phones import camera, viewfinder
from phones.camera import PhoneCamera
from phones.limits import Refusal
from phones.patches import unpacked
from phones.phone import Phone
from vision.sources.framing import Framing

ANN, BEN = Phone("a", "Ann"), Phone("b", "Ben")


@pytest.fixture
def filming():
    phones = PhoneCamera()
    source = phones.open()
    frames = source.frames()

    def send(*arguments, phone=ANN, **options):
        followed = phones.receive(phone, unpacked(batch(*arguments, **options)))
        return followed, list(iter(lambda: next(frames), None))

    send.source = source
    return send


def test_a_patch_changes_only_its_own_place_and_a_still_frame_repeats(filming):
    _, (whole, patched, still) = filming(jpeg(50), jpeg(200, (32, 32)), b"")
    assert (whole.picture == 50).all()
    assert (patched.picture[:32, 16:48] == 200).all() and (patched.picture == 200).sum() == 32 * 32 * 3
    assert (still.picture == patched.picture).all()


def test_frames_keep_the_time_of_capture_however_they_arrive(filming, monkeypatch):
    frames = filming(jpeg(50), b"")[1]
    late = time.monotonic() + 0.7
    monkeypatch.setattr(camera, "time", SimpleNamespace(monotonic=lambda: late))
    frames += filming(b"", b"", b"", first=1)[1]  # the first of them again, as after a lost reply
    assert np.diff([frame.time for frame in frames]) == pytest.approx([0.1] * 3)
    assert not any(frame.after_gap for frame in frames)


def test_a_hole_asks_for_a_new_run_which_is_a_gap(filming):
    _, (before,) = filming(jpeg(50))
    assert filming(b"", first=5) == (False, [])
    _, (after, later) = filming(jpeg(90, (96, 128)), b"", run="turned", size=[96, 128])
    assert after.after_gap and not later.after_gap
    assert after.time > before.time and after.picture.shape == (128, 96, 3)


def test_silence_is_told_until_the_phone_is_back(filming, monkeypatch):
    filming(jpeg(50))
    assert filming.source.problem is None
    monkeypatch.setattr(camera, "STALLED_AFTER", 0.0)
    filming()
    assert filming.source.problem == camera.LOST
    monkeypatch.setattr(camera, "STALLED_AFTER", 60.0)
    filming(b"", first=1)
    assert filming.source.problem is None


def test_a_reader_that_is_stuck_costs_a_gap_and_no_memory(monkeypatch):
    monkeypatch.setattr(camera, "BACKLOG_SECONDS", 1.0)
    phones = PhoneCamera()
    phones.open()
    assert not phones.receive(ANN, unpacked(batch(jpeg(50), *[b""] * 20)))
    assert phones.behind == 0


def test_a_second_camera_is_refused_however_long_the_first_is_silent(filming, monkeypatch):
    filming(jpeg(50))
    an_hour_on = time.monotonic() + 3600
    monkeypatch.setattr(camera, "time", SimpleNamespace(monotonic=lambda: an_hour_on))
    with pytest.raises(Refusal, match="Another phone is the camera"):
        filming(jpeg(90), phone=BEN, run="two")
    assert filming(jpeg(50), run="again")[1][0].after_gap


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b'{"run": "x", "frames": [1]}\n', 400),
        (batch(b"no jpeg"), 400),
        (batch(b""), 400),
        (batch(jpeg(50))[:-5], 400),
        (batch(jpeg(50), time=float("nan")), 400),
        (batch(jpeg(50), jpeg(50)), 400),  # the second hangs over the edge
        (batch(cv2.imencode(".png", np.zeros((96, 128, 3), np.uint8))[1].tobytes()), 400),
        (batch(jpeg(50), size=[4000, 3000]), 413),
        (batch(jpeg(50) + bytes(2_000_000)), 413),
    ],
    ids=range(10),
)
def test_what_is_no_frame_is_refused(body, status):
    with pytest.raises(Refusal) as refused:
        unpacked(body)
    assert refused.value.status == status


def test_marks_are_placed_on_the_phones_whole_picture():
    class Seen:
        card = "QS"

        def boxes(self):
            return [[10, 20, 30, 50]]

    def marks(mirrored):
        return viewfinder.marks(Preview(sightings=[Seen()], framing=Framing((0.1, 0.5, 0.6, 1), mirrored)), 1000, 600)

    assert marks(False) == {"area": [100, 300, 600, 600], "cards": [{"card": "QS", "box": [110, 320, 130, 350]}]}
    assert marks(True) == {"area": [400, 300, 900, 600], "cards": [{"card": "QS", "box": [870, 320, 890, 350]}]}


def test_a_phone_takes_over_as_the_camera_of_a_game(companion, hearts, server, client):
    assert client.post("/frames?phone=a", batch())[1]["watched"] is False
    assert client.post("/camera?phone=a&player=Ann")[1]["refusal"] == ""

    def a_picture_comes_through():
        client.post("/frames?phone=a&player=Ann", batch(jpeg(50), b"", run=str(time.monotonic())))
        return companion.preview and companion.preview.picture is not None

    soon(a_picture_comes_through, every=0.1)
    assert companion.state.camera.name == "phone" and server.connected == ["Ann (Browser): the camera"]
    server.view_only = True
    assert client.post("/camera?phone=b")[0] == 403
    assert client.post("/frames?phone=b", batch())[0] == 409
    assert client.post("/frames?phone=a", batch())[0] == 200
