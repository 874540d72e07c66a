"""Opens the window, or says in one line why it cannot."""

import ctypes
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from scorekeeper import TrickwatchError

if TYPE_CHECKING:
    from gui.window import Window

_PACKAGES = (
    "on Debian or Ubuntu: sudo apt install libegl1 libgl1 libxcb-cursor0 libxkbcommon-x11-0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def _check_screen() -> None:
    """Qt would abort, with a message that blames its plug-in."""
    if (
        sys.platform != "linux"
        or os.environ.get("QT_QPA_PLATFORM", "xcb") != "xcb"
        or os.environ.get("WAYLAND_DISPLAY")
    ):
        return
    if not os.environ.get("DISPLAY"):
        raise TrickwatchError("there is no screen to open a window on; add --json for a report without one")
    for library in ("xcb-cursor.so.0", "xkbcommon-x11.so.0", "xcb-icccm.so.4", "xcb-keysyms.so.1", "xcb-shape.so.0"):
        try:
            ctypes.CDLL(f"lib{library}")
        except OSError:
            raise TrickwatchError(f"the window needs lib{library}; {_PACKAGES}") from None


def show(then: "Callable[[Window], object] | None" = None) -> int:
    _check_screen()
    try:
        from gui.app import run
    except ImportError as error:
        raise TrickwatchError(f"the window cannot start ({error}); {_PACKAGES}") from None
    return run(then)


def window(options: Namespace) -> int:
    return show()
