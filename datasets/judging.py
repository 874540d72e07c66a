"""Holds the tracker's result for a staged deal against what really happened, and answers its questions truthfully."""

from collections.abc import Sequence
from dataclasses import dataclass

from datasets.landings import Evening, StagedDeal
from scorekeeper import Card, Deal, InputError, Play
from scorekeeper.tricks import questions as asking
from scorekeeper.tricks.records import Watch
from vision.tracker import doubts
from vision.tracker.constraints import Added, Constraint, Led, Named, NoPlay, PlayedBy, TakenBack
from vision.tracker.explain import sentences
from vision.tracker.model.roles import SEEN_LATE, TAKEN_BACK
from vision.tracker.records import Landing
from vision.tracker.result import Key, Result


@dataclass(frozen=True)
class Outcome:
    seed: int
    number: int
    right: bool
    sure: bool
    why: tuple[str, ...] = ()  # the questions and doubts
    falsely_accused: bool = False  # of a revoke
    provable: bool = False  # whether there was a revoke that the cards played prove
    flagged: bool = False
    misdeal: bool = False
    falsely_reported: bool = False  # for a lesser fault
    result: Result | None = None  # None for a deal that was not seen
    chance: float = 0.0  # as it is reported, which is 0 for a deal that has no score
    # After the one best question. None where that asks for the points, which makes them right by its nature.
    right_when_answered: bool | None = None


def entered(staged: StagedDeal, result: Result, closed: bool = True) -> Deal:
    """Return a deal with the result's plays, and the calls that were really made."""
    return _deal(staged, [play for _, play in result.plays], result.out, result.thrown_in, result.open_hand, closed)


def _deal(
    staged: StagedDeal,
    plays: Sequence[Play],
    out: str | None,
    thrown_in: bool,
    open_hand: tuple[str, tuple[Card, ...]] | None,
    closed: bool = True,
) -> Deal:
    game, real = staged.start(), staged.hand.terms
    id = game.begin_deal().id
    game.mark(id, watch=Watch(), absent=out)
    if not game.terms.trump_known:
        game.set_trump(real.trump, id)
    game.set_plays(plays, id)
    if open_hand:
        game.show_hand(*open_hand, id)
    try:
        if thrown_in and closed:
            game.claim(staged.claimer, id, tricks=staged.claimed_tricks)
    except InputError:
        pass  # it stays unfinished
    if closed:
        game.end_deal()
    return game.find_deal(id)


def true_deal(staged: StagedDeal) -> Deal:
    real = staged.hand.terms
    return _deal(staged, staged.plays(), real.out, staged.tricks < real.each and not staged.misdeal, staged.open_hand)


def revokers(deal: Deal, staged: StagedDeal) -> set[str]:
    """A card that is about to be taken back may really be a revoke while it lies there."""

    def stood(card: Card | None, trick: int) -> bool:
        played = [each for plays in staged.hand.tricks[trick - 1 : trick] for _, each in plays]
        return card not in staged.taken_back or card in played

    found = [each for each in deal.infractions if each.kind == "revoke" and each.status != "corrected"]
    return {each.player for each in found if each.player and all(stood(x.card, x.trick) for x in each.candidates)}


def true_revoker(staged: StagedDeal) -> set[str]:
    return {staged.hand.terms.players[staged.hand.revoke[0]]} if staged.hand.revoke else set()


def _lesser_faults(deal: Deal, evening: Evening) -> set[tuple[str, str | None]]:
    """Play out of turn is not in the truth, so it is counted only at tables where nobody ever does that."""
    skipped = ["revoke", "out-of-turn"] if evening.habits.out_of_turn else ["revoke"]
    return {(each.kind, each.player) for each in deal.infractions if each.kind not in skipped}


def _score(deal: Deal) -> object:
    return deal.complete, deal.terms.out, deal.points if deal.terms.values else dict(deal.taken)


