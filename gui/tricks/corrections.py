"""Putting a play right: its card, its player, or its being there at all."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.threads import Link
from gui.widgets.controls import Act, choose
from gui.widgets.picker import Picker
from scorekeeper import Card, Deal, Hearts, Trick
from scorekeeper.tricks.layout import Turn


def locate(game: Hearts, play: int) -> tuple[Deal, Trick, Turn] | None:
    found = (
        (d, trick, turn) for d in reversed(game.deals) for trick in d.tricks for turn in trick.order if turn.id == play
    )
    return next(found, None)


def likeliest(deal: Deal, turn: Turn) -> list[Card]:
    """What the reader thought, then what elimination leaves."""
    unseen = sorted(deal.terms.cards.difference(card for trick in deal.tricks for card in trick.cards))
    read = turn.play.candidates if turn.play else ()
    left = unseen if len(unseen) <= 5 else deal.unplaced
    return [card for card in dict.fromkeys([*filter(None, [turn.card]), *read, *left]) if card in deal.terms.cards][:6]


def ask_who(owner: QWidget, link: Link[Hearts], play: int) -> None:
    if found := locate(link.game, play):
        others = [player for player in found[0].players if player != found[2].player]
        choose(owner, "Who played it?", others, lambda player: link.do(lambda game: game.move(play, player)))


def correct(owner: QWidget, link: Link[Hearts], deal: Deal, trick: Trick, turn: Turn) -> None:
    def doing(change: Callable[..., object], *arguments: object) -> Act:
        return lambda: link.do(lambda game: change(game, *arguments))

    def chosen(card: Card) -> None:
        link.do(
            lambda game: (
                game.correct(turn.id, card) if turn.play else game.fill(deal.id, trick.number, turn.player, card)
            )
        )

    others = []
    if turn.play:
        seats = [(player, doing(Hearts.move, turn.id, player)) for player in deal.players if player != turn.player]
        fates = [("Not a play", doing(Hearts.remove, turn.id)), ("Not known", doing(Hearts.correct, turn.id, None))]
        fates += [("One missed before it", doing(Hearts.insert, None, turn.id))]
        fates += [("Taken back", doing(Hearts.take_back, turn.id))] * (trick is deal.tricks[-1])
        others = [("Played by", seats), ("Or", fates)]
    title = f"{turn.player}'s card in trick {trick.number}"
    show = partial(
        Picker, owner, title, likeliest=likeliest(deal, turn), deck=deal.terms.cards, chosen=chosen, others=others
    )
    link.picture(turn.id, show)
