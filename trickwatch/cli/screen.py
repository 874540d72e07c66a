"""What Qt needs of the system, and how to get it. Without it Qt aborts, with a message that blames its plug-in."""

import ctypes
import os
import shutil
import sys

from scorekeeper import TrickwatchError

_X11_LIBRARIES = ("xcb-cursor.so.0", "xkbcommon-x11.so.0", "xcb-icccm.so.4", "xcb-keysyms.so.1", "xcb-shape.so.0")
_INSTALLERS = {
    "apt": "apt install libegl1 libgl1 libdbus-1-3 libfontconfig1 libxcb-cursor0 libxkbcommon-x11-0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0",
    "dnf": "dnf install libglvnd-egl libglvnd-glx dbus-libs fontconfig xcb-util-cursor libxkbcommon-x11 xcb-util-wm "
    "xcb-util-keysyms",
    "pacman": "pacman -S libglvnd dbus fontconfig xcb-util-cursor libxkbcommon-x11 xcb-util-wm xcb-util-keysyms",
    "zypper": "zypper install libglvnd libdbus-1-3 libfontconfig1 libxcb-cursor0 libxkbcommon-x11-0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0",
}


def advice() -> str:
    """What to do on this system when Qt does not load."""
    if sys.platform == "win32":
        return "it needs Windows 10 or later, and Microsoft's Visual C++ Redistributable"
    if sys.platform == "darwin":
        return "it needs macOS 13 or later; if you have that, install Trickwatch again"
    for installer, command in _INSTALLERS.items():
        if shutil.which(installer):
            return f"run sudo {command}"
    return "install your system's packages for EGL, OpenGL, D-Bus, fontconfig, xkbcommon-x11 and the xcb utilities"


def _wants_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM", "xcb")
    return sys.platform == "linux" and chosen == "xcb" and not os.environ.get("WAYLAND_DISPLAY")


def no_screen() -> bool:
    return _wants_x11() and not os.environ.get("DISPLAY")


def check_screen() -> None:
    """Raise, with what to do, where Qt would abort for want of a screen or a library."""
    if no_screen():
        raise TrickwatchError("there is no screen to open a window on; add --json for a report without one")
    if not _wants_x11():
        return
    for library in _X11_LIBRARIES:
        try:
            ctypes.CDLL(f"lib{library}")
        except OSError:
            raise TrickwatchError(f"the window needs lib{library}; {advice()}") from None
