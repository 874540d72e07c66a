"""Other systems' cameras, as fakes that behave as OpenCV's back ends do."""

import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from scorekeeper import InputError
from vision.reader import runtime
from vision.sources import cameras, live
from vision.sources.cameras import list_cameras, open_source


@pytest.fixture
def computer(monkeypatch):
    def computer(system, capture, *names):
        plugged = [SimpleNamespace(index=index, name=name) for index, name in enumerate(names)]
        monkeypatch.setattr(cameras, "SYSTEM", system)
        monkeypatch.setattr(cameras, "enumerate_cameras", lambda _: plugged)
        monkeypatch.setattr(cv2, "VideoCapture", capture)
        monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: DirectShow.clock))
        return plugged

    return computer


class DirectShow:
    """`grab` returns at once. `retrieve` waits, and gives up twice as the camera starts. 1080p comes slowly."""

    clock = 0.0  # by which a camera's rate is measured; waiting only moves it on

    def __init__(self, *_):
        self.width, self.starting = 640, 2

    def isOpened(self):
        return True

    grab = isOpened

    def set(self, what, value):
        self.width = int(value) if what == cv2.CAP_PROP_FRAME_WIDTH else self.width

    def retrieve(self):
        self.starting -= 1
        DirectShow.clock += 0.15 if self.width == 1920 else 0.01
        return (False, None) if self.starting >= 0 else (True, np.zeros((self.width * 9 // 16, self.width, 3), "uint8"))

    read = retrieve

    def release(self):
        pass


def first_picture(source):
    with closing(source):
        source.wait(20)
        return next(filter(None, source.frames())).picture


def test_under_directshow_a_starting_camera_is_waited_for_and_its_real_rate_measured(computer):
    computer("win32", DirectShow, "Webcam")
    assert first_picture(open_source("0", step=0.06)).shape[:2] == (720, 1280)


@pytest.mark.parametrize("infrared", ["Integrated IR Camera", "Integrated Camera: Integrated I", "HP Infrared"])
def test_the_first_colour_camera_comes_first(computer, infrared):
    computer("win32", DirectShow, infrared, "OBS Virtual Camera", "MacBook Air Camera")
    assert [(each.number, each.infrared) for each in list_cameras()] == [(2, False), (1, False), (0, True)]


def test_an_error_in_opening_does_not_end_the_trying(computer, monkeypatch):
    monkeypatch.setattr(live, "RETRY_AFTER", 0.01)
    errors = [RuntimeError("busy"), cv2.error("busy")]

    def capture(*_):
        if errors:
            raise errors.pop()
        return DirectShow()

    computer("win32", capture, "Webcam")
    assert first_picture(open_source("webcam")).size


def test_a_camera_that_is_plugged_in_late_is_waited_for_only_when_asked(computer):
    plugged = computer("win32", DirectShow)
    with pytest.raises(InputError, match="no camera is connected"):
        open_source("kitchen")
    source = open_source("kitchen", patient=True)
    plugged.append(SimpleNamespace(index=0, name="Kitchen Webcam"))
    assert first_picture(source).size


def test_macos_is_asked_for_the_camera_on_the_main_thread_and_a_refusal_says_where_to_allow_it(computer, monkeypatch):
    asked_on, this = [], threading.current_thread()
    device = SimpleNamespace(
        requestAccessForMediaType_completionHandler_=lambda *_: asked_on.append(threading.current_thread())
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide"))
    monkeypatch.setattr(threading, "main_thread", lambda: this)
    refused = SimpleNamespace(isOpened=lambda: False, grab=lambda: False, release=lambda: None)
    computer("darwin", lambda *_: refused, "FaceTime HD Camera")
    with closing(open_source("0")) as source, pytest.raises(InputError, match="System Settings, Privacy & Security"):
        source.wait(0.2)
    assert asked_on == [this]


@pytest.mark.parametrize("x86", [True, False])
def test_the_cache_that_blinds_openvino_on_arm_is_set_only_on_x86(monkeypatch, x86):
    given, compile_model = {}, runtime.openvino.Core.compile_model
    monkeypatch.setattr(runtime, "X86", x86)
    monkeypatch.setattr(
        runtime.openvino.Core,
        "compile_model",
        lambda core, model, device, settings: given.update(settings) or compile_model(core, model, device),
    )
    runtime.Network("finder")
    assert ("CPU_RUNTIME_CACHE_CAPACITY" in given) == x86
