"""What must still be asked of the table, and why a deal is not sure."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from scorekeeper.players import listed
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import show
from scorekeeper.tricks.layout import Trick, Turn
from scorekeeper.tricks.referee import if_trusted


@dataclass(frozen=True)
class Question:
    kind: Literal["card", "claim", "moon", "points", "bids", "trump", "maker", "dealer"]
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
            wanted |= set([id for id, _, _ in found.basis if id in doubted][:1])
    blind = [(trick, turn) for trick in deal.tricks for turn in trick.order if turn.card is None]
    if deal.unplaced and blind:
        wanted.add(blind[0][1].id)
    for trick in deal.tricks:
        for turn in trick.order:
            answered = turn.play and turn.play.confirmed and turn.card and not turn.play.doubted
            if turn.id in wanted and not answered and (trick.winner or deal.finished):
                yield _about(deal, trick, turn)


def _of_cards(deal: Deal) -> list[Question]:
    asked, marks = [] if deal.typed else list(_doubtful(deal)), deal.marks
    if deal.finished and not deal.complete:
        return [*asked, Question("points", deal.id, "This deal was not seen to its end. What did each player take?")]
    if deal.typed or marks.checked:
        return []
    if marks.guessed:
        return [*asked, Question("claim", deal.id, "The last cards were thrown in. Who takes them?", marks.claimer)]
    if asked or not deal.complete:
        return asked
    if deal.unplaced:
        return [Question("points", deal.id, f"Who took {listed(card.symbol for card in deal.unplaced)}?")]
    values = deal.terms.values
    return [
        Question("points", deal.id, f"Did {trick.winner} take trick {trick.number}?", "yes")
        for trick in deal.tricks
        if None in trick.cards and not trick.settled and trick.winner and (not values or values.keys() & trick.cards)
    ]


def _of_calls(deal: Deal) -> Iterator[Question]:
    silent = [player for player in deal.players if player not in deal.bids]
    texts = {
        "bids": f"What did {listed(silent)} bid?",
        "trump": "What were trumps?",
        "maker": "Who made trumps?",
        "dealer": "Who dealt?",
    }
    return (Question(call, deal.id, texts[call]) for call in deal.working.wants if deal.complete)


def _whether_a_deal(deal: Deal) -> Question:
    why = "Most of its cards were not seen."
    if deal.marks.watch and deal.marks.watch.improbable:
        why = "Too little of it looked like play."
    return Question("points", deal.id, f"Was this a deal? {why} It has no points until you say so.")


def questions(deal: Deal) -> list[Question]:
    if deal.awaits_confirmation:
        return [_whether_a_deal(deal)]
    if not deal.counted:
        return []
    asked = [*_of_cards(deal), *_of_calls(deal)]
    if deal.awaits_moon_choice and not deal.by_hand:
        text = f"{deal.shooter} shot the moon. Do the others go up, or {deal.shooter} down?"
        asked.append(Question("moon", deal.id, text, "others"))
    return asked


def _clashes_in_play(deal: Deal) -> Iterator[str]:
    terms = deal.terms
    if len(deal.tricks) > terms.each:
        yield f"{len(deal.tricks)} tricks were played, but the hand is of {terms.each} cards."
    if deal.marks.alone and not terms.out:
        yield f"{deal.marks.maker} is said to have gone alone, but all played."
    if "trump" in deal.working.wants:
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
    terms, bids, given = deal.terms, deal.bids, deal.marks.taken
    if given is not None and sum(given) != terms.each and not settles(deal):
        yield f"The tricks taken add up to {sum(given)}, but the hand is of {terms.each} cards."
    elif deal.marks.claimed and not (deal.claimer or terms.values or deal.typed or settles(deal)):
        yield "The last cards were thrown in before the score was settled. Say who takes them."
    if terms.out and deal.taken[terms.out]:
        yield f"{terms.out} sat this deal out, but is given tricks."
    last = terms.dealer or terms.players[-1]
    barred = deal.working.variant.barred_bid(terms, {player: bid for player, bid in bids.items() if player != last})
    if barred is not None and bids.get(last) == barred:
        yield f"The bids add up to the {terms.each} tricks, which the hook forbids."


def settles(deal: Deal) -> bool:
    """Whether the tricks taken so far settle the score of a game in which tricks count."""
    return deal.terms.may_throw_in([player for player, count in deal.taken.items() for _ in range(count)], ())


def doubts(deal: Deal) -> list[str]:
    """What is wrong with a deal's evidence, in sentences. No one question would settle these."""
    if deal.void or deal.by_hand or deal.marks.checked:
        return []
    of_play = [] if deal.typed else [*(deal.marks.watch.doubts if deal.marks.watch else ()), *_clashes_in_play(deal)]
    return list(dict.fromkeys([*deal.marks.caveats, *of_play, *_clashes_in_calls(deal)]))


def is_sure(deal: Deal) -> bool:
    """Whether Trickwatch stands behind every point of a deal."""
    return deal.void or (deal.scored and not doubts(deal) and not questions(deal))
