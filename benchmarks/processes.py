"""Times whole commands, and reads a process's memory."""

import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

# A child's own resource usage starts from its parent's peak, so it reports its high-water mark itself.
_REPORTING = """import atexit, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
"""
TRICKWATCH = "from trickwatch.cli import main; sys.exit(main())"


@dataclass(frozen=True)
class Run:
    seconds: float  # from the start of the process to its end
    megabytes: float  # the most that was resident
    output: str


def _megabytes(status: str, field: str) -> float:
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def resident() -> float:
    """This process's megabytes, now."""
    return _megabytes(Path("/proc/self/status").read_text(), "VmRSS")


def run(code: str, *arguments: object, times: int = 3, within: Path | None = None) -> Run:
    """Some Python in a new process: the median time, and the worst memory. It imports first from `within`."""
    command, runs = [sys.executable, "-c", _REPORTING + code, *map(str, arguments)], []
    for _ in range(times):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=within)
        runs.append(Run(time.perf_counter() - start, _megabytes(done.stderr, "VmHWM"), done.stdout))
    return Run(median(each.seconds for each in runs), max(each.megabytes for each in runs), runs[0].output)
