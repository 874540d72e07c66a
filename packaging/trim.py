"""Deletes from this environment the parts of Qt and OpenVINO that Trickwatch never loads. No wheel comes without them.

.venv/bin/python packaging/trim.py

`pip install --force-reinstall PySide6-Essentials openvino` brings them back.
"""

import re
import sys
from importlib.metadata import distribution
from pathlib import Path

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
    """,
    re.VERBOSE | re.IGNORECASE,
)


def unused(path: str) -> bool:
    """Whether Trickwatch never loads this file. `path` is relative to site-packages."""
    return bool(UNUSED.match(path.replace("\\", "/")))


def main() -> None:
    if sys.prefix == sys.base_prefix:
        sys.exit("trim.py is only for an environment of Trickwatch's own: other programs may need these files")
    for name in ("PySide6-Essentials", "openvino"):
        for file in distribution(name).files or ():
            if unused(str(file)):
                Path(file.locate()).unlink(missing_ok=True)


if __name__ == "__main__":
    main()
