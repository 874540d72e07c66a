import json
from functools import cache
from random import Random

import cv2
import numpy as np
import pytest
from scenes import names, picture

from datasets import learning
from datasets.drawing.art import Art
from datasets.drawing.jokers import make_joker
from datasets.evaluate import Tally, measure
from scorekeeper import InputError, StorageError, Suit
from trickwatch.cli import main
from vision.reader import Reader, health
from vision.reader.decks import DeckFolder, spread_suit


def on_a_table(face):
    return cv2.copyMakeBorder(face.picture, 60, 60, 60, 60, cv2.BORDER_CONSTANT, value=(60, 110, 50))


@cache
def taught():
    return learning.teach(Reader(threads=1), learning.odd_deck(0), Random(0))


def test_a_deck_that_reads_badly_is_noticed_and_reads_well_once_learned():
    reader, deck = Reader(threads=1), learning.odd_deck(0)
    shown = learning.laid(deck, sorted(deck)[:13], Random(1))
    assert health.UNFAMILIAR in health.check(reader, shown, reader.look(shown))
    before = learning.reading(reader, deck, Random(1), 8)
    reader.learn(taught())
    after = learning.reading(reader, deck, Random(1), 8)
    assert before.found < 0.8 * before.cards
    assert min(after.found / after.cards, after.right / after.reports) > 0.9
    ordinary = ["10H", "2C", "7D", "AD", "JC", "KS", "QS"]
    assert names(reader.read(picture(*((name, 70 * n - 210, 0) for n, name in enumerate(ordinary))))) == ordinary


def test_a_learned_deck_that_is_left_in_use_does_not_harm_real_ones(shared):
    reader = Reader(threads=1)
    reader.learn(taught())
    ((_, tally),) = measure(reader, shared / "photos" / "check" / "edje-webcam")
    assert tally.mistakes == []


def test_a_spread_with_a_card_missing_teaches_nothing(reader):
    deck = learning.odd_deck(0)
    with pytest.raises(InputError, match="of the 13 clubs can be made out"):
        spread_suit(reader, learning.laid(deck, sorted(deck)[:10], Random(1)), Suit.CLUBS)


def test_a_learned_deck_is_kept_by_name_and_can_be_forgotten(tmp_path):
    decks = DeckFolder(tmp_path / "decks")
    decks.save("../Zoë's <b>", taught())
    assert (decks.names(), len(list(tmp_path.rglob("*.npz")))) == (["../Zoë's <b>"], 1)
    loaded = decks.load("../zoë's <b>")
    assert all(a.card == b.card and np.array_equal(a.patch, b.patch) for a, b in zip(loaded, taught(), strict=True))
    next(decks.folder.iterdir()).write_bytes(b"PK cut short")
    with pytest.raises(StorageError, match="damaged"):
        decks.load("../Zoë's <b>")
    decks.forget("../Zoë's <b>")
    with pytest.raises(InputError, match="has been learned"):
        decks.load("../Zoë's <b>")


def test_read_lists_a_joker_under_a_key_of_its_own(tmp_path, capsys):
    cv2.imwrite(str(tmp_path / "joker.png"), on_a_table(make_joker(Art(), Random(9))))
    assert not main(["read", str(tmp_path / "joker.png"), "--json"])
    (entry,) = json.loads(capsys.readouterr().out)
    assert (entry["cards"], [len(joker["indices"]) for joker in entry["jokers"]]) == ([], [2])


def test_read_names_a_fan_of_boxed_phase_10_cards_by_number_and_colour(shared, capsys):
    assert not main(["read", "--deck", "phase10", "--json", str(shared / "photos" / "phase10" / "bands-fan.webp")])
    (entry,) = json.loads(capsys.readouterr().out)
    assert sorted(card["card"] for card in entry["cards"]) == ["10R", "1Y", "3G", "7B", "wild"]


def test_the_hard_photographs(reader, shared):
    """The bounds hold the weights to the figures in docs/accuracy.md, which are what is claimed for these photographs.

    They allow a card or two less in a small set, and a point in the large one, as some processors read in 16 bits.
    """
    tallies = dict(measure(reader, shared / "photos" / "hard"))
    designs, jokers = tallies.pop("designs"), tallies.pop("jokers")
    rest = sum(tallies.values(), Tally())
    for tally, found, right in ((designs, 0.93, 0.96), (rest, 0.9, 0.94), (jokers, 0.72, 1)):
        assert (tally.found / tally.cards >= found, tally.right / tally.reports >= right) == (True, True), (
            tally.mistakes
        )


def test_boxed_phase_10_cards(shared):
    """Two cards less than docs/accuracy.md gives, or two more wrong reports, for processors that read in 16 bits."""
    total = sum(dict(measure(Reader(threads=1, deck="phase10"), shared / "photos" / "phase10")).values(), Tally())
    assert (total.found >= 97, total.right / total.reports >= 0.91) == (True, True), total.mistakes
