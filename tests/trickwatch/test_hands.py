"""The hands of a deal of Bridge, and what can be made with them, on the command line."""

import json
from random import Random

import cv2
import pytest
from laid_out import HANDS

from datasets.games import props
from datasets.games.laid_hands import four_hands
from datasets.games.stills import Photographer
from scorekeeper.analysis import solver
from trickwatch.cli import main

# Each player holds one whole suit.
SUIT_EACH = '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n'


def test_a_rendered_photograph_gives_the_hands(tmp_path, capsys):
    rng = Random(1)
    cv2.imwrite(
        str(tmp_path / "deal.jpg"), Photographer(None, props.cloth(rng, None), rng).shoot(four_hands(HANDS, 50, rng))
    )
    main(["review", str(tmp_path / "deal.jpg"), "--game", "bridge", "--layout", "hands", "--json"])
    (deal,) = json.loads(capsys.readouterr().out)["deals"]
    assert list(deal["hands"]) == ["North", "East", "South", "West"]
    assert deal["sure"] and "makeable" in deal
    assert [set(hand) for hand in deal["hands"].values()] == [set(map(str, hand)) for hand in HANDS]


@pytest.mark.skipif(not solver.is_installed(), reason=solver.NOT_INSTALLED)
def test_analyse_gives_what_each_can_make(tmp_path, capsys):
    (tmp_path / "deal.pbn").write_text(SUIT_EACH)
    main(["analyse", str(tmp_path / "deal.pbn"), "--json"])
    (deal,) = json.loads(capsys.readouterr().out)["deals"]
    assert deal["makeable"]["North"] == {"NT": 0, "S": 13, "H": 0, "D": 13, "C": 0}
    main(["analyse", str(tmp_path / "deal.pbn")])
    assert "North and South   0  13   0  13   0" in capsys.readouterr().out
