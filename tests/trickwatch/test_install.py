"""The product as a user gets it. The dependencies come from the environment that runs the tests."""

import json
import os
import re
import runpy
import shutil
import site
import subprocess
import sys
import venv
import zipfile

import pytest
from PIL import ImageGrab
from tables import ROOT
from waiting import soon

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX environment's layout")
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def call(*command, **how):
    env = CLEAN | {"TRICKWATCH_HOME": os.environ.get("TRICKWATCH_HOME", "")}
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, env=env, **how).stdout


def install(folder, what):
    venv.create(folder, symlinks=True)
    call(sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install", "--no-deps", what)
    # A plain path, so that the checkout's own editable install is not switched on with it.
    (next(folder.glob("lib/*/site-packages")) / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return folder / "bin" / "trickwatch"


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel):
    return install(wheel.parent / "env", wheel)


def test_the_wheel_holds_the_weights_and_no_training(wheel):
    with zipfile.ZipFile(wheel) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    models = {name: size for name, size in sizes.items() if name.startswith("models/")}
    assert sorted(models) == [
        "models/MODEL_CARD.md",
        "models/__init__.py",
        "models/classifier.onnx",
        "models/finder.onnx",
        "models/outliner.onnx",
        "models/phase10/classifier.onnx",
        "models/phase10/finder.onnx",
    ]
    assert sum(models.values()) < 10_000_000
    assert not any(name.startswith(("datasets", "tests")) for name in sizes)


def test_the_wheel_holds_the_manual_and_the_phones_pages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        assert {"gui/docs/playing.md", "phones/pages/index.html"} <= set(archive.namelist())


def test_an_install_from_a_git_url_passes_doctor(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    command = install(tmp_path / "env", f"git+{ROOT.as_uri()}")
    report = json.loads(call(command, "doctor", "--json", cwd=tmp_path))
    checks = {check["name"]: check["ok"] for check in report["checks"] if check["name"] != "speed"}
    assert (report["ok"], checks) == (True, dict.fromkeys(["reader", "video", "storage", "window", "cameras"], True))


def test_nothing_that_is_loaded_is_trimmed():
    """Each module that the source names, and each library that the window and the reader then map."""
    trim = runpy.run_path(str(ROOT / "packaging" / "trim.py"))
    sources = "".join(file.read_text("utf-8") for file in (ROOT / "gui").rglob("*.py"))
    files = {f"PySide6/{name}.abi3.so" for name in re.findall(r"PySide6\.(Qt\w+)", sources)}
    if sys.platform == "linux":
        script = (
            "import gui.app, vision.reader as r; gui.app.prepare(); r.Reader(); print(open('/proc/self/maps').read())"
        )
        files |= set(re.findall(r"site-packages/(\S+)", call(sys.executable, "-c", script, cwd=ROOT)))
    # OpenVINO opens whichever of its front ends it finds, and does without those that it does not.
    assert [file for file in files if trim["unused"](file) and "_frontend" not in file] == []
    assert trim["unused"]("PySide6\\Qt6Quick.dll")


def test_matplotlib_is_trimmed_only_where_nothing_but_endplay_asks_for_it():
    spare = runpy.run_path(str(ROOT / "packaging" / "trim.py"))["only_for_endplays_charts"]
    needs = {"trickwatch": {"endplay", "pillow"}, "endplay": {"matplotlib", "pyparsing"}}
    needs |= {
        "matplotlib": {"fonttools", "pillow", "pyparsing"},
        "fonttools": set(),
        "pillow": set(),
        "pyparsing": set(),
    }
    assert spare(needs) == {"matplotlib", "fonttools"}
    assert spare(needs | {"ultralytics": {"matplotlib"}}) == spare(needs | {"pytest": set()}) == set()


def wait_for_a_moving_picture(app, display):
    """Until the screen has changed more often than opening a window changes it, or the program has ended."""
    pictures = set()

    def has_moved():
        pictures.add(hash(ImageGrab.grab(xdisplay=display).tobytes()))
        return len(pictures) > 10 or app.poll() is not None

    soon(has_moved, every=0.1)


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xwininfo")), reason="needs Xvfb and xwininfo")
def test_the_window_opens_on_a_real_x_server_and_closes_cleanly(installed, tmp_path):
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"], stdout=subprocess.PIPE
    ) as server:
        try:
            screen = CLEAN | {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "QT_QPA_PLATFORM": "xcb",
                "TRICKWATCH_HOME": str(tmp_path),
            }
            with subprocess.Popen(
                [installed, "demo"], env=screen, cwd=tmp_path, stderr=subprocess.PIPE, text=True
            ) as app:
                try:
                    wait_for_a_moving_picture(app, screen["DISPLAY"])
                    asked = ["xwininfo", "-name", "Hearts – Trickwatch"]
                    shown = subprocess.run(asked, env=screen, capture_output=True, text=True, check=False).stdout
                finally:
                    app.terminate()
                errors = app.communicate(timeout=30)[1]
        finally:
            server.terminate()
    assert ("IsViewable" in shown, app.returncode, "Traceback" in errors) == (True, 0, False), errors
