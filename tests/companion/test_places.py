from tables import FOUR

from companion.reviewing.places import Place, find
from scorekeeper import Card


def test_a_play_is_found_again_when_it_is_read_as_another_card():
    def trick(text):
        cards = [Card.parse(name) for name in text.split()]
        return [Place(card, player, frozenset(cards)) for card, player in zip(cards, FOUR, strict=True)]

    misread = trick("2H 7H KH AH")[1]
    assert find(misread, dict(enumerate(trick("7H 3H 4H 5H") + trick("2H 8H KH AH"), 1))) == 6
    assert find(misread, dict(enumerate(trick("7H 3H 4H 5H"), 1))) is None
