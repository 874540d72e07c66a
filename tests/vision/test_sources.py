import socket
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from types import SimpleNamespace
from unittest.mock import patch

import cv2
import numpy as np
import pytest
from rtsp import RtspPhone
from scenes import Phone, names, trick_picture
from tables import ROOT

from scorekeeper import InputError
from vision.sources import Frame, VideoFile, cameras, live, streams
from vision.sources.cameras import CameraName, open_source, without_secrets
from vision.sources.framing import Framing
from vision.sources.recorder import Recorder


def until(frames, wanted, patience=20):
    deadline = time.monotonic() + patience
    for frame in frames:
        if wanted(frame):
            return frame
        assert time.monotonic() < deadline
    raise AssertionError("the source ended")


@pytest.fixture
def impatient(monkeypatch):
    """A source that notices a stall, and tries again, sooner than a real one."""
    monkeypatch.setattr(live, "STALLED_AFTER", 0.3)
    monkeypatch.setattr(live, "RETRY_AFTER", 0.05)
    monkeypatch.setattr(streams, "READ_WITHIN", 1.0)


def until_drained(source, wanted, patience=20):
    """Wait for the source's own thread to get a wanted frame, and take none from it."""
    deadline = time.monotonic() + patience
    while not wanted(source._newest):
        source._arrived.clear()
        assert source._arrived.wait(patience)
        assert time.monotonic() < deadline


def test_a_stream_gives_its_newest_frame_and_no_backlog():
    one_second = 25  # of the phone's frames
    with Phone() as phone, closing(open_source(phone.address)) as source:
        frames = source.frames()
        until(frames, bool)
        read_at = phone.sent
        until_drained(source, lambda _: phone.sent >= read_at + one_second)
        phone.picture = np.full((360, 640, 3), 200, np.uint8)
        changed_at = phone.sent
        until_drained(source, lambda frame: frame.picture.any() or phone.sent >= changed_at + one_second)
        assert until(frames, bool).picture.mean() > 150


@pytest.mark.parametrize("app", [Phone, RtspPhone])
def test_a_stream_is_read_and_a_stall_is_reported_and_picked_up_again(reader, impatient, app):
    with (
        patch.object(streams.Stream, "open", autospec=True, side_effect=streams.Stream.open) as opening,
        app(trick_picture()) as phone,
        closing(open_source(phone.address)) as source,
    ):
        frames = source.frames()
        assert names(reader.read(until(frames, bool).picture)) == ["10H", "2C", "AD", "QS"]
        opened = opening.call_count
        phone.stalled = True
        until(frames, lambda _: source.problem)
        until(frames, lambda _: opening.call_count > opened)  # the stall outlasts the connection
        phone.stalled = False
        until(frames, bool)
        assert source.problem is None


@pytest.mark.parametrize("scheme", ["http", "rtsp"])
def test_a_stream_that_never_opens_is_named_without_its_password(monkeypatch, scheme):
    monkeypatch.setattr(live, "OPEN_WITHIN", 0.7)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unused.getsockname()[1]}"
        with closing(open_source(f"{scheme}://gran:secret@{host}/video")) as source, pytest.raises(InputError) as error:
            source.wait()
    assert str(error.value) == f"no picture comes from {scheme}://{host}; check the address"


@pytest.mark.parametrize(
    "address", ["rtsp://a:p@ss/w@phone:554/x", "rtsp://phone:554/user=a&password=p", "rtsp://phone:554?pwd=p"]
)
def test_no_form_of_password_is_shown(address):
    assert without_secrets(address) == "rtsp://phone:554"


class Webcam:
    """Says yes to everything, and gives 4 frames a second at 1080p."""

    plugged = True
    clock = 0.0  # by which its rate is measured; waiting for a frame only moves it on

    def __init__(self, *_):
        self.width = 640

    def isOpened(self):
        return Webcam.plugged

    def set(self, what, value):
        self.width = int(value) if what == cv2.CAP_PROP_FRAME_WIDTH else self.width
        return True

    def grab(self):
        Webcam.clock += 0.25 if self.width == 1920 else 0.01
        return Webcam.plugged

    def read(self):
        return self.grab(), self.retrieve()[1]

    def retrieve(self):
        return True, np.zeros((self.width * 9 // 16, self.width, 3), np.uint8)

    def release(self):
        pass


def test_a_camera_is_found_by_name_checked_and_picked_up_when_plugged_in_again(monkeypatch, impatient):
    monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: Webcam.clock))
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)
    monkeypatch.setattr(cameras, "list_cameras", lambda: [CameraName(2, "Kitchen Webcam")])
    with closing(open_source("kitchen")) as source:
        frames = source.frames()
        assert (source.name, until(frames, bool).picture.shape[:2]) == ("Kitchen Webcam", (720, 1280))
        monkeypatch.setattr(Webcam, "plugged", False)
        until(frames, lambda _: source.problem)
        monkeypatch.setattr(Webcam, "plugged", True)
        until(frames, bool)
        assert source.problem is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.mp4", b""),
        ("a.mp4", b"\0\0\0\x18ftypmp42" + bytes(99)),
        ("a.txt", b"some words\n" * 999),
        ("a.m3u8", b"#EXTM3U\n"),
    ],
)
def test_a_file_that_is_no_video_is_refused(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="not a video"):
        VideoFile(tmp_path / name)


def test_the_playing_area_is_in_pixels_or_in_shares():
    picture = np.arange(400 * 200 * 3, dtype=np.uint32).reshape(200, 400, 3)
    for area in ("100,50,300,200", "0.25, 0.25, 0.75, 1"):
        assert np.array_equal(Framing.parse(area).cut(picture), picture[50:, 100:300])
    with pytest.raises(InputError, match="almost none of the 400x200"):
        Framing.parse("500,0,900,100").cut(picture)


def noise(number):
    return np.random.default_rng(number).integers(0, 255, (121, 161, 3), np.uint8)


def test_a_recording_keeps_time_and_is_capped(tmp_path):
    with closing(Recorder(tmp_path / "game.mp4", largest=400_000)) as recorder:
        for number in range(305):
            recorder.add(Frame(noise(number), 50 + number / 10))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.earlier.mp4", "game.mp4"]
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 2_000_000
    times = [frame.time for frame in islice(VideoFile(tmp_path / "game.earlier.mp4").frames(), 16)]
    assert times[-1] == pytest.approx(1, abs=0.01)
    with pytest.raises(InputError, match="already there"):
        Recorder(tmp_path / "game.mp4")


@pytest.mark.parametrize("name", ["game.mkv", "game.avi", "game.mp4"])
def test_a_recording_plays_after_a_crash(tmp_path, name):
    script = """import os, sys, pathlib, numpy
from vision.sources.recorder import *
recorder = Recorder(pathlib.Path(sys.argv[1]))
for n in range(300): recorder.add(Frame(numpy.random.default_rng(n).integers(0, 255, (120, 160, 3), "uint8"), n / 15))
os._exit(9)"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / name], cwd=ROOT, check=False).returncode == 9
    assert sum(1 for _ in VideoFile(tmp_path / name).frames()) > 200


def test_a_file_is_decoded_ahead_in_order_and_no_longer_once_it_is_closed():
    video = VideoFile(ROOT / "companion" / "demo.mp4")
    frames = video.frames()
    assert [round(frame.time * 15) for frame in islice(frames, 10)] == list(range(10))
    video.close()
    assert list(frames) == []
