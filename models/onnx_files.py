"""Writes networks as ONNX files, and reads their weights back."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from vision.index import Array

HALVED = ".16"  # ends the name of weights that are stored in 16 bits


def write(model: nn.Module, example: Array, free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the input whose length may differ from the example's."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model.eval(),
            (torch.from_numpy(example),),
            path,
            input_names=["pictures"],
            dynamic_axes={"pictures": free},
            opset_version=17,
            dynamo=False,
        )
    onnx.checker.check_model(path)


def store_in_16_bits(source: Path, target: Path) -> None:
    """Halve a file. The weights are made 32-bit again as they are loaded."""
    model = onnx.load(source)
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), name + HALVED))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.checker.check_model(model)
    onnx.save(model, target)


def layers(path: Path) -> list[list[Tensor]]:
    """The weights of each layer that has any, in order."""
    graph = onnx.load(path).graph
    stored = {
        each.name.removesuffix(HALVED): torch.tensor(numpy_helper.to_array(each)).float() for each in graph.initializer
    }
    of_nodes = ([stored[name] for name in node.input if name in stored] for node in graph.node)
    return [weights for weights in of_nodes if weights]
