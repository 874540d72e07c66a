"""A game that nothing else knows of needs only its terms, its scoring and one entry among the kinds."""

import pytest
from tables import FOUR

from datasets.landings import Habits, stage
from datasets.staged import follow
from scorekeeper import Store, Suit, export, read_notation, report
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS, trick_kind
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.trumps import trump_terms
from scorekeeper.tricks.variant import Outcome, Variant

# The lowest trump takes the second trick, and the third shows that Ben and Cat had clubs.
BEGUN = "game: low-cards\nplayers: Ann, Ben, Cat\n\ndeal\ntrump: H\nAnn: 2C 3D 4C\nAnn: 5C 7H 6H\nCat: 6C 7C 3C\n"


class LowCardsTerms(Terms):
    def rank_of(self, card):
        return 8 - card.rank


class LowCardsVariant(Variant):
    """Three play with the twos to sevens, a red suit is trumps, and the lowest card wins."""

    kind, title, seats, calls = "low-cards", "Low cards", (3, 3), ("trump",)

    def terms(self, setting, marks):
        pack = frozenset(card for card in DECK if card.rank < 8)
        return trump_terms(LowCardsTerms, setting, marks, (Suit.HEARTS, Suit.DIAMONDS), cards=pack, each=7)

    def score(self, played):
        return Outcome(dict(played.taken))


class LowCards(TrickGame):
    variant = LowCardsVariant


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setitem(KINDS, LowCards.kind, trick_kind(LowCards))
    return read_notation(BEGUN)


def test_it_is_refereed(game):
    (deal,) = report(game)["deals"]
    assert [trick["winner"] for trick in deal["tricks"]] == ["Ann", "Cat", "Ben"]
    assert {(found["player"], found["card"]) for found in deal["infractions"]} == {
        ("Ben", "3D"),
        ("Ben", "7H"),
        ("Cat", "6H"),
    }


def test_it_is_stored_and_written_as_notation(game, tmp_path):
    with Store(tmp_path / "games.sqlite") as store:
        number = store.add(game)
    with Store(tmp_path / "games.sqlite") as store:
        assert report(store.open(number)) == report(read_notation(export(game))) == report(game)


def test_it_is_followed():
    outcomes = list(follow(stage(1, lambda: LowCards(FOUR[:3]), deals=3, habits=Habits())))
    assert [(each.right, each.sure) for each in outcomes] == [(True, True)] * 3
