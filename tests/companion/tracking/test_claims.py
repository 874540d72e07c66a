"""Where some cards are never dealt, the hands that are laid down show which those are not."""

from dataclasses import replace

import pytest
from tables import FOUR
from watching import Table

from datasets.landings import stage
from datasets.landings.habits import Habits
from scorekeeper import Hearts, Rules, Store
from vision.tracker.model.roles import LAID

EVENING = stage(0, lambda: Hearts(FOUR[:3], Rules.preset("family")), 1, Habits(lay_down=1))
(DEAL,) = EVENING.deals
LEFT = DEAL.hand.terms.values.keys() - {play.card for play in DEAL.plays()}
RECORDS = [replace(each, cards=((each.card, 0.999),), rested=True) for each in EVENING.records]
SHOWN = {id: piece.card for id, piece in EVENING.pieces.items() if piece.role == LAID and piece.card in LEFT}


def claimed(records, game=None, *stored):
    table = Table(records, game or DEAL.start(), *stored).finish()
    return table.edit(lambda game: game.claim(DEAL.claimer, game.deals[0].id)).game.deals[0]


def test_only_the_scoring_cards_that_were_not_laid_down_are_asked_about():
    assert SHOWN and set(claimed(RECORDS).unplaced) == LEFT - set(SHOWN.values()) != set()


@pytest.mark.parametrize(("rested", "belief"), [(False, 0.999), (True, 0.95)], ids=["glimpsed", "faint"])
def test_a_card_that_was_not_plainly_seen_is_still_asked_about(rested, belief):
    id, card = next(iter(SHOWN.items()))
    change = {"rested": rested, "cards": ((card, belief),)}
    assert card in claimed([replace(x, **change) if x.id == id else x for x in RECORDS]).unplaced


def test_what_was_laid_down_is_stored_with_the_game(tmp_path):
    with Store(tmp_path / "games.sqlite") as store:
        id = store.add(game := DEAL.start())
        deal = claimed(RECORDS, game, store, id)
    with Store(tmp_path / "games.sqlite") as store:
        assert store.open(id).deals[0].unplaced == deal.unplaced
