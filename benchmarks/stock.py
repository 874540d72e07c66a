"""The baseline: the usual card detector, a 52-class YOLO11n under ultralytics' own `predict`."""

import os
from collections.abc import Callable

import cv2
import torch

from vision.index import Array


def stock_detector(size: int) -> Callable[[Array], object]:
    """A function that detects cards at an input size. The weights are untrained, which takes the same time."""
    from models.offline import YOLO, DetectionModel, DetectionPredictor

    class Predictor(DetectionPredictor):
        """Skips the warm-up. On a CPU that only imports torchvision, which must be built for this very torch."""

        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **options)
            self.done_warmup = True

    detector = YOLO("yolo11n.yaml")
    detector.model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)

    def predict(picture: Array) -> object:
        # Ultralytics holds both libraries to fewer threads, and both sides are to have every core.
        torch.set_num_threads(os.cpu_count() or 1)
        return detector.predict(picture, imgsz=size, device="cpu", predictor=Predictor, verbose=False)

    cv2.setNumThreads(-1)
    return predict
