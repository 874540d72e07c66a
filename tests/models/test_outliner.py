import cv2
import numpy as np
import pytest

from datasets.drawing.art import Art
from datasets.outlines.batches import Batches
from datasets.outlines.scenes import SceneMaker
from vision.reader import votes


def test_each_cell_of_a_batch_votes_for_a_card_that_it_lies_on():
    batch = Batches(SceneMaker(Art(), seed=0), seed=0).take(16)
    tiles, rows, columns = np.nonzero(batch.weights)
    places = votes.cell_centres(rows, columns)
    cast = votes.decode(batch.geometry[tiles, rows, columns], places)
    depths = [
        cv2.pointPolygonTest(votes.to_corners(vote).astype(np.float32), (place.real, place.imag), True)
        for vote, place in zip(cast, places, strict=True)
    ]
    assert len(depths) > 300
    assert np.mean(np.array(depths) > -2) > 0.99  # perspective takes a card a little outside its parallelogram


def test_a_few_steps_train_resume_and_export_the_outliner(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from models.train_outliner import export, fit

    checkpoint = tmp_path / "outliner.pt"
    fit(checkpoint, Art(), 1, torch.device("cpu"))
    before = torch.load(checkpoint)
    fit(checkpoint, Art(), 2, torch.device("cpu"))
    after = torch.load(checkpoint)
    assert (before["step"], after["step"]) == (1, 2)
    assert not torch.equal(before["model"]["head.weight"], after["model"]["head.weight"])
    export(checkpoint, tmp_path)  # which raises if the runtime disagrees with torch
    assert (tmp_path / "outliner.onnx").stat().st_size < 650_000
