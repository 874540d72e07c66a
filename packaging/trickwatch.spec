"""PyInstaller's recipe for the app that needs no Python. It bundles the Trickwatch that is installed.

pip install ".[bundle]" && pyinstaller --noconfirm packaging/trickwatch.spec
"""

import os
import pkgutil
import shutil
import sys
import sysconfig
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, copy_metadata
from PySide6.QtGui import QGuiApplication

import trickwatch.cli
from gui.widgets.cardface import icon

sys.path.append(SPECPATH)
from licences import licences
from trim import unused

ICON, LICENCES = Path(workpath, "trickwatch.png"), Path(workpath, "LICENCES.txt")
application = QGuiApplication(["trickwatch", "-platform", "offscreen"])
icon().pixmap(256).save(str(ICON))  # PyInstaller makes Windows' and macOS's kinds of icon from it

# Of endplay only the bindings to the solver are used, and they are loaded as files. The rest would bring matplotlib.
if find_spec("endplay") is None:
    sys.exit("the app carries the solver, so build it with a Python for which endplay has a wheel")
SOLVER = Path(find_spec("endplay").origin).with_name("_dds")

# A package that mypyc compiled, as openskill is, loads a library from beside itself where PyInstaller cannot see it.
MYPYC = [file.name.partition(".")[0] for file in Path(sysconfig.get_path("platlib")).glob("*__mypyc.*")]

found = Analysis(
    [os.path.join(SPECPATH, "launcher.py")],
    datas=[
        *(file for package in ("companion", "gui", "models", "phones", "vision") for file in collect_data_files(package)),
        *copy_metadata("trickwatch"),
        (str(SOLVER / "__init__.py"), "endplay/_dds"),
    ],
    # OpenVINO loads its plug-ins by name, and the command line its commands.
    binaries=[
        *collect_dynamic_libs("openvino", search_patterns=["*.dll", "*.dylib", "lib*.so", "lib*.so.*"]),
        (str(SOLVER / "libdds.so"), "endplay/_dds"),  # it has that name on every system
    ],
    hiddenimports=[
        "models",
        *MYPYC,
        "ctypes.util",  # for the solver's bindings
        *(each.name for each in pkgutil.iter_modules(trickwatch.cli.__path__, "trickwatch.cli.")),
    ],
    excludes=[
        *("openvino.tools", "openvino.torch", "openvino_telemetry", "setuptools", "tkinter", "torch", "scipy"),
        "matplotlib",  # which tqdm names, and endplay installs
    ],
)


def wanted(entries):
    """An entry of the kind SYMLINK names its target in place of a source."""
    return [entry for entry in entries if not unused(entry[0]) and not (entry[2] == "SYMLINK" and unused(entry[1]))]


def without_strays(entries):
    """Less the system's libraries that only GTK's theme or a trimmed part wanted, and those that must be the user's."""
    system = [entry for entry in entries if entry[1].startswith(("/lib", "/usr/lib")) and entry[0].startswith("lib")]
    ours = [entry for entry in entries if entry not in system and "qgtk3" not in entry[0]]
    needed = {name for _, source, kind in ours if kind != "SYMLINK" for name, _ in get_imports(source)}
    theirs = ("libstdc++", "libgcc_s", "libgbm", "libfontconfig")  # the user's drivers and settings go with these
    return ours + [e for e in system if e[0].startswith("libpython") or (e[0] in needed and not e[0].startswith(theirs))]


binaries, datas, modules = wanted(found.binaries), wanted(found.datas), PYZ(found.pure)
if sys.platform == "linux":
    binaries = without_strays(binaries)
LICENCES.write_text(licences(source for _, source, _ in binaries), "utf-8")
datas.append((LICENCES.name, str(LICENCES), "DATA"))


def program(name, console):
    picture = None if sys.platform == "linux" else str(ICON)
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture, upx=False)


if sys.platform == "win32":  # where a program has a console or has none
    programs = [program("Trickwatch", console=False), program("trickwatch-cli", console=True)]
else:
    programs = [program("trickwatch", console=sys.platform == "linux")]
folder = COLLECT(*programs, binaries, datas, name="trickwatch", upx=False)
shutil.copy(LICENCES, folder.name)

if sys.platform == "linux":
    shutil.copy(ICON, folder.name)
    shutil.copy(os.path.join(SPECPATH, "add-to-menu.sh"), folder.name)
elif sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Trickwatch.app",
        icon=str(ICON),
        bundle_identifier="org.trickwatch.Trickwatch",
        version=version("trickwatch"),
        info_plist={
            "LSMinimumSystemVersion": "13.0",
            "NSHighResolutionCapable": True,
            # Without this, macOS kills the app as it opens a camera.
            "NSCameraUsageDescription": "Trickwatch reads the cards on your table. The pictures stay on this computer.",
            "NSCameraUseContinuityCameraDeviceType": True,
            "NSLocalNetworkUsageDescription": "Trickwatch talks to the phones and cameras that you connect to it.",
        },
    )
