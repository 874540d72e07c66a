"""`trickwatch doctor`: prints whether this computer can do the job."""

import os
import subprocess
import sys
from argparse import Namespace

from companion import log
from companion.doctor import examine, passed
from scorekeeper import TrickwatchError
from trickwatch.cli import screen
from trickwatch.cli.output import print_json

QT_WITHIN = 120  # seconds; a first start may wait for a virus scanner


def _start_qt() -> None:
    try:
        from gui.help import draw_something
    except ImportError as error:
        raise TrickwatchError(str(error)) from None
    print(draw_something())


def _window() -> str:
    """Start Qt and say how that went. It runs in a process of its own, since Qt aborts when it fails."""
    headless = screen.no_screen()
    environment = dict(os.environ)
    if headless:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    else:
        screen.check_screen()
    is_bundled = getattr(sys, "frozen", False)
    program = [sys.executable] if is_bundled else [sys.executable, "-P", "-m", "trickwatch"]
    try:
        done = subprocess.run(
            [*program, "doctor", "--only-qt"],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=QT_WITHIN,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise TrickwatchError(f"the window did not start in {QT_WITHIN} s; {screen.advice()}") from None
    if done.returncode:
        complaints = done.stderr.strip().splitlines() or [f"status {done.returncode}"]
        reason = complaints[0].removeprefix("trickwatch: ").strip()
        raise TrickwatchError(f"the window cannot start ({reason}); {screen.advice()}")
    said = done.stdout.strip()
    if headless:
        said += " There is no screen here, so only commands with no window will run."
    return said


def doctor(options: Namespace) -> int:
    if options.only_qt:
        _start_qt()
        return 0
    checks = []
    if not options.json:
        print(log.about())
    for check in examine(_window):
        checks.append(check)
        if not options.json:
            print(f"{check.verdict:<7}{check.name:<9}{check.detail}", flush=True)
    if options.json:
        listed = [{"name": check.name, "ok": check.ok, "detail": check.detail} for check in checks]
        print_json({"ok": passed(checks), "checks": listed})
    return 0 if passed(checks) else 1
