"""The second look at a card."""

import numpy as np
import pytest
from lettered import printed
from scenes import picture

from datasets.games.camera import Camera
from scorekeeper import Card
from scorekeeper.cards import DECK
from vision.alphabets import card_chances
from vision.reader.careful import Glimpse, among, look_again

SMALL = Camera(300, 0, (320, 240))


@pytest.fixture(scope="module")
def eight(reader):
    """A picture of the 8 of spades, and its sighting."""
    taken = picture(("8S", 0, 0, 0.3), camera=SMALL)
    (seen,) = reader.read(taken)
    return taken, seen


def chance_of(card, reading):
    return card_chances(reading)[0][DECK.index(Card.parse(card))]


def test_frames_that_are_each_too_noisy_are_read_together(reader, eight):
    (taken, seen), rng = eight, np.random.default_rng(0)
    glimpses = []
    for _ in range(8):
        noisy = (taken * 0.1 + 20 + rng.normal(0, 7, taken.shape)).clip(0, 255).astype(np.uint8)
        glimpses.append(Glimpse.of(noisy, seen.poses[:1] + rng.normal(0, 0.3, (1, 3, 2))))
    faint = (printed("8S") + printed("3S") + printed("8C")) / 3
    alone = np.median([chance_of("8S", look_again(reader, [each], faint)) for each in glimpses])
    together = chance_of("8S", look_again(reader, glimpses, faint))
    assert 1 - together < (1 - alone) / 2


def test_a_clear_misread_is_overturned_though_some_frames_are_covered(reader, eight):
    taken, seen = eight
    covered = Glimpse.of(np.full_like(taken, 150), seen.poses)
    glimpses = [covered, Glimpse.of(taken, seen.poses), covered]
    assert chance_of("8S", look_again(reader, glimpses, printed("3S", 0.95))) > 0.75


def test_a_second_look_alone_does_not_make_a_card_of_what_was_hardly_one(reader, eight):
    taken, seen = eight
    assert look_again(reader, [Glimpse.of(taken, seen.poses)], printed("8S", 0.1)).sum() < 0.6


def test_among_the_cards_still_possible_a_faint_card_is_clear_and_a_mark_is_still_no_card():
    possible = {Card.parse("8S"), Card.parse("2H")}
    either, _ = card_chances((printed("8S") + printed("3S")) / 2)
    assert among(either, possible).max() > 0.99
    assert among(either * 0.3, possible).max() < 0.2
