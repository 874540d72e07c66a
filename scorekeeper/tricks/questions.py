"""What must still be asked of the table, and why a deal is not sure."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from scorekeeper.players import listed
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import show
from scorekeeper.tricks.hands import clashes_with_hands
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.referee import if_trusted


@dataclass(frozen=True)
class OpenQuestion:
    kind: str  # "card", "claim", "points", or the name of a call
    deal: int  # its id
    text: str
    answer: str | None = None  # the likeliest, which stands until a person says otherwise
    trick: int | None = None
    play: int | None = None


def _about(deal: Deal, trick: Trick, turn: Turn) -> OpenQuestion:
    text = f"What did {turn.player} play in trick {trick.number}?"
    if turn.card:
        text = f"Did {turn.player} play {turn.card.symbol} in trick {trick.number}?"
    return OpenQuestion("card", deal.id, text, str(turn.card) if turn.card else None, trick.number, turn.id or None)


def _doubtful(deal: Deal) -> Iterator[OpenQuestion]:
    """A question for each card whose doubt could change the points, or could hide a revoke."""
    wanted = {play.id for play in deal.plays if play.asked}
    proved = {play for found in deal.infractions if found.kind == "revoke" for play in found.plays}
    # A doubted card accuses nobody, but one that would is worth a second look.
    for found in if_trusted(deal).infractions:
        if found.kind == "revoke" and found.player and found.status != "corrected" and proved.isdisjoint(found.plays):
            doubted = {play.id for play in deal.plays if play.doubted}
            in_doubt = [id for id, _, _ in found.basis if id in doubted]
            wanted.update(in_doubt[:1])
    blind = [(trick, turn) for trick in deal.tricks for turn in trick.order if turn.card is None]
    if deal.unplaced and blind:
        wanted.add(blind[0][1].id)
    for trick in deal.tricks:
        for turn in trick.order:
            answered = turn.play and turn.play.confirmed and turn.card and not turn.play.doubted
            if turn.id in wanted and not answered and (trick.winner or deal.finished):
                yield _about(deal, trick, turn)


def _of_cards(deal: Deal) -> list[OpenQuestion]:
    details = deal.details
    asked = [] if deal.typed else list(_doubtful(deal))
    if deal.finished and not deal.complete:
        return [
            *asked,
            OpenQuestion("points", deal.id, "This deal was not seen to its end. What did each player take?"),
        ]
    if deal.typed or details.checked:
        return []
    if details.guessed:
        return [
            *asked,
            OpenQuestion("claim", deal.id, "The last cards were thrown in. Who takes them?", details.claimer),
        ]
    if asked or not deal.complete:
        return asked
    if deal.unplaced:
        return [OpenQuestion("points", deal.id, f"Who took {listed(card.symbol for card in deal.unplaced)}?")]
    values = deal.terms.values
    for trick in deal.tricks:
        taker_is_guessed = trick.winner and not trick.settled and None in trick.cards
        if taker_is_guessed and (not values or values.keys() & trick.cards):
            asked.append(OpenQuestion("points", deal.id, f"Did {trick.winner} take trick {trick.number}?", "yes"))
    return asked


def _of_calls(deal: Deal) -> Iterator[OpenQuestion]:
    for call in deal.variant.calls:
        if text := call.question(deal):
            yield OpenQuestion(call.name, deal.id, text, call.presumed)


def _whether_a_deal(deal: Deal) -> OpenQuestion:
    why = "Most of its cards were not seen."
    if deal.details.watch and deal.details.watch.improbable:
        why = "Too little of it looked like play."
    return OpenQuestion("points", deal.id, f"Was this a deal? {why} It has no points until you say so.")


def questions(deal: Deal) -> list[OpenQuestion]:
    """What the table must still be asked about a deal."""
    if deal.awaits_confirmation:
        return [_whether_a_deal(deal)]
    if not deal.counted:
        return []
    if deal.unplayed:
        return list(_of_calls(deal))
    return [*_of_cards(deal), *_of_calls(deal)]


def _clashes_in_play(deal: Deal) -> Iterator[str]:
    terms = deal.terms
    if len(deal.tricks) > terms.each:
        yield f"{len(deal.tricks)} tricks were played, but the hand is of {terms.each} cards."
    yield from clashes_with_hands(deal.tricks, terms, deal.details).values()
    claimed = deal.details.claimed_tricks
    if claimed is not None and claimed > deal.tricks_left:
        yield f"{deal.claimer} is said to take {claimed} of the rest, which is more than are left."
    for call in deal.variant.calls:
        yield from call.clashes_with_play(deal)
    if "trump" in deal.missing_calls:
        return
    ruled = {found.trick for found in deal.infractions if (found.kind, found.status) == ("out-of-turn", "upheld")}
    for trick, after in pairwise((*deal.tricks, None)):
        if trick and trick.winner and None not in trick.cards:
            best = trick.turns[terms.taker(trick.cards)]
            if after and after.order and after.leader != best.player and after.number not in ruled:
                yield (
                    f"{best.player}'s {show(best)} is the best card of trick {trick.number}, but {after.leader} led "
                    f"next. The trick is scored for {trick.winner}: check its cards."
                )


def _clashes_in_calls(deal: Deal) -> Iterator[str]:
    terms, given = deal.terms, deal.details.taken
    if given is not None and sum(given) != terms.each and not settles(deal):
        yield f"The tricks taken add up to {sum(given)}, but the hand is of {terms.each} cards."
    elif deal.details.claimed and not (deal.claimer or terms.values or deal.typed or settles(deal)):
        yield "The last cards were thrown in before the score was settled. Say who takes them."
    for out in terms.sitting_out:
        if deal.taken[out]:
            yield f"{out} sat this deal out, but is given tricks."
    for call in deal.variant.calls:
        yield from call.clashes_with_rules(deal)


def settles(deal: Deal) -> bool:
    """Whether the tricks taken so far settle the score of a game in which tricks count."""
    return deal.terms.may_throw_in([player for player, count in deal.taken.items() for _ in range(count)], ())


def doubts(deal: Deal) -> list[str]:
    """What is wrong with a deal's evidence, in sentences. No one question would settle these."""
    if deal.void or deal.by_hand or deal.details.checked:
        return []
    found = list(deal.details.caveats)
    if not deal.typed:
        if deal.details.watch:
            found += deal.details.watch.doubts
        found += _clashes_in_play(deal)
    found += _clashes_in_calls(deal)
    return list(dict.fromkeys(found))


def is_sure(deal: Deal) -> bool:
    """Whether Trickwatch stands behind every point of a deal."""
    if deal.unplayed and deal.finished:
        return not (doubts(deal) or questions(deal))
    return deal.void or (deal.scored and not doubts(deal) and not questions(deal))
