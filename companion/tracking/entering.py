"""Writes the tracker's result for one deal into the game."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.tracking.premises import called_terms, given_hands, named_cards
from scorekeeper import Deal, Play
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.layout import split
from scorekeeper.tricks.pins import is_own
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


def _seats_in_play(deal: Deal, result: Result) -> int:
    terms = called_terms(deal)
    if result.out and terms.may_sit_out:
        return len(terms.playing) - 1
    return len(terms.playing)


def _earlier_id(deal: Deal, landing: int, in_its_place: Play | None) -> int:
    """The id that the camera's play had: by its landing, or for a missed card, by its place. 0 for a new play."""
    if landing:
        return next((play.id for play in reversed(deal.plays) if play.landing == landing and not is_own(play)), 0)
    if in_its_place and not in_its_place.landing and not is_own(in_its_place):
        return in_its_place.id
    return 0


def _plays(deal: Deal, result: Result, clock: Callable[[float], float]) -> Iterator[Play]:
    """The result's plays. Each keeps the id that it had, so that a ruling, a picture or a click still finds it."""
    by_place = {(trick.number, turn.player): turn.play for trick in deal.tricks for turn in trick.order if turn.play}
    pins = {(pin.kind, pin.landing): pin for pin in deal.details.pins}
    tricks = split([play for _, play in result.plays], _seats_in_play(deal, result))
    trick_numbers = [number for number, trick in enumerate(tricks, 1) for _ in trick]
    for (key, play), trick_number in zip(result.plays, trick_numbers, strict=True):
        landing = key if isinstance(key, int) else 0
        old = by_place.get((trick_number, play.player or ""))
        if old and is_own(old) and not play.withdrawn and old.card in (play.card, None):
            source = "click" if old.source == "camera" else old.source
            yield replace(old, player=play.player, source=source, gathered=play.gathered, landing=landing)
            continue
        id = _earlier_id(deal, landing, old)
        new = replace(play, id=id, time=clock(play.time), source="camera", landing=landing, confirmed=False)
        named = pins.get(("card", landing))
        if named and named.card == new.card:
            seat_doubted = new.doubted and ("seat", landing) not in pins
            new = replace(new, confirmed=True, asked=False, doubted=seat_doubted)
        yield new


def _settled(deal: Deal) -> bool:
    """Whether the tricks that are left cannot change the score."""
    taken = [trick for trick in deal.tricks if trick.winner]
    cards = {card for trick in taken for card in trick.cards}
    return deal.terms.may_throw_in([trick.winner or "" for trick in taken], cards)


def _mark_early_end(game: TrickGame, deal: Deal, result: Result, over: bool) -> None:
    """The last cards are nobody's once the score is settled, and else the likeliest claimer's until someone says."""
    details, takers = deal.details, [trick.winner for trick in deal.tricks if trick.winner]
    if (details.claimer and not details.guessed) or (details.watch and details.watch.ended):
        return
    early = 0 < len(takers) < deal.terms.each and (result.thrown_in or over)
    settled = early and _settled(deal)
    guessed = early and result.thrown_in and not settled
    claimer = (result.claimer or takers[-1]) if guessed else None
    game.mark(deal.id, claimed=settled or guessed, claimer=claimer, guessed=guessed)


def enter_open_hand(game: TrickGame, deal: Deal, result: Result) -> str | None:
    """Make the open hand a known hand, unless people have given the hands. Returns whose it is, if it was written."""
    given = given_hands(deal.details)
    if given or result.open_hand is None:
        game.mark(deal.id, hands=given)
        return None
    game.mark(deal.id, hands=(result.open_hand,))
    return result.open_hand[0]


def enter(game: TrickGame, deal: Deal, result: Result, clock: Callable[[float], float], over: bool) -> None:
    """Write a result into its deal. Call it within a step of the game. With `over`, no more cards will come."""
    plays = list(_plays(deal, _as_named(deal, result), clock))
    absent = result.out if called_terms(deal).may_sit_out else None
    if absent != deal.details.absent:
        game.mark(deal.id, absent=None)  # any plays fit a deal in which nobody sits out
    game.set_plays(plays, deal.id)
    game.mark(deal.id, absent=absent, turned=result.turned)
    _mark_early_end(game, game.find_deal(deal.id), result, over)
