"""Deletes from this environment what Trickwatch never loads: parts of Qt, OpenVINO and NumPy, and matplotlib.

.venv/bin/python packaging/trim.py

`pip install --force-reinstall PySide6-Essentials openvino numpy endplay` brings it all back.
"""

import re
import subprocess
import sys
from collections.abc import Collection, Mapping
from importlib.metadata import distributions
from pathlib import Path

TRIMMED = ("pyside6-essentials", "openvino", "numpy", "pip")
_QT_PARTS = "Qml|Quick|Labs|Designer|Lottie|UiTools|Help|Sql|Network|WaylandCompositor|WaylandEglCompositor|EglFS"
UNUSED = re.compile(
    rf"""
    PySide6/(Qt/lib/)?(lib)?Qt6?({_QT_PARTS})
    | PySide6/Qt(OpenGL|DBus)\w*\.(abi3|pyd|pyi)  # only the bindings: Qt's plug-ins use the libraries
    | PySide6/(Qt/)?(qml|translations|metatypes|libexec|include|typesystems|glue|doc)/
    | PySide6/(Qt/)?plugins/(designer|qml\w*|sqldrivers|vectorimageformats|egldevice\w*|tls|networkinformation)/
    | PySide6/(Qt/)?plugins/(wayland-graphics-integration-server/|\w+/(lib)?q(eglfs|vnc|tuio|tvirtualkey|tiff|webp|pdf))
    | PySide6/(lib)?(assistant|designer|linguist|lrelease|lupdate|qml|svgtoqml|pyside6qml|opengl32sw)
    | openvino/(include|cmake|tools/benchmark)/
    | openvino/libs/(cache\.json|\w*_(gpu|npu)_|\w*_(gguf|jax|paddle|pytorch|tensorflow|tensorflow_lite)_frontend)
    | openvino/frontend/(gguf|jax|paddle|pytorch|tensorflow)/
    | numpy/(\w+/)?tests/(?!_natype)  # which numpy.testing loads in some versions
    | pip/.*\.pyc$  # nothing else is installed with its byte-code
    """,
    re.VERBOSE | re.IGNORECASE,
)


def unused(path: str) -> bool:
    """Whether Trickwatch never loads this file. `path` is relative to site-packages."""
    return bool(UNUSED.match(path.replace("\\", "/")))


def _plain_name(requirement: str) -> str:
    """The name with which a requirement begins, spelt in one way."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def _with_all_they_need(names: Collection[str], needs: Mapping[str, set[str]]) -> set[str]:
    found: set[str] = set()
    waiting = set(names)
    while waiting:
        name = waiting.pop()
        if name in needs and name not in found:
            found.add(name)
            waiting |= needs[name]
    return found


def only_for_endplays_charts(needs: Mapping[str, set[str]]) -> set[str]:
    """matplotlib, and what only it needs. `needs` gives each installed package's requirements.

    Trickwatch loads only endplay's solver. The tests import all of endplay, so where pytest is, nothing is spare.
    """
    if "endplay" not in needs or "pytest" in needs:
        return set()
    for_charts = _with_all_they_need({"matplotlib"}, needs)
    without_charts = {**needs, "endplay": needs["endplay"] - {"matplotlib"}}
    return for_charts - _with_all_they_need(needs.keys() - for_charts, without_charts)


def main() -> None:
    if sys.prefix == sys.base_prefix:
        sys.exit("trim.py is only for an environment of Trickwatch's own: other programs may need these files")
    installed = {_plain_name(package.name): package for package in distributions()}
    needs = {
        name: {_plain_name(each) for each in package.requires or () if "extra ==" not in each}
        for name, package in installed.items()
    }
    spare = only_for_endplays_charts(needs)
    if spare and "pip" in installed:
        subprocess.run([sys.executable, "-m", "pip", "uninstall", "--quiet", "--yes", *sorted(spare)], check=False)
    for name in installed.keys() & TRIMMED:
        for file in installed[name].files or ():
            if unused(str(file)):
                Path(file.locate()).unlink(missing_ok=True)


if __name__ == "__main__":
    main()
