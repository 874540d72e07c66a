"""The product as a user gets it. The dependencies come from the environment that runs the tests."""

import json
import os
import shutil
import site
import subprocess
import sys
import time
import venv
import zipfile

import pytest
from tables import DEMO_POINTS, ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX environment's layout")
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def call(*command, **how):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True, env=CLEAN, **how).stdout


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
    ]
    assert sum(models.values()) < 10_000_000
    assert not any(name.startswith(("datasets", "tests")) for name in sizes)


def test_a_wheel_and_a_git_url_give_the_same_demo(installed, tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    from_git = install(tmp_path / "env", f"git+{ROOT.as_uri()}")
    one, other = (json.loads(call(command, "demo", "--json", cwd=tmp_path)) for command in (installed, from_git))
    assert one == other
    assert one["totals"] == DEMO_POINTS


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xwininfo")), reason="needs Xvfb and xwininfo")
def test_the_window_opens_on_a_real_x_server_and_closes_cleanly(installed, tmp_path):
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"], stdout=subprocess.PIPE) as server:
        try:
            screen = CLEAN | {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "QT_QPA_PLATFORM": "xcb",
                "TRICKWATCH_HOME": str(tmp_path),
            }
            with subprocess.Popen(
                [installed, "demo"], env=screen, cwd=tmp_path, stderr=subprocess.PIPE, text=True
            ) as app:
                shown = ""
                for _ in range(150):
                    time.sleep(0.2)
                    shown = subprocess.run(
                        ["xwininfo", "-name", "Trickwatch"], env=screen, capture_output=True, text=True, check=False
                    ).stdout
                    if "IsViewable" in shown or app.poll() is not None:
                        break
                time.sleep(2)
                app.terminate()
                errors = app.communicate(timeout=30)[1]
        finally:
            server.terminate()
    assert ("IsViewable" in shown, app.returncode, "Traceback" in errors) == (True, 0, False), errors
