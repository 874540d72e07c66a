import gc
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Each core has a process of tests, so a library's own threads would only take turns with them.
for threads in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "OPENCV_FFMPEG_THREADS"):
    os.environ.setdefault(threads, "1")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # of garbage; Python's own figure is 700


def pytest_configure(config):
    """Where Python is told to keep no byte-code, the processes that tests start share theirs until the run ends."""
    if sys.dont_write_bytecode:
        folder = TemporaryDirectory(prefix="byte-code-", ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["PYTHONPYCACHEPREFIX"] = folder.name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_modifyitems(items):
    """The long tests go first, so that no core stands idle at the end while another finishes one."""
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    """Spare the garbage collector from searching all the modules and tests, again and again."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@pytest.fixture(scope="session", autouse=True)
def _readers_of_one_thread():
    """The product's own readers, too, keep to one thread here. In a process that a test starts, they use all."""
    if runtime := sys.modules.get("vision.reader.runtime"):
        runtime.MOST_THREADS = 1


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TRICKWATCH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the photographs, videos and logs in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def reader():
    from vision.reader import Reader

    return Reader(threads=1)


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that is new in each run, and the same for all its processes."""
    folder = tmp_path_factory.getbasetemp()
    return folder if worker_id == "master" else folder.parent


@pytest.fixture
def demo_run(run_folder, home, capfd):
    """What `trickwatch demo --json` did. It is run once, for whichever test asks first."""
    from trickwatch.cli import main

    kept = run_folder / "demo.json"
    with FileLock(run_folder / "demo.lock"):
        if not kept.exists():
            status = main(["demo", "--json"])
            out, err = capfd.readouterr()
            kept.write_text(json.dumps({"status": status, "out": out, "err": err, "made_home": home.exists()}))
    return json.loads(kept.read_text())
