"""The baseline: the usual card detector, a 52-class YOLO11n under ultralytics' own `predict`."""

import os
from collections.abc import Callable

import cv2
import torch

from vision.index import Array


def stock_detector(size: int) -> Callable[[Array], object]:
    """Its weights are untrained, which takes the same time."""
    from models.offline import YOLO, DetectionModel

    detector = YOLO("yolo11n.yaml")
    detector.model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)

    def predict(picture: Array) -> object:
        # Ultralytics holds both libraries to fewer threads, and both sides are to have every core.
        torch.set_num_threads(os.cpu_count() or 1)
        return detector.predict(picture, imgsz=size, device="cpu", verbose=False)

    cv2.setNumThreads(-1)
    return predict
