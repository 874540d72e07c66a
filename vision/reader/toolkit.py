"""Imports OpenVINO in such a way that it reports nothing over the network."""

import sys

# Importing OpenVINO imports its model converter, which reports the import over the network. The
# converter is optional, and None in its place makes that import fail, as OpenVINO allows for.
sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]

import openvino  # noqa: E402
import openvino.opset13  # noqa: E402

__all__ = ["openvino"]
