"""Finds the lesser faults, which are reported and carry no penalty.

Each needs the same proof as a revoke: every card that it rests on is beyond doubt.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from scorekeeper.cards import Card
from scorekeeper.tricks.findings import Infraction, basis_of, finding, show
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.terms import Bar, Terms


def _later(tricks: Sequence[Trick], player: str | None, wanted: Collection[Card]) -> tuple[Trick, Turn] | None:
    """The first certain play of one of these cards: by this player, or with None, by anyone."""
    for trick in tricks:
        for turn in trick.order:
            if player in (None, turn.player) and turn.sure and turn.card in wanted:
                return trick, turn
    return None


def _instead(later: tuple[Trick, Turn]) -> str:
    return f"though holding {show(later[1])}, which came in trick {later[0].number}."


def _from_camera(trick: Trick) -> list[Turn]:
    return [turn for turn in trick.order if turn.play and turn.play.source == "camera"]


def _order_is_known(trick: Trick) -> bool:
    """A camera may see a card late or not at all, so it knows a trick's order only once every card is certain."""
    if not _from_camera(trick):
        return True
    return trick.winner is not None and all(turn.sure for turn in trick.turns)


def _resting_on(found: Infraction, *tricks: Trick) -> Infraction:
    """A finding whose basis also has all that the camera saw of these tricks."""
    seen = basis_of(*(turn for trick in tricks for turn in _from_camera(trick)))
    return replace(found, _basis=tuple(dict.fromkeys(found.basis + seen)))


def _first_lead(tricks: Sequence[Trick], terms: Terms) -> Iterator[Infraction]:
    first, lead, openings = tricks[0], tricks[0].turns[0], terms.openings
    if not (lead.sure and lead.card and _order_is_known(first)):
        return
    led = f"{lead.player} led {show(lead)} to the first trick"
    if not openings:
        if terms.first and terms.first != lead.player:
            yield finding("wrong-first-lead", first, lead, f"{led}, but it was {terms.first}'s lead.")
        return
    lower = openings[: openings.index(lead.card)] if lead.card in openings else openings
    if lower and not terms.unplayed:
        yield finding("wrong-first-lead", first, lead, f"{led}, but {lower[0].symbol} leads.")
    elif later := _later(tricks, None, lower):
        text = (
            f"{led}, but the lowest {lower[0].suit.noun} leads, and {show(later[1])} came in trick {later[0].number}."
        )
        yield finding("wrong-first-lead", first, lead, text, later)


def _first_trick(tricks: Sequence[Trick], terms: Terms, bar: Bar) -> Iterator[Infraction]:
    first, lead = tricks[0], tricks[0].turns[0]
    if not (lead.sure and lead.card):
        return
    led = terms.suit_of(lead.card)
    for turn in first.order:
        if turn.sure and turn.card and turn.card in bar.cards:
            following = turn is not lead and terms.suit_of(turn.card) == led
            safe = {card for card in bar.instead if not following or terms.suit_of(card) == led}
            if later := _later(tricks[1:], turn.player, safe):
                text = f"{turn.player} played {show(turn)} to the first trick, {_instead(later)}"
                yield finding("points-on-first-trick", first, turn, text, later)


def _early_leads(tricks: Sequence[Trick], terms: Terms, bar: Bar) -> Iterator[Infraction]:
    on_first = {card for other in terms.bars if not other.broken_by for card in other.cards}
    for trick in tricks:
        lead = trick.turns[0]
        barred = lead.sure and lead.card in bar.cards and (trick.number > 1 or lead.card not in on_first)
        if barred and (later := _later(tricks[trick.number :], lead.player, bar.instead)):
            text = f"{lead.player} led {show(lead)} in trick {trick.number} before {bar.name} were broken"
            found = finding("unbroken-lead", trick, lead, f"{text}, {_instead(later)}", later)
            yield _resting_on(found, *tricks[: trick.number - 1])
        # A card that is not certain may have broken them.
        if any(not turn.sure or turn.card in bar.broken_by for turn in trick.turns):
            return


def _out_of_turn(tricks: Sequence[Trick]) -> Iterator[Infraction]:
    for before, trick in zip((None, *tricks), tricks, strict=False):
        if not _order_is_known(trick):
            continue
        lead = trick.turns[0]
        if before and lead.sure and lead.player != before.winner and all(t.sure for t in before.turns):
            text = f"{lead.player} led {show(lead)} in trick {trick.number}, but {before.winner}"
            found = finding("out-of-turn", trick, lead, f"{text} took trick {before.number}.")
            yield _resting_on(found, before, trick)
        if trick.order == trick.turns:
            continue
        changing = {play.player for play in trick.withdrawn}
        waiting = [turn for turn in trick.turns if turn.player not in changing and (turn.play or not trick.winner)]
        for turn in trick.order:
            if turn not in waiting:
                continue
            if turn is not waiting[0] and turn.sure and (waiting[0].sure or not waiting[0].play):
                text = f"{turn.player} played {show(turn)} in trick {trick.number}"
                yield _resting_on(finding("out-of-turn", trick, turn, f"{text}, before {waiting[0].player}."), trick)
            waiting.remove(turn)


def find_faults(tricks: Sequence[Trick], terms: Terms) -> list[Infraction]:
    """Every wrong first lead, barred card and play out of turn."""
    if not tricks:
        return []
    found = [_resting_on(each, tricks[0]) for each in _first_lead(tricks, terms)]
    for bar in terms.bars:
        if bar.broken_by:
            found += _early_leads(tricks, terms, bar)
        else:
            found += _first_trick(tricks, terms, bar)
    found += _out_of_turn(tricks)
    return found
