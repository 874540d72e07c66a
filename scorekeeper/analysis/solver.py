"""Bo Haglund's double-dummy solver, DDS, as endplay carries it. Any thread may call it; the calls take turns."""

import importlib.util
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from typing import Any

from scorekeeper.analysis.hands import SUITS, in_order
from scorekeeper.analysis.line import LineOfPlay
from scorekeeper.cards import DECK, RANKS, Card, Suit
from scorekeeper.errors import InputError, TrickwatchError

NOT_INSTALLED = "the solver is not installed; it comes with Trickwatch for Python 3.13 and earlier"
SEATS = 4
STRAINS = (*SUITS, None)  # in the order in which DDS numbers them, ending in no trumps
# The arguments of SolveBoard, as DDS's manual gives them.
_THE_MOST_TRICKS = -1
_ONE_CARD, _EVERY_CARD = 1, 3
_ALWAYS_SEARCH = 1
_THREAD = 0
_lock = threading.Lock()


@cache
def _bindings() -> Any:
    """endplay's bindings to DDS, or None. They are loaded on their own, since importing endplay loads matplotlib."""
    package = importlib.util.find_spec("endplay")
    if not (package and package.submodule_search_locations):
        return None
    spec = PathFinder.find_spec("_dds", list(package.submodule_search_locations))
    if not (spec and spec.loader):
        return None
    module = importlib.util.module_from_spec(spec)
    with suppress(RuntimeError):  # its library will not load on this system
        spec.loader.exec_module(module)
        return module
    return None


def is_installed() -> bool:
    with _lock:
        return _bindings() is not None


def _dds() -> Any:
    if not is_installed():
        raise TrickwatchError(NOT_INSTALLED)
    return _bindings()


def _hold(holdings: Any, hands: Sequence[Sequence[Card]]) -> None:
    """Fill in DDS's table of seats and suits, which has a bit for each rank."""
    for seat, hand in enumerate(hands):
        for card in hand:
            holdings[seat][SUITS.index(card.suit)] |= 1 << card.rank


def _solve(line: LineOfPlay, solutions: int) -> dict[Card, int]:
    dds, players = _dds(), line.terms.playing
    assert line.turn and len(players) == SEATS
    position = dds.deal()
    position.trump = STRAINS.index(line.terms.trump)
    position.first = players.index(line.holders[line.lying[0]] if line.lying else line.turn)
    for place, card in enumerate(line.lying):
        position.currentTrickSuit[place] = SUITS.index(card.suit)
        position.currentTrickRank[place] = card.rank
    _hold(position.remainCards, [line.hand(player) for player in players])

    found = dds.futureTricks()
    with _lock:
        dds.SolveBoard(position, _THE_MOST_TRICKS, solutions, _ALWAYS_SEARCH, found, _THREAD)
    tricks = {}
    for at in range(found.cards):
        equal_ranks = found.equals[at] | 1 << found.rank[at]
        for rank in RANKS:
            if equal_ranks & 1 << rank:
                tricks[Card(SUITS[found.suit[at]], rank)] = found.score[at]
    return {card: tricks[card] for card in in_order(tricks)}


def most_tricks(line: LineOfPlay) -> int:
    """Return how many more tricks the side that is to play can take, the one on the table included."""
    return max(_solve(line, _ONE_CARD).values())


def tricks_by_card(line: LineOfPlay) -> dict[Card, int]:
    """Return the same for each card that follows suit. DDS knows no other rule of what may be played."""
    return _solve(line, _EVERY_CARD)


def makeable_tricks(hands: Mapping[str, Sequence[Card]]) -> dict[str, dict[Suit | None, int]]:
    """Return the tricks that each player's side can take under each trump, when the player on their left leads.

    `hands` are the four whole hands, clockwise. It solves twenty deals, so it may take a second or two.
    """
    cards = sorted(card for hand in hands.values() for card in hand)
    if cards != sorted(DECK) or any(len(hand) != len(DECK) // SEATS for hand in hands.values()):
        raise InputError("not every hand is known")
    dds = _dds()
    dealt, table = dds.ddTableDeal(), dds.ddTableResults()
    _hold(dealt.cards, list(hands.values()))
    with _lock:
        dds.CalcDDtable(dealt, table)
    return {
        player: {trump: table.resTable[strain][seat] for strain, trump in enumerate(STRAINS)}
        for seat, player in enumerate(hands)
    }
