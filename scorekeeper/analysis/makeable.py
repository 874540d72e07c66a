"""What each player of a deal of Bridge could make as declarer, with all hands open."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.analysis.hands import SUITS, Hands, doubts_of_play, rebuilt_hands
from scorekeeper.analysis.solver import makeable_tricks
from scorekeeper.bridge.terms import BridgeTerms
from scorekeeper.cards import Suit
from scorekeeper.errors import TrickwatchError
from scorekeeper.players import listed
from scorekeeper.tricks.deal import Deal

Makeable = Mapping[str, Mapping[Suit | None, int]]  # tricks, by declarer and trump
TRUMPS = (None, *SUITS)
HEADINGS = ("NT", *(suit.symbol for suit in SUITS))
TITLE = "Tricks that each can make as declarer"


def whole_hands(deal: Deal) -> Hands | None:
    """Return the four hands in order of play, if this is a deal of Bridge and none of its cards is in doubt."""
    if not isinstance(deal.terms, BridgeTerms) or deal.void or deal.awaits_confirmation or doubts_of_play(deal):
        return None
    hands = rebuilt_hands(deal)
    if any(len(hand) != deal.terms.each for hand in hands.values()):
        return None
    return {player: hands[player] for player in deal.terms.playing}


def makeable(deal: Deal) -> Makeable | None:
    """It waits for the solver. None without whole hands, or without the solver."""
    hands = whole_hands(deal)
    try:
        return makeable_tricks(hands) if hands else None
    except TrickwatchError:
        return None


def makeable_rows(tricks: Makeable) -> dict[str, tuple[int, ...]]:
    """Return each declarer's tricks in the order of `HEADINGS`. Partners who make the same share a row."""
    players, rows = list(tricks), {}
    for side in (players[0::2], players[1::2]):
        own = {player: tuple(tricks[player][trump] for trump in TRUMPS) for player in side}
        if len(set(own.values())) == 1:
            rows[listed(side)] = own[side[0]]
        else:
            rows |= own
    return rows


def makeable_report(deal: Deal) -> dict[str, Any]:
    """Return the key that a deal of Bridge has in a report. Other games have none."""
    if not isinstance(deal.terms, BridgeTerms):
        return {}
    tricks = makeable(deal)
    if tricks is None:
        return {"makeable": None}
    return {"makeable": {name: {str(trump or "NT"): own[trump] for trump in TRUMPS} for name, own in tricks.items()}}


def makeable_lines(deal: Deal) -> list[str]:
    """Return the table as lines of text, or none."""
    tricks = makeable(deal)
    if tricks is None:
        return []
    rows = {"": HEADINGS, **makeable_rows(tricks)}
    width = max(map(len, rows))
    return [f"{TITLE}:", *(name.ljust(width) + "".join(f"{cell:>4}" for cell in row) for name, row in rows.items())]
