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

import once  # noqa: E402  (it loads NumPy, which reads those settings)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
SHARED_WORK = "TRICKWATCH_TESTS_SHARED_WORK"  # the variable that names its folder
OBJECTS_BETWEEN_COLLECTIONS = 20_000  # of garbage; Python's own figure is 700


def pytest_configure(config):
    """Make the folders that a run's processes share until it ends: for costly work, and if need be for byte-code."""
    if not hasattr(config, "workerinput"):
        work = TemporaryDirectory(prefix="shared-work-", ignore_cleanup_errors=True)
        config.add_cleanup(work.cleanup)
        os.environ[SHARED_WORK] = work.name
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


@pytest.fixture(scope="session", autouse=True)
def _work_is_shared():
    once.folder = Path(os.environ[SHARED_WORK])
    if runtime := sys.modules.get("vision.reader.runtime"):
        runtime.Network.__init__ = once.noting_its_weights(runtime.Network.__init__)


@pytest.fixture
def pictures_read_once(monkeypatch):
    """For tests whose pictures others read too. All but the networks' own arithmetic is still done afresh."""
    from vision.reader.runtime import Network

    monkeypatch.setattr(Network, "__call__", once.run_once(Network.__call__))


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
def demo_run(run_folder, home, capfd, pictures_read_once):
    """What `trickwatch demo --json` did. It is run once, for whichever test asks first."""
    from trickwatch.cli import main

    kept = run_folder / "demo.json"
    with FileLock(run_folder / "demo.lock"):
        if not kept.exists():
            status = main(["demo", "--json"])
            out, err = capfd.readouterr()
            kept.write_text(json.dumps({"status": status, "out": out, "err": err, "made_home": home.exists()}))
    return json.loads(kept.read_text())
