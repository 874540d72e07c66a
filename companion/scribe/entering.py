"""Writes the tracker's result for one deal into the game."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.scribe.pins import called_terms, is_own, named_cards
from scorekeeper import Deal, Play
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.layout import split
from vision.tracker.result import Key, Result


def _as_named(deal: Deal, result: Result) -> Result:
    """A person's name for a card holds, even where the tracker would rather believe a clear reading elsewhere."""
    standing = {key for key, play in result.plays if not play.withdrawn}
    named = {landing: card for card, landing in named_cards(deal).items() if landing in standing}
    plays: list[tuple[Key, Play]] = []
    for key, play in result.plays:
        if isinstance(key, int) and key in named:
            play = replace(play, card=named[key])
        elif play.card in named.values() and not play.withdrawn:
            play = replace(play, card=None, doubted=True, asked=True)
        plays.append((key, play))
    return replace(result, plays=tuple(plays))


def _plays(deal: Deal, result: Result, clock: Callable[[float], float]) -> Iterator[Play]:
    """Each keeps the id that it had, so that a ruling, a picture or a click on it still finds it."""
    ids = {play.landing: play.id for play in deal.plays if play.landing and not is_own(play)}
    seated = {(trick.number, turn.player): turn.play for trick in deal.tricks for turn in trick.order if turn.play}
    pins = {(pin.kind, pin.landing): pin for pin in deal.marks.pins}
    seats = len(called_terms(deal).playing) - bool(result.out and called_terms(deal).may_sit_out)
    tricks = split([play for _, play in result.plays], seats)
    numbers = (number for number, trick in enumerate(tricks, 1) for _ in trick)
    for (key, play), number in zip(result.plays, numbers, strict=True):
        landing, old = key if isinstance(key, int) else 0, seated.get((number, play.player or ""))
        if old and is_own(old) and not play.withdrawn and old.card in (play.card, None):
            source = "click" if old.source == "camera" else old.source
            yield replace(old, player=play.player, source=source, gathered=play.gathered, landing=landing)
            continue
        id = ids.get(landing, 0) if landing else old.id if old and not (old.landing or is_own(old)) else 0
        play = replace(play, id=id, time=clock(play.time), source="camera", landing=landing, confirmed=False)
        if (named := pins.get(("card", landing))) and named.card == play.card:
            play = replace(play, confirmed=True, asked=False, doubted=play.doubted and ("seat", landing) not in pins)
        yield play


def _settled(deal: Deal) -> bool:
    taken = [trick for trick in deal.tricks if trick.winner]
    cards = {card for trick in taken for card in trick.cards}
    return deal.terms.may_throw_in([trick.winner or "" for trick in taken], cards)


def _end(game: TrickGame, deal: Deal, result: Result, over: bool) -> None:
    """The last cards are nobody's once the score is settled, and else the likeliest claimer's until someone says."""
    marks, takers = deal.marks, [trick.winner for trick in deal.tricks if trick.winner]
    if (marks.claimer and not marks.guessed) or (marks.watch and marks.watch.ended):
        return
    early = 0 < len(takers) < deal.terms.each and (result.thrown_in or over)
    settled = early and _settled(deal)
    guessed = early and result.thrown_in and not settled
    claimer = (result.claimer or takers[-1]) if guessed else None
    game.mark(deal.id, claimed=settled or guessed, claimer=claimer, guessed=guessed)


def enter(game: TrickGame, deal: Deal, result: Result, clock: Callable[[float], float], over: bool) -> None:
    """Within a step. With `over`, no more cards will come."""
    plays = list(_plays(deal, _as_named(deal, result), clock))
    absent = result.out if called_terms(deal).may_sit_out else None
    if absent != deal.marks.absent:
        game.mark(deal.id, absent=None)  # any plays fit a deal in which nobody sits out
    game.set_plays(plays, deal.id)
    game.mark(deal.id, absent=absent, turned=result.turned)
    _end(game, game.find_deal(deal.id), result, over)
