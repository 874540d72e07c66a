"""The licence of everything that a bundle ships, as one text."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|third.party", re.IGNORECASE)
PREFACE = """Trickwatch is free software under the GNU Affero General Public License, version 3. It comes with the
packages below. The source of each is at https://pypi.org/project/NAME, and Qt's at https://download.qt.io.
Qt, FFmpeg, libheif and libde265 are under the LGPL: they are separate library files, which you may replace.
pillow-heif holds the x265 encoder, under the GPL (version 2 or later), which Trickwatch never calls."""


def _needed(name: str, found: dict[str, Distribution]) -> dict[str, Distribution]:
    package = distribution(name)
    if found.setdefault(package.name, package) is package:
        for each in map(Requirement, package.requires or ()):
            if not each.marker or each.marker.evaluate({"extra": ""}):
                _needed(each.name, found)
    return found


def _of_package(package: Distribution) -> tuple[str, str]:
    said = package.metadata
    classified = [each.rpartition(":: ")[2] for each in said.get_all("Classifier", []) if each.startswith("License")]
    name = said.get("License-Expression") or ", ".join(classified) or said.get("License", "see below").split("\n")[0]
    files = [Path(file.locate()) for file in package.files or () if _LICENCE_FILE.search(str(file))]
    texts = [file.read_text("utf-8", "replace") for file in files if file.is_file() and file.suffix != ".pyc"]
    return f"{package.name} {package.version}: {name}", "\n\n".join(dict.fromkeys(texts))


def _of_system(libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """On Linux a bundle takes some of the building system's libraries along."""
    if shutil.which("dpkg-query"):
        patterns = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False).stdout
        for name in sorted({line.split(":")[0] for line in owners.splitlines() if ": /" in line}):
            if (file := Path("/usr/share/doc", name, "copyright")).is_file():
                yield f"{name}: a library of the system it was built on; see below", file.read_text("utf-8", "replace")


def licences(libraries: Iterable[str]) -> str:
    """`libraries` are the paths from which the bundle's binaries were taken."""
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    python = "".join(file.read_text("utf-8") for file in places if file.is_file())
    packages = _needed("trickwatch", {"pyinstaller": distribution("pyinstaller")})
    parts = [
        (f"Python {platform.python_version()}: PSF-2.0", python),
        *(_of_package(packages[name]) for name in sorted(packages, key=str.casefold)),
        *_of_system(libraries),
    ]
    listing = "\n".join(title for title, _ in parts)
    return "\n\n".join([PREFACE, listing, *(f"{'=' * 79}\n{title}\n\n{text}" for title, text in parts if text)]) + "\n"
