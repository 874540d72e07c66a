"""What lies on the board at one step, of the record or of a what-if."""

from dataclasses import dataclass

from companion.board import DealBoard, Moment, OpenHand, PlayedCard, WhatIf
from scorekeeper import Card


@dataclass(frozen=True)
class BoardPosition:
    hands: tuple[OpenHand, ...]  # one for each player, clockwise
    step: int
    lying: tuple[PlayedCard, ...]
    taken: bool  # the trick is whole, so its taker may be marked
    player: str | None  # who has just played, or in a what-if, who is to play
    picked: tuple[Card, ...] = ()  # in that player's hand
    moment: Moment | None = None  # that marks the card just played
    imagined: bool = False  # it is of a what-if


def moments_at(board: DealBoard, step: int) -> list[Moment]:
    """The moments of one step, the gravest first."""
    gravest_first = ("revoke", "cost", "turning point")
    found = [moment for moment in board.moments if moment.step == step]
    return sorted(found, key=lambda moment: gravest_first.index(moment.kind))


def in_words(board: DealBoard, step: int) -> str:
    moments = moments_at(board, step)
    sentences = [moment.text for moment in moments]
    if not any(moment.kind == "cost" for moment in moments):  # which names the card and its player itself
        sentences.insert(0, board.steps[step].text)
    return " ".join(sentences)


def as_played(board: DealBoard, step: int) -> BoardPosition:
    if not board.steps:
        return BoardPosition(board.hands, step, (), taken=False, player=None)
    trick = board.tricks[board.steps[step].trick - 1]
    lying = tuple(played for played in trick.cards if played.step <= step)
    moment = next(iter(moments_at(board, step)), None)
    return BoardPosition(
        hands=board.hands or tuple(OpenHand(player, ()) for player in board.players),
        step=step,
        lying=lying,
        taken=lying == trick.cards,
        player=board.steps[step].player,
        picked=moment.better if moment else (),
        moment=moment,
    )


def as_imagined(what_if: WhatIf) -> BoardPosition:
    return BoardPosition(
        hands=what_if.hands,
        step=what_if.step,
        lying=what_if.tricks[-1].cards if what_if.tricks else (),
        taken=True,
        player=what_if.turn,
        picked=tuple(choice.card for choice in what_if.choices),
        imagined=True,
    )
