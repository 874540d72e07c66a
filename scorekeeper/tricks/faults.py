"""Finds the lesser faults, which are reported and carry no penalty."""

from collections.abc import Callable, Iterator, Sequence

from scorekeeper.cards import QUEEN_OF_SPADES, Card, Suit
from scorekeeper.hearts.rules import Pack, Rules
from scorekeeper.tricks.findings import Infraction, finding, show
from scorekeeper.tricks.layout import Trick, Turn


def _later(tricks: Sequence[Trick], player: str | None, wanted: Callable[[Card], bool]) -> tuple[Trick, Turn] | None:
    for trick in tricks:
        for turn in trick.order:
            if player in (None, turn.player) and turn.sure and turn.card and wanted(turn.card):
                return trick, turn
    return None


def _instead(later: tuple[Trick, Turn]) -> str:
    return f"though holding {show(later[1])}, which came in trick {later[0].number}."


def _is_points(card: Card) -> bool:
    return card.suit == Suit.HEARTS or card == QUEEN_OF_SPADES


def _first_lead(tricks: Sequence[Trick], rules: Rules, pack: Pack, due: str | None) -> Iterator[Infraction]:
    first, lead = tricks[0], tricks[0].turns[0]
    if not (lead.sure and lead.card):
        return
    led = f"{lead.player} led {show(lead)} to the first trick"
    if rules.first_lead == "left-of-dealer":
        if due and due != lead.player:
            yield finding("wrong-first-lead", first, lead, f"{led}, but it was {due}'s lead.")
        return
    rank = lead.card.rank if lead.card.suit == Suit.CLUBS else 99
    lower = sorted(card for card in pack.cards if card.suit == Suit.CLUBS and card.rank < rank)
    if lower and not pack.unplayed:
        yield finding("wrong-first-lead", first, lead, f"{led}, but {lower[0].symbol} leads.")
    elif later := _later(tricks, None, lower.__contains__):
        text = f"{led}, but the lowest club leads, and {show(later[1])} came in trick {later[0].number}."
        yield finding("wrong-first-lead", first, lead, text, later)


def _first_trick(tricks: Sequence[Trick], pack: Pack) -> Iterator[Infraction]:
    first, lead = tricks[0], tricks[0].turns[0]
    if not (lead.sure and lead.card):
        return
    for turn in first.order:
        if not (turn.sure and turn.card and _is_points(turn.card)):
            continue
        following = turn is not lead and turn.card.suit == lead.card.suit
        safe = {
            card
            for card in pack.cards
            if not _is_points(card) and pack.values.get(card, 0) <= 0
            if not following or card.suit == lead.card.suit
        }
        if later := _later(tricks[1:], turn.player, safe.__contains__):
            text = f"{turn.player} played {show(turn)} to the first trick, {_instead(later)}"
            yield finding("points-on-first-trick", first, turn, text, later)


def _early_leads(tricks: Sequence[Trick], rules: Rules, pack: Pack) -> Iterator[Infraction]:
    for trick in tricks:
        lead = trick.turns[0]
        safe: set[Card] = set()
        if lead.sure and lead.card and (trick.number > 1 or rules.first_trick == "allowed"):
            if lead.card.suit == Suit.HEARTS and rules.lead_hearts == "once-broken":
                safe = {card for card in pack.cards if card.suit != Suit.HEARTS}
                safe -= set() if rules.queen_early else {QUEEN_OF_SPADES}
            elif lead.card == QUEEN_OF_SPADES and not rules.queen_early:
                safe = {c for c in pack.cards if not _is_points(c) and pack.values.get(c, 0) <= 0}
        if safe and (later := _later(tricks[trick.number :], lead.player, safe.__contains__)):
            text = f"{lead.player} led {show(lead)} in trick {trick.number} before hearts were broken"
            yield finding("unbroken-lead", trick, lead, f"{text}, {_instead(later)}", later)
        for turn in trick.turns:
            # A card that is not certain may have been a heart.
            if not (turn.sure and turn.card) or turn.card.suit == Suit.HEARTS:
                return
            if rules.queen_breaks and turn.card == QUEEN_OF_SPADES:
                return


def _out_of_turn(tricks: Sequence[Trick]) -> Iterator[Infraction]:
    for before, trick in zip((None, *tricks), tricks, strict=False):
        lead = trick.turns[0]
        if before and lead.sure and lead.player != before.winner and all(t.sure for t in before.turns):
            text = f"{lead.player} led {show(lead)} in trick {trick.number}, but {before.winner}"
            yield finding("out-of-turn", trick, lead, f"{text} took trick {before.number}.")
        if trick.order == trick.turns:
            continue
        changing = {play.player for play in trick.withdrawn}
        waiting = [turn for turn in trick.turns if turn.player not in changing and (turn.play or not trick.winner)]
        for turn in trick.order:
            if turn not in waiting:
                continue
            if turn is not waiting[0] and turn.sure and (waiting[0].sure or not waiting[0].play):
                text = f"{turn.player} played {show(turn)} in trick {trick.number}"
                yield finding("out-of-turn", trick, turn, f"{text}, before {waiting[0].player}.")
            waiting.remove(turn)


def find_faults(tricks: Sequence[Trick], rules: Rules, pack: Pack, due: str | None) -> list[Infraction]:
    """`due` is who should make the first lead, where the dealer decides that and is known."""
    if not tricks:
        return []
    return [
        *_first_lead(tricks, rules, pack, due),
        *(_first_trick(tricks, pack) if rules.first_trick == "barred" else ()),
        *_early_leads(tricks, rules, pack),
        *_out_of_turn(tricks),
    ]
