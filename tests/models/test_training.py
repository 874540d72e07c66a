import sys

import numpy as np
import pytest

from datasets.drawing.art import LETTERS, Art, load_art
from datasets.tiles.maker import SIDE, TileMaker, write


def test_tiles_are_made_with_no_art_and_the_same_from_a_seed(tmp_path):
    write(tmp_path, TileMaker(Art(), 5), 12)
    rows = [line.split() for path in tmp_path.glob("labels/*.txt") for line in path.read_text().splitlines()]
    assert {len(row) for row in rows} == {11}
    assert (TileMaker(Art(), 5).make().picture == TileMaker(Art(), 5).make().picture).all()


def test_the_labels_of_tiles_made_from_the_art_are_what_the_reader_sees(shared, reader):
    from scorekeeper.cards import RANKS
    from vision.index import GLYPHS, JOKER, SUITS

    ranks = {letter: rank for letters in reversed(LETTERS.values()) for rank, letter in letters.items()}  # V is a jack
    maker, agreed = TileMaker(load_art(shared / "art"), 0), []
    for tile in (maker.make(2 * SIDE) for _ in range(40)):
        labels = {
            (ranks.get(GLYPHS[glyph], GLYPHS[glyph]), SUITS[suit])
            for glyph, suit in zip(tile.glyphs, tile.suits, strict=True)
            if glyph != JOKER
        }
        agreed += [(RANKS[seen.card.rank], seen.card.suit) in labels for seen in reader.read(tile.picture)]
    assert sum(agreed) > max(0.85 * len(agreed), 40)


def test_a_few_steps_train_resume_and_export_to_what_ultralytics_computes(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from models import export
    from models.fit import Plan, fit
    from models.networks import Classifier
    from models.train import train

    fit("finder", 2, Plan(tmp_path), 1)
    before = torch.load(tmp_path / "finder.pt")
    weights = train(Plan(tmp_path), {"finder": 6, "classifier": 6})
    after = torch.load(tmp_path / "finder.pt")
    assert (before["step"], after["step"]) == (2, 6)
    assert not torch.equal(before["model"]["model.3.conv.weight"], after["model"]["model.3.conv.weight"])
    finder, classifier = export.load(tmp_path)
    assert export.disagreement(finder, classifier, weights) < export.TOLERANCE
    assert export.disagreement(finder, Classifier().eval(), weights) > export.TOLERANCE


def test_refining_starts_from_what_the_shipped_weights_compute():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from models import export
    from models.inherit import SHIPPED, inherit
    from models.networks import Classifier, build_finder

    finder, classifier = build_finder().eval(), Classifier().eval()
    tiles = torch.from_numpy(TileMaker(Art(), 2).make().picture[None]).permute(0, 3, 1, 2).float()
    inherit("finder", finder, lambda: finder(tiles / 255))
    inherit("classifier", classifier, lambda: classifier(tiles[..., :48, :40]))
    assert export.disagreement(finder, classifier, SHIPPED) < export.TOLERANCE


def test_our_muon_steps_as_torchs_own_does():
    torch = pytest.importorskip("torch", reason="needs the train extra")
    from models import optimiser

    torch.manual_seed(0)
    ours = torch.nn.Linear(48, 32)
    before = ours.weight.detach().clone()
    theirs = torch.nn.Parameter(before.clone())
    reference = torch.optim.Muon([theirs], weight_decay=optimiser.DECAY, adjust_lr_fn="match_rms_adamw")
    stepper = optimiser.Optimiser(ours, 0.1)
    for step in range(3):
        theirs.grad = torch.randn_like(before) / 10
        stepper.step((ours.weight * theirs.grad).sum() + ours.bias.sum() * 0, step, 1000)
        reference.param_groups[0]["lr"] = 0.1 * (step + 1) / optimiser.WARM_UP
        reference.step()
    assert (ours.weight - theirs).norm() < 0.05 * (theirs - before).norm()


def test_the_benchmarks_baseline_runs_without_loading_torchvision(monkeypatch):
    pytest.importorskip("torch", reason="needs the train extra")
    from benchmarks.stock import stock_detector

    monkeypatch.setitem(sys.modules, "torchvision", None)  # so that importing it fails
    (result,) = stock_detector(64)(np.zeros((48, 64, 3), np.uint8))
    assert (result.orig_shape, len(result.names)) == ((48, 64), 52)
