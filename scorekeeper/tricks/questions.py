"""What must still be asked of the table before a deal's points and findings are certain."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.players import listed
from scorekeeper.tricks.deal import Deal, if_trusted
from scorekeeper.tricks.layout import Trick, Turn


@dataclass(frozen=True)
class Question:
    kind: Literal["card", "claim", "moon", "points"]
    deal: int  # its id
    text: str
    answer: str | None = None  # the likeliest, which stands until a person says otherwise
    trick: int | None = None
    play: int | None = None


def _about(deal: Deal, trick: Trick, turn: Turn) -> Question:
    text = f"What did {turn.player} play in trick {trick.number}?"
    if turn.card:
        text = f"Did {turn.player} play {turn.card.symbol} in trick {trick.number}?"
    return Question("card", deal.id, text, str(turn.card) if turn.card else None, trick.number, turn.id or None)


def _doubtful(deal: Deal) -> Iterator[Question]:
    wanted = {play.id for play in deal.plays if play.asked}
    proved = {play for found in deal.infractions if found.kind == "revoke" for play in found.plays}
    # A doubted card accuses nobody, but one that would is worth a second look.
    for found in if_trusted(deal).infractions:
        if found.kind == "revoke" and found.player and found.status != "corrected" and proved.isdisjoint(found.plays):
            doubted = {play.id for play in deal.plays if play.doubted}
            wanted |= set([id for id, _, _ in found._basis if id in doubted][:1])
    blind = [(trick, turn) for trick in deal.tricks for turn in trick.order if turn.card is None]
    if deal.unplaced and blind:
        wanted.add(blind[0][1].id)
    for trick in deal.tricks:
        for turn in trick.order:
            if (
                turn.play
                and turn.id in wanted
                and not (turn.play.confirmed and turn.card)
                and (trick.winner or deal._finished)
            ):
                yield _about(deal, trick, turn)


def questions(deal: Deal) -> list[Question]:
    marks = deal._record.marks
    if not deal.counted:
        return []
    asked = [] if marks.entered is not None else list(_doubtful(deal))
    ask = Question("points", deal.id, "")
    if deal._finished and not deal.complete:
        asked.append(replace(ask, text="This deal was not seen to its end. What did each player take?"))
    elif marks.entered is not None:
        pass
    elif marks.guessed:
        asked.append(Question("claim", deal.id, "The last cards were thrown in. Who takes them?", marks.claimer))
    elif deal.unplaced and not asked:
        asked.append(replace(ask, text=f"Who took {listed(card.symbol for card in deal.unplaced)}?"))
    elif deal.complete and not asked:
        for trick in deal.tricks:
            if (
                None in trick.cards
                and not trick.settled
                and trick.winner
                and deal._pack.values.keys() & set(trick.cards)
            ):
                asked.append(replace(ask, text=f"Did {trick.winner} take trick {trick.number}?", answer="yes"))
    if deal.awaits_moon_choice:
        text = f"{deal.shooter} shot the moon. Do the others go up, or {deal.shooter} down?"
        asked.append(Question("moon", deal.id, text, "others"))
    return asked
