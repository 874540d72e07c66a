"""Runs the exported networks with OpenVINO."""

import os
import platform
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from scorekeeper.errors import TrickwatchError
from vision.index import Array
from vision.reader.eight_bits import noted_ranges, quantised
from vision.reader.toolkit import openvino

MOST_THREADS = 4  # more gain little on networks this small, and the laptop should stay cool
X86 = platform.machine().lower() in ("x86_64", "amd64")
# On x86 every new size of picture is cached, which would grow through an evening. On Arm OpenVINO keeps no such
# cache unless asked to, and with one it finds nothing, with no error.
BOUNDED_CACHE = {"CPU_RUNTIME_CACHE_CAPACITY": 600}


class Network:
    """One network, which is called with a batch of 8-bit BGR pictures. Not for use by two threads at once."""

    def __init__(self, name: str, folder: Path | None = None, threads: int | None = None, exact: bool = False) -> None:
        """`exact` keeps to 32-bit floats, where 16-bit ones or 8-bit integers would be used."""
        file = (folder or files("models")).joinpath(f"{name}.onnx")
        settings = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": threads or min(os.cpu_count() or 1, MOST_THREADS),
            "ENABLE_CPU_PINNING": False,
        }
        if X86:
            settings |= BOUNDED_CACHE
        if exact:
            settings["INFERENCE_PRECISION_HINT"] = "f32"
        core = openvino.Core()
        try:
            model = core.read_model(file.read_bytes())
        except (OSError, RuntimeError):
            raise TrickwatchError(f"the weights {file} are missing or damaged; reinstall") from None
        self._model, self._settings = model, settings
        ranges = noted_ranges(model) if X86 and not exact else None
        compiled = core.compile_model(quantised(model, ranges) if ranges else model, "CPU", settings)
        floats = str(compiled.get_property("INFERENCE_PRECISION_HINT").get_type_name())
        self.precision = "int8" if ranges else floats
        self._request = compiled.create_infer_request()

    def __call__(self, pictures: Array) -> Array:
        return self._request.infer([np.ascontiguousarray(pictures)], share_inputs=True)[0]

    @cached_property
    def _inner_request(self) -> Any:
        """The network again, with the input of its last dense layer but one as a second output."""
        model = self._model.clone()
        dense_layers = [each for each in model.get_ordered_ops() if each.get_type_name() == "MatMul"]
        model.add_outputs(dense_layers[-2].input_value(0))
        return openvino.Core().compile_model(model, "CPU", self._settings).create_infer_request()

    def inner(self, pictures: Array) -> tuple[Array, Array]:
        """The classifier's output, and what its convolutions give to its dense layers."""
        outputs = self._inner_request.infer([np.ascontiguousarray(pictures)], share_inputs=True)
        return outputs[0], outputs[1]
