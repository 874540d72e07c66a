"""Another line of play on the board."""

from collections.abc import Iterator
from functools import partial

from companion.actions import Action
from companion.board import BoardTrick, Choice, HeldCard, OpenHand, PlayedCard, WhatIf
from companion.commands.board import BackToRecord, TryLine
from companion.reviewing.solving import Solving
from companion.reviews import OtherLine
from scorekeeper import Card, Deal
from scorekeeper.analysis.costs import outlook_by_card, suits_the_solver
from scorekeeper.analysis.line import LineOfPlay, as_deal
from scorekeeper.players import listed


def _hands(line: LineOfPlay) -> Iterator[OpenHand]:
    steps = {card: step for step, card in enumerate(line.cards, 1)}
    for player, cards in line.dealt.items():
        note = "sits out" if player in line.terms.sitting_out else ""
        yield OpenHand(player, tuple(HeldCard(card, steps.get(card)) for card in cards), note)


def _trick(line: LineOfPlay, number: int, cards: tuple[Card, ...], taker: str | None) -> BoardTrick:
    played = []
    for card in cards:
        player = line.holders[card]
        played.append(PlayedCard(player, card, line.cards.index(card) + 1, took=player == taker))
    story = f"Trick {number}: {played[0].player} leads"
    if taker:
        story += f", and {taker} takes it"
    return BoardTrick(number, tuple(played), f"{story}.")


def _tricks(line: LineOfPlay) -> Iterator[BoardTrick]:
    for number, (cards, taker) in enumerate(zip(line.tricks, line.takers, strict=True), 1):
        yield _trick(line, number, cards, taker)
    if line.lying:
        yield _trick(line, len(line.tricks) + 1, line.lying, None)


def _text(line: LineOfPlay, deal: Deal) -> str:
    if line.turn:
        return f"{line.turn} to play." if line.lying else f"{line.turn} to lead."
    other = as_deal(line, deal)
    sides = dict.fromkeys(deal.terms.side_of(player) for player in deal.players)
    if other.scored:
        figures = [f"{listed(side)} {other.points[side[0]]}" for side in sides]
        return f"The points would have been: {', '.join(figures)}."
    figures = [f"{listed(side)} {sum(other.taken[player] for player in side)}" for side in sides]
    return f"The tricks would have been: {', '.join(figures)}."


def what_if(other: OtherLine, deal: Deal, solving: Solving) -> WhatIf:
    line = other.line
    tried = tuple(str(card) for card in line.cards[other.left_at :])
    tricks: dict[Card, int] = {}
    if suits_the_solver(line.terms):
        answer = solving.answer(("next card", line), partial(outlook_by_card, line))
        if isinstance(answer, dict):
            tricks = answer
    choices = []
    for card in line.legal:
        is_best = card in tricks and tricks[card] == max(tricks.values())
        choices.append(Choice(card, TryLine(deal.id, other.left_at, (*tried, str(card))), tricks.get(card), is_best))
    back = None
    if tried:
        back = TryLine(deal.id, other.left_at, tried[:-1])
    elif other.left_at:
        back = TryLine(deal.id, other.left_at - 1)
    return WhatIf(
        left_at=other.left_at,
        step=len(line.cards),
        text=_text(line, deal),
        hands=tuple(_hands(line)),
        tricks=tuple(_tricks(line)),
        turn=line.turn,
        choices=tuple(choices),
        actions=(Action("Back one card", back, name="back"), Action("As it was played", BackToRecord(), name="record")),
    )
