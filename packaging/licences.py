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
_SOURCE_LABELS = ("source", "source code", "repository", "code", "github", "homepage")
PREFACE = """Trickwatch is free software under the GNU Affero General Public License, version 3. It comes with the
packages below, each with the address of its source. Qt's own is at https://download.qt.io.
Qt, libheif and libde265 are under the LGPL: they are separate library files, which you may replace.
pillow-heif holds the x265 encoder, under the GPL (version 2 or later), which Trickwatch never calls.
OpenCV holds FFmpeg, also as separate library files, whose source is at https://ffmpeg.org. On Linux and Windows that
is under the LGPL. On macOS it is built with the x264 and x265 encoders, and is under the GPL (version 3 or later),
whose text is at https://www.gnu.org/licenses/gpl-3.0.html.
endplay holds DDS, the solver, copyright 2006-2014 Bo Haglund and 2014 Bo Haglund and Soren Hein, whose source is at
https://github.com/dds-bridge/dds. It is under the Apache License, version 2.0, whose text is under openvino below."""


def _add_with_requirements(name: str, found: dict[str, Distribution]) -> None:
    """Add a package to `found`, and all that it needs on this system."""
    package = distribution(name)
    if package.name in found:
        return
    found[package.name] = package
    for requirement in map(Requirement, package.requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            _add_with_requirements(requirement.name, found)


def _licence_name(package: Distribution) -> str:
    """From whichever of the three fields for it the package uses."""
    metadata = package.metadata
    if expression := metadata.get("License-Expression"):
        return expression
    classifiers = [each for each in metadata.get_all("Classifier", []) if each.startswith("License")]
    if classifiers:
        return ", ".join(each.rpartition(":: ")[2] for each in classifiers)
    return metadata.get("License", "see below").split("\n")[0]


def _source_address(package: Distribution) -> str:
    """Where the package says that its source is; or else its home page, or whatever address it gives first."""
    labelled = (entry.partition(",") for entry in package.metadata.get_all("Project-URL", []))
    addresses = {label.strip().casefold(): address.strip() for label, _, address in labelled}
    if home_page := package.metadata.get("Home-page"):
        addresses.setdefault("homepage", home_page)
    preferred = [addresses[label] for label in _SOURCE_LABELS if label in addresses]
    return next(iter([*preferred, *addresses.values()]), "")


def _of_package(package: Distribution) -> tuple[str, str]:
    """A title, and the package's licence texts."""
    files = [Path(file.locate()) for file in package.files or () if _LICENCE_FILE.search(str(file))]
    texts = [file.read_text("utf-8", "replace") for file in files if file.is_file() and file.suffix != ".pyc"]
    distinct = dict.fromkeys(texts)
    title = f"{package.name} {package.version}: {_licence_name(package)}"
    if address := _source_address(package):
        title += f"; {address}"
    return title, "\n\n".join(distinct)


def _of_system(libraries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """A title and a text for each of the building system's libraries, which a bundle for Linux takes along."""
    if shutil.which("dpkg-query"):
        patterns = [f"*/{Path(each).name}" for each in libraries if each.startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True, check=False).stdout
        for name in sorted({line.split(":")[0] for line in owners.splitlines() if ": /" in line}):
            if (file := Path("/usr/share/doc", name, "copyright")).is_file():
                yield f"{name}: a library of the system it was built on; see below", file.read_text("utf-8", "replace")


def licences(libraries: Iterable[str]) -> str:
    """The whole text. `libraries` are the paths from which the bundle's binaries were taken."""
    places = (Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))
    python = "".join(file.read_text("utf-8") for file in places if file.is_file())
    # PyInstaller's start-up code and endplay's solver are shipped, but not what those packages need.
    packages = {name: distribution(name) for name in ("pyinstaller", "endplay")}
    _add_with_requirements("trickwatch", packages)
    parts = [
        (f"Python {platform.python_version()}: PSF-2.0", python),
        *(_of_package(packages[name]) for name in sorted(packages, key=str.casefold)),
        *_of_system(libraries),
    ]
    listing = "\n".join(title for title, _ in parts)
    sections = [f"{'=' * 79}\n{title}\n\n{text}" for title, text in parts if text]
    return "\n\n".join([PREFACE, listing, *sections]) + "\n"
