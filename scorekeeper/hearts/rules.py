"""The house rules of Hearts, and the pack that they give for a number of players."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from scorekeeper.cards import DECK, QUEEN_OF_SPADES, Card, Suit, suited_card
from scorekeeper.errors import InputError
from scorekeeper.options import Option, choice, number, one_of, option, switch, whole, words
from scorekeeper.tricks.variant import TrickRules, target

BONUS = -10
DIRECTIONS = ("left", "right", "across", "hold")
_MIRRORED = {"left": "right", "right": "left"}
_REMOVED = {
    2: " ".join(rank + suit for rank in "3579JK" for suit in Suit),
    3: "2D",
    5: "2D 2C",
    6: "2D 3D 3C 4C",
    7: "2D 3D 3C",
}


def _listed(text: str) -> list[str]:
    return [] if text.strip().lower() == "none" else words(text)


def _bonus(text: str) -> Card | None:
    card = Card.parse(text) if _listed(text) else None
    if str(card) not in ("None", "JD", "10D"):
        raise InputError("choose none, JD or 10D")
    return card


def _penalties(text: str) -> tuple[tuple[Card, int], ...]:
    parts = _listed(re.sub("[:=]", " ", text))
    if len(parts) % 2:
        raise InputError("give each card a value, like KS:10 AS:7")
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return tuple(sorted({suited_card(card): whole(value, 0, 1000) for card, value in pairs}.items()))


def _passing(text: str) -> tuple[str, ...]:
    return tuple(one_of(word, DIRECTIONS) for word in _listed(text))


def _removed(text: str) -> tuple[Card, ...] | None:
    if text.strip().lower() == "auto":
        return None
    return tuple(sorted({suited_card(word) for word in _listed(text)}))


def _spaced(values: Any) -> str:
    if values is None:
        return "auto"
    return " ".join(map(str, values)) or "none"


@dataclass(frozen=True, kw_only=True)
class Rules(TrickRules):
    """One table's Hearts. The defaults are the `standard` preset."""

    PRESETS: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "omnibus": {"bonus": "JD"},
        "family": {
            "first-lead": "left-of-dealer",
            "bonus": "JD",
            "passing": "right left across hold",
            "leftover": "kitty",
            "most-cards": "13",
            "revoke": "all-hearts",
        },
    }
    TITLES: ClassVar[Mapping[str, str]] = {
        "standard": "Standard rules",
        "omnibus": "Omnibus: J♦ takes off 10",
        "family": "Family rules",
    }

    target: int | None = target(100)
    minutes: int | None = option(
        None,
        number(
            "Game ends after this many minutes",
            10**6,
            template="The game ends with the deal that passes minute {}",
            without="There is no time limit",
        ),
    )
    exact_halves: bool = option(
        False,
        switch(
            "Exactly the target drops to half",
            yes="Landing exactly on the target halves your total",
            no="Landing exactly on the target ends the game as usual",
        ),
    )
    tie: str = option(
        "shared",
        choice(
            "A tie for lowest",
            {
                "shared": "Players who tie for lowest share the win",
                "play-on": "After a tie for lowest, play goes on",
            },
        ),
    )
    first_lead: str = option(
        "lowest-club",
        choice(
            "First lead",
            {
                "lowest-club": "The holder of the lowest club leads it",
                "left-of-dealer": "The player after the dealer leads first",
            },
        ),
    )
    first_trick: str = option(
        "barred",
        choice(
            "Hearts or Q♠ on the first trick",
            {
                "barred": "Hearts and Q♠ may not be played to the first trick",
                "allowed": "Hearts and Q♠ may be played to the first trick",
            },
        ),
    )
    lead_hearts: str = option(
        "once-broken",
        choice(
            "Leading a heart",
            {
                "once-broken": "A heart may be led only once hearts are broken",
                "any-time": "A heart may be led at any time",
            },
        ),
    )
    queen_breaks: bool = option(
        False, switch("Q♠ breaks hearts", yes="Q♠ breaks hearts, as a heart does", no="Only a heart breaks hearts")
    )
    queen_early: bool = option(
        True,
        switch(
            "Q♠ may be led before hearts are broken",
            yes="Q♠ may be led before hearts are broken",
            no="Q♠ may be led only once hearts are broken",
        ),
    )
    bonus: Card | None = option(
        None,
        Option(
            "Bonus card, −10",
            _bonus,
            lambda c: str(c or "none"),
            ("none", "JD", "10D"),
            sentences={
                "none": "No card takes points off",
                "JD": "J♦ takes 10 off its taker's score",
                "10D": "10♦ takes 10 off its taker's score",
            },
        ),
    )
    penalties: tuple[tuple[Card, int], ...] = option(
        (),
        Option(
            "Other penalty cards",
            _penalties,
            lambda pairs: _spaced(f"{card}:{value}" for card, value in pairs),
            hint="like KS:10 AS:7, or none",
            sentences={"none": "Only hearts and Q♠ cost points"},
            template="These cards cost points of their own: {}",
        ),
    )
    moon: str = option(
        "others",
        choice(
            "Shooting the moon",
            {
                "others": "Shooting the moon adds its points to everyone else",
                "shooter": "Shooting the moon takes its points off the shooter",
                "choice": "Whoever shoots the moon chooses to go down or send the others up",
                "off": "Nobody can shoot the moon",
            },
        ),
    )
    moon_needs_bonus: bool = option(
        False,
        switch(
            "The moon needs the bonus card",
            yes="To shoot the moon you must take the bonus card too",
            no="You can shoot the moon without the bonus card",
        ),
    )
    sun: bool = option(
        False,
        switch(
            "Taking every trick doubles the moon",
            yes="Taking every trick doubles the moon",
            no="Taking every trick is an ordinary moon",
        ),
    )
    passing: tuple[str, ...] = option(
        DIRECTIONS,
        Option(
            "Passing, by deal",
            _passing,
            _spaced,
            hint="left right across hold, or none",
            sentences={"none": "No cards are passed"},
            template="Three cards are passed, deal by deal: {}",
        ),
    )
    leftover: str = option(
        "removed",
        choice(
            "Cards that do not divide evenly",
            {
                "removed": "Cards that do not divide evenly are taken out",
                "kitty": "Cards left over go to whoever takes the first trick",
            },
        ),
    )
    removed: tuple[Card, ...] | None = option(
        None,
        Option(
            "Cards taken out",
            _removed,
            _spaced,
            hint="like 2D 2C, none, or auto",
            sentences={
                "auto": "The usual cards are taken out for the number of players",
                "none": "No cards are taken out",
            },
            template="These cards are taken out: {}",
        ),
    )
    cards_each: int | None = option(
        None,
        number(
            "Cards each",
            26,
            "auto",
            template="Each player is dealt a hand of {}",
            without="Each player is dealt as many cards as divide evenly",
        ),
    )
    most_cards: int | None = option(
        None,
        number(
            "Largest hand",
            26,
            template="A hand is never larger than {}, unless its size is set",
            without="There is no limit to the size of a hand",
        ),
    )
    revoke: str = option(
        "all-points",
        choice(
            "A revoke costs",
            {
                "all-points": "Whoever revokes takes all the deal's points",
                "all-hearts": "Whoever revokes takes all the hearts",
                "none": "A revoke costs nothing",
            },
        ),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.bonus in dict(self.penalties):
            raise InputError(f"{self.bonus} cannot be both the bonus card and a penalty card")

    def rotation(self, players: int) -> tuple[str, ...]:
        """Which way cards are passed, deal by deal."""
        ways = [way for way in self.passing if way != "across" or players % 2 == 0]
        if not self.clockwise:
            ways = [_MIRRORED.get(way, way) for way in ways]
        return tuple(ways) or ("hold",)


@dataclass(frozen=True)
class Pack:
    cards: frozenset[Card]
    each: int
    kitty: int  # how many cards go to whoever takes the first trick
    undealt: int  # how many cards stay face down and count for nothing
    values: Mapping[Card, int]  # of the cards that score, the bonus card included

    @property
    def unplayed(self) -> int:
        return self.kitty + self.undealt


@lru_cache(maxsize=64)
def pack_for(rules: Rules, players: int) -> Pack:
    """The cards that so many players use, how they are dealt, and what they score."""
    has_kitty = rules.leftover == "kitty" and players > 2
    removed = rules.removed
    most = rules.most_cards or len(DECK)
    if removed is None:
        usual = "" if has_kitty else _REMOVED.get(players, "")
        removed = tuple(map(Card.parse, usual.split()))
        if players == 2:
            most = min(most, 13)
    cards = frozenset(DECK).difference(removed)
    each = rules.cards_each or min(len(cards) // players, most)
    left_over = len(cards) - each * players
    if left_over < 0 or not each:
        raise InputError(f"{len(cards)} cards are too few to give {players} players {each or 1} each")
    values = {card: 1 for card in DECK if card.suit == Suit.HEARTS} | {QUEEN_OF_SPADES: 13} | dict(rules.penalties)
    if rules.bonus:
        values[rules.bonus] = BONUS
    scoring = {card: value for card, value in values.items() if value and card in cards}
    kitty = left_over if has_kitty else 0
    return Pack(cards, each, kitty, left_over - kitty, scoring)