def judge(evening: Evening, number: int, result: Result, truth: Deal | None = None) -> Outcome:
    staged = evening.deals[number]
    truth, deal = truth or true_deal(staged), entered(staged, result)
    unknowable = {each.text for each in asking.questions(truth)}  # as who took a kitty that a claim left unseen
    asked = [each for each in asking.questions(deal) if each.kind in ("card", "points") and each.text not in unknowable]
    why = (*sentences(result.doubts), *asking.doubts(deal), *(each.text for each in asked))
    accused = revokers(deal, staged)
    return Outcome(
        evening.seed,
        number,
        right=_score(deal) == _score(truth) and staged.hand.terms.trump in result.trumps,
        sure=deal.complete and not why,
        why=why,
        falsely_accused=bool(accused - true_revoker(staged)),
        provable=bool(revokers(truth, staged)),
        flagged=bool(accused & true_revoker(staged)),
        misdeal=staged.misdeal,
        falsely_reported=bool(_lesser_faults(deal, evening) - _lesser_faults(truth, evening)),
        result=result,
        chance=result.chance if deal.complete else 0.0,
    )


def _about_a_play(evening: Evening, staged: StagedDeal, key: Key) -> list[Constraint]:
    players, tricks = staged.hand.terms.players, staged.hand.tricks
    if isinstance(key, tuple):
        trick, seat = key
        return [Added(trick, players[seat], card) for who, card in tricks[trick - 1] if who == seat]
    piece = evening.pieces[key]
    holders = [seat for trick in tricks for seat, card in trick if card == piece.card]
    # A card that was hidden when it was played may have shown later, and then the person says that it was played.
    read = [evening.pieces[record.id] for record in evening.records if isinstance(record, Landing)]
    seen_played = any(each.number and (each.deal, each.card) == (piece.deal, piece.card) for each in read)
    if not holders or not (piece.number or (piece.role in SEEN_LATE and not seen_played)):
        return [NoPlay(key)]
    return [Named(key, piece.card), PlayedBy(key, players[holders[0]]), TakenBack(key, piece.role == TAKEN_BACK)]


def _about_a_doubt(evening: Evening, staged: StagedDeal, result: Result, doubt: doubts.Doubt) -> list[Constraint]:
    """Nothing, where the table is told to give the points."""
    leaders = [staged.hand.terms.players[trick[0][0]] for trick in staged.hand.tricks]
    keys: list[Key] = []
    match doubt:
        case doubts.SeatsUnclear() | doubts.WrongLeader():
            return [Led(leaders[0])]
        case doubts.UnclearTrick(trick):
            return [Led(leaders[trick - 1], trick)]
        case doubts.TrickMostlyUnseen() | doubts.ManyHiddenCards():
            keys = [key for key, _ in result.plays if isinstance(key, tuple)]
        case _ if isinstance(doubt, doubts.PlayDoubt):
            keys = [key for key, play in result.plays if play.asked][:1]
    return [constraint for key in keys for constraint in _about_a_play(evening, staged, key)]


def _asked_plays(staged: StagedDeal, result: Result) -> list[Key]:
    """Those that the tracker asks about, and those that the referee does."""
    deal = entered(staged, result)
    keys = {play.id: key for play, (key, _) in zip(deal.plays, result.plays, strict=True)}
    return [keys[question.play] for question in asking.questions(deal) if question.play]


def answers(evening: Evening, number: int, result: Result) -> list[Constraint]:
    """Return what a person who knows the truth says to all that they are asked, or told to check."""
    staged = evening.deals[number]
    found = [each for key in _asked_plays(staged, result) for each in _about_a_play(evening, staged, key)]
    return found + [each for doubt in result.doubts for each in _about_a_doubt(evening, staged, result, doubt)]


def best_answer(evening: Evening, number: int, result: Result) -> list[Constraint]:
    """Return their answer to the one best question."""
    staged = evening.deals[number]
    if result.question:
        return _about_a_doubt(evening, staged, result, result.question)
    return [each for key in _asked_plays(staged, result)[:1] for each in _about_a_play(evening, staged, key)]
