"""The counter: the cards that it holds, what they are worth, and its keys."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.actions import Action, Group, sentence
from companion.commands.counting import (
    CancelCount,
    ChooseColour,
    ClearHand,
    ConfirmHand,
    CountHandOf,
    DropLastCard,
    KeyInCard,
    MarkPhaseMade,
    NextPile,
    PreviousPile,
)
from companion.counters import CardCounter
from companion.counters.hands import HandCounter, PadHandCounter, PhaseHandCounter
from companion.counters.won import WonCardsCounter
from companion.open_game import OpenGame
from companion.state import Counter
from scorekeeper import PhaseCard
from scorekeeper.phase10 import phases
from scorekeeper.players import counted, listed
from vision.sighting import READ

COLOUR_PHASE = 8  # the only one in which colours matter


def _hand(counter: HandCounter[Any], open_game: OpenGame) -> Counter:
    names = [counter.name(card) for card in counter.hand]
    read = "Show, photograph or key in the cards."
    if names:
        read = f"{counted(len(names), 'card')}: {' '.join(names)}"
    players = [Action(name, CountHandOf(name), checked=name == counter.player) for name in open_game.game.players]
    keys = [Action(key, KeyInCard(key), repeats=True) for key in counter.keys]
    keys += [Action("Back", DropLastCard(), repeats=True), Action("Clear", ClearHand())]
    # What is confirmed is what was on the screen, and not what the camera has seen since.
    confirm = ConfirmHand(answers=open_game.asking(counter.player, names))
    return Counter(
        "Count a hand",
        read,
        keys=(Group("Whose cards", tuple(players)), Group("Cards", tuple(keys))),
        actions=(Action(f"{counted(counter.points, 'point')} for {counter.player}", confirm, main=True),),
    )


def _what_it_takes(group: phases.Meld, colour: str) -> str:
    """Which cards may be added to a set, a run or a colour that has been laid."""
    if group.kind == "colour":
        return f"takes any {group.stands_for[0]} card"
    numbers = [number for number in phases.NUMBERS if group.takes(PhaseCard(number, colour))]
    if not numbers:
        return "is full"
    if len(numbers) > 2:
        return "takes any number"
    return f"takes {listed(numbers, 'or')}"


def _phase_verdict(counter: PhaseHandCounter) -> str:
    checks = counter.checks()
    if not checks:
        return ""
    for phase, check in checks.items():
        if check:
            groups = [sentence(f"{group}; it {_what_it_takes(group, counter.colour)}") for group in check.groups]
            return "\n".join([f"✓ Phase {phase}.", *groups])
        if len(checks) == 1:
            return f"Not phase {phase}: {check.reason}."
    return "These make none of the phases that are left."


def _phase_hand(counter: PhaseHandCounter, open_game: OpenGame) -> Counter:
    plain = _hand(counter, open_game)
    keys, actions = list(plain.keys), list(plain.actions)
    if COLOUR_PHASE in counter.remaining_phases:
        colours = tuple(
            Action(colour.capitalize(), ChooseColour(colour), checked=colour == counter.colour)
            for colour in counter.colours
        )
        keys.append(Group(f"Colour, for phase {COLOUR_PHASE}", colours))
    if counter.phase_made():
        actions.append(Action("Mark the phase made", MarkPhaseMade()))
    return replace(plain, verdict=_phase_verdict(counter), keys=tuple(keys), actions=tuple(actions))


def _won_cards(counter: WonCardsCounter, open_game: OpenGame) -> Counter:
    values = counter.deal.terms.values
    cards = {seen.card for seen in counter.seen if seen.confidence >= READ}
    if values:
        which = "scoring cards"
        scoring = sorted(cards & values.keys())
        names = " ".join(card.symbol for card in scoring) or "no scoring cards"
        read = f"{counted(sum(values[card] for card in scoring), 'point')}: {names}"
    else:
        which = "won cards"
        read = counted(len(cards), "card")
    how = f"spread your {which} under the camera" if open_game.watched else f"photograph your {which}"
    turn = open_game.asking("won cards", len(counter.earlier_piles))
    can_go_back = counter.earlier_piles or counter.frozen
    actions = (
        Action("Score the deal" if counter.at_last_pile else "Next", NextPile(answers=turn), main=True),
        Action("Back", PreviousPile(answers=turn) if can_go_back else None),
        Action("Cancel", CancelCount()),
    )
    return Counter(f"{counter.player}: {how}.", read, actions=actions, urgent=True)


_VIEWS: dict[type[CardCounter], Callable[[Any, OpenGame], Counter]] = {
    PadHandCounter: _hand,
    PhaseHandCounter: _phase_hand,
    WonCardsCounter: _won_cards,
}


def counter_view(open_game: OpenGame) -> Counter | None:
    if open_game.counter is None:
        return None
    return _VIEWS[type(open_game.counter)](open_game.counter, open_game)
