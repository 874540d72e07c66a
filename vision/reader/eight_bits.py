"""Makes a network's convolutions run in 8-bit integers, which is quicker on x86 processors.

The weights are stored as floats. `python -m models.calibrate` notes in their file how large the input of each
convolution gets, and a file with no such note runs in floats.
"""

import json
from typing import Any

import numpy as np

from vision.reader.toolkit import openvino

NOTE = "input_ranges"  # the key in the ONNX file's metadata
INPUT_LEVELS, WEIGHT_LEVELS = 256, 255
# Weights fill only half their range. Else the sums overflow on processors that have no VNNI instructions.
HEADROOM = 2


def inner_convolutions(model: Any) -> list[Any]:
    """Those that are quantised. The first sees the picture, and one with no ReLU after it gives the answer."""
    convolutions = [node for node in model.get_ordered_ops() if node.get_type_name() == "Convolution"]
    return [node for node in convolutions[1:] if _leads_to_relu(node)]


def _leads_to_relu(node: Any) -> bool:
    after = [target.get_node() for target in node.output(0).get_target_inputs()]
    biased = [each for each in after if each.get_type_name() == "Add"]
    return any(each.get_type_name() == "Relu" for each in after) or any(map(_leads_to_relu, biased))


def noted_ranges(model: Any) -> list[float] | None:
    """The largest input of each inner convolution, if the file says."""
    if not model.has_rt_info(["framework", NOTE]):
        return None
    return list(json.loads(model.get_rt_info(["framework", NOTE]).astype(str)))


def _round_input(port: Any, low: Any, high: Any, levels: int) -> None:
    ends = [openvino.opset13.constant(np.asarray(end, np.float32)) for end in (low, high)]
    rounded = openvino.opset13.fake_quantize(port.get_source_output(), *ends, *ends, levels)
    port.replace_source_output(rounded.output(0))


def _stored(weights: Any) -> Any:
    """The values of a convolution's weights, which may be stored in 16 bits and converted."""
    node = weights.get_source_output().get_node()
    if node.get_type_name() == "Convert":
        node = node.input_value(0).get_node()
    return node.get_data()


def quantised(model: Any, ranges: list[float]) -> Any:
    """A copy of the model, marked so that OpenVINO runs it in integers. Every such input comes from a ReLU."""
    model = model.clone()
    for convolution, most in zip(inner_convolutions(model), ranges, strict=True):
        given, weights = convolution.inputs()
        limit = HEADROOM * abs(_stored(weights)).max((1, 2, 3), keepdims=True).clip(1e-4)
        _round_input(given, 0, most, INPUT_LEVELS)
        _round_input(weights, -limit, limit, WEIGHT_LEVELS)
    return model
