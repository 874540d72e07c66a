"""Imports ultralytics with its analytics and its self-installing switched off."""

import os
import tempfile
from pathlib import Path

from PIL import Image

_SETTINGS = Path(tempfile.gettempdir()) / "trickwatch-ultralytics"
_SETTINGS.mkdir(exist_ok=True)
os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(_SETTINGS))
_OPEN = Image.open

from ultralytics import YOLO  # noqa: E402
from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.models.yolo.detect import DetectionPredictor  # noqa: E402
from ultralytics.nn.tasks import ClassificationModel, DetectionModel, PoseModel  # noqa: E402

Image.open = _OPEN  # ultralytics' replacement answers a damaged picture with an import error

__all__ = ["YOLO", "ClassificationModel", "DetectionModel", "DetectionPredictor", "PoseModel", "get_cfg"]
