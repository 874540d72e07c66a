"""A lesser fault from the camera needs the same proof as a revoke, and is as steady."""

from dataclasses import replace

import pytest
from revoking import doubt_every_card
from tables import FOUR, LEGAL, clicked
from watching import Table, after, laid

from companion.tracking.steadying import PASSING
from scorekeeper import Card, Hearts, Play

TRICKS = 4
# In trick 3 Ann leads the queen of spades, Ben throws the jack of clubs, and Cat follows with the two.
BENS, CATS = 9, 10
BEFORE_BEN = "Ann:QS Cat:2S Ben:JC Dan:8S"


def faults(game):
    return [(found.kind, found.player) for deal in game.deals for found in deal.infractions]


def ever_reported(landings):
    """The faults that stand at any moment of trick 3, or afterwards."""
    table, found = Table(landings), set()
    for moment in [*(after(2) + half / 2 for half in range(1, 15)), after(TRICKS)]:
        found.update(faults(table.until(moment).game))
    assert [trick.cards for trick in table.game.deal.tricks] == [x.cards for x in clicked(*LEGAL[:TRICKS]).deal.tricks]
    return found | set(faults(table.finish().game))


@pytest.mark.parametrize("lifted", [0.1, 0.5])
@pytest.mark.parametrize("covered", [BENS - 1, BENS], ids=["the lead", "a follow"])
def test_a_hand_that_rests_on_its_card_until_the_next_lands_gets_nobody_reported(covered, lifted):
    landings = laid(LEGAL[:TRICKS])
    landings[covered] = replace(landings[covered], time=landings[covered + 1].time + lifted)
    assert ever_reported(landings) == set()


@pytest.mark.parametrize("seen_first", [True, False], ids=["seen where it was laid", "seen only once pushed"])
def test_a_card_that_is_laid_down_and_then_pushed_in_gets_nobody_reported(seen_first):
    landings = laid(LEGAL[:TRICKS])
    bens = landings[BENS]
    landings[BENS] = replace(bens, time=landings[CATS].time + 0.7)
    if seen_first:
        near_ben = bens.at * 2.6
        landings.append(replace(bens, id=99, at=near_ben, mark=near_ben + 0.3, left=landings[BENS].time - 0.3))
    assert ever_reported(landings) == set()


def seen(*tricks, source="camera"):
    """A deal of these plays, in their order. A card that ends with ? is doubted."""
    game = Hearts(FOUR)
    plays = []
    for player, card in (word.split(":") for trick in tricks for word in trick.split()):
        plays.append(Play(Card.parse(card.removesuffix("?")), player, source=source, doubted=card.endswith("?")))
    game.set_plays(plays)
    return game


FIRST_TWO = "Dan:2C Ann:3C Ben:4C Cat:5C", "Cat:5S Dan:4S Ann:10S Ben:6S"
FAULTS = {
    "out of turn": ((*FIRST_TWO, BEFORE_BEN), ("out-of-turn", "Cat")),
    "the wrong leader": ((*FIRST_TWO, "Ben:KD Cat:JD Dan:8D Ann:6D"), ("out-of-turn", "Ben")),
    "the wrong first lead": (("Ann:3C Ben:4C Cat:5C Dan:2C",), ("wrong-first-lead", "Ann")),
}


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_of_order_waits_until_every_card_of_its_trick_is_certain(case):
    (*earlier, trick), fault = FAULTS[case]
    words = trick.split()
    assert faults(seen(*earlier, trick)) == [fault]
    for count in range(1, len(words)):
        assert faults(seen(*earlier, *words[:count])) == []
    for doubted in words:
        assert faults(seen(*earlier, trick.replace(doubted, f"{doubted}?"))) == []


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_that_was_clicked_is_reported_at_once(case):
    (*earlier, trick), fault = FAULTS[case]
    assert faults(seen(*earlier, *trick.split()[:2], source="click")) == [fault]


def test_a_lesser_fault_stands_through_a_passing_doubt_and_not_through_one_that_lasts(monkeypatch):
    # Ann leads a heart before they are broken, and then shows that she had another suit.
    table = Table(laid([*LEGAL[:2], "AH 4H 3H 2H", "KD JD 8D 6D"])).until(raised := after(TRICKS))
    assert faults(table.game) == [("unbroken-lead", "Ann")]
    doubt_every_card(monkeypatch)
    assert faults(table.until(raised + 0.1).until(raised + PASSING).game) == [("unbroken-lead", "Ann")]
    assert faults(table.until(raised + 0.2 + PASSING).game) == []
