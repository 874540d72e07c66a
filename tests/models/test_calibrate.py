import shutil

import numpy as np
import pytest
from scenes import names, trick_picture
from tables import ROOT

from datasets.drawing.art import Art
from vision.reader import Reader
from vision.reader.runtime import X86, Network

pytest.importorskip("onnx", reason="needs the train extra")


@pytest.fixture(scope="module")
def calibrated(tmp_path_factory):
    from models.calibrate import calibrate, samples

    folder = tmp_path_factory.mktemp("weights")
    for name, pictures in samples(Art(), "standard", count=20).items():
        shutil.copy(ROOT / "models" / f"{name}.onnx", folder)
        calibrate(folder / f"{name}.onnx", pictures)
    return folder


def test_calibrated_networks_read_a_trick_in_integers_on_x86(calibrated):
    reader = Reader(calibrated, threads=1)
    assert (reader.precision == "int8") == X86
    assert names(reader.read(trick_picture())) == ["10H", "2C", "AD", "QS"]


def test_calibrating_leaves_the_weights_as_they_were(calibrated):
    crops = np.random.default_rng(0).integers(0, 255, (4, 48, 40, 3), np.uint8)
    before, after = (Network("classifier", folder, threads=1, exact=True) for folder in (None, calibrated))
    assert after.precision == "f32"
    assert np.array_equal(before(crops), after(crops))
