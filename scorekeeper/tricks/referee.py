"""Works a deal out from its record alone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from scorekeeper.players import left_of
from scorekeeper.tricks.confirmation import needs_confirmation
from scorekeeper.tricks.deal import Deal, Scoring
from scorekeeper.tricks.faults import find_faults
from scorekeeper.tricks.findings import Infraction, is_about, upheld_revokes, with_status
from scorekeeper.tricks.hands import with_revokes_from_hands
from scorekeeper.tricks.layout import Trick, lay_out
from scorekeeper.tricks.records import DealDetails, DealRecord
from scorekeeper.tricks.revokes import OutOf, find_revokes
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.variant import DealStart, Outcome, Played, Variant

Laid = tuple[Terms, tuple[Trick, ...]]


def _terms(record: DealRecord, variant: Variant[Any], start: DealStart) -> Terms:
    terms = variant.terms(start, record.details)
    if terms.out and any(play.player == terms.out for play in record.plays):
        return replace(terms, out=None, also_out=None)  # the cards say otherwise, and the table is told so
    if terms.also_out and any(play.player == terms.also_out for play in record.plays):
        return replace(terms, also_out=None)
    return terms


def _tricks(record: DealRecord, terms: Terms) -> tuple[Trick, ...]:
    first = terms.first or next((play.player for play in record.plays if play.player), terms.playing[0])
    stopped_early = record.details.claimed or record.details.taken is not None
    closed = record.details.raised is not None and not stopped_early
    return lay_out(record.plays, terms, first, closed)


def _lay(record: DealRecord, terms: Terms) -> list[Laid]:
    """The tricks under each trump that may hold."""
    return [(each, _tricks(record, each)) for each in terms.candidates()]


def _misleads(laid: Laid) -> int:
    """How many leads come from a player whose card did not take the trick before."""
    terms, tricks = laid
    return sum(one.turns[terms.taker(one.cards)].player != after.leader for one, after in pairwise(tricks))


def _undoubted(record: DealRecord) -> DealRecord:
    return replace(record, plays=tuple(replace(play, doubted=False) for play in record.plays))


def _upheld_besides(
    found: Sequence[Infraction], laid: Laid, others: Sequence[Laid], record: DealRecord
) -> list[Infraction]:
    """The revokes that the table has upheld, and that only a later doubt keeps out of `found`."""
    terms, tricks = laid
    named = [each for each in found if each.player]
    rulings = upheld_revokes(tricks, record.details)
    unproved = [ruling for ruling in rulings if not any(is_about(ruling, each) for each in named)]
    if not unproved or not any(play.doubted for play in record.plays):
        return []
    trusted = _undoubted(record)
    every = [(other, _tricks(trusted, other)) for other, _ in others]
    proved, _ = _findings((terms, _tricks(trusted, terms)), every, trusted)
    return [each for each in proved if each.player and any(is_about(ruling, each) for ruling in unproved)]


def _findings(laid: Laid, others: Sequence[Laid], record: DealRecord) -> tuple[tuple[Infraction, ...], OutOf]:
    """The infractions that hold under every possible trump, so that an inferred one accuses nobody."""
    terms, tricks = laid
    details = record.details
    revokes, out_of = find_revokes(tricks, terms)
    revokes = with_revokes_from_hands(revokes, tricks, terms, details)
    found = [] if details.void else revokes + find_faults(tricks, terms)
    for other_terms, other_tricks in others:
        if found and other_terms is not terms:
            other_revokes, _ = find_revokes(other_tricks, other_terms)
            other_revokes = with_revokes_from_hands(other_revokes, other_tricks, other_terms, details)
            also = {(each.kind, each.candidates) for each in other_revokes + find_faults(other_tricks, other_terms)}
            found = [each for each in found if (each.kind, each.candidates) in also]
    found += _upheld_besides(found, laid, others, record)
    found.sort(key=lambda each: (each.candidates[0].trick, terms.players.index(each.candidates[0].player)))
    return tuple(with_status(each, tricks, details) for each in found), out_of


def _taken(laid: Laid, details: DealDetails) -> dict[str, int]:
    terms, tricks = laid
    if details.taken is not None:
        return dict(zip(terms.players, details.taken, strict=True))
    takers = [trick.winner for trick in tricks if trick.winner]
    if details.claimer:
        left = terms.each - len(takers)
        claimed = left if details.claimed_tricks is None else min(details.claimed_tricks, left)
        takers += [details.claimer] * claimed + [left_of(details.claimer, terms.players)] * (left - claimed)
    return {player: takers.count(player) for player in terms.players}


def _turn(tricks: Sequence[Trick], terms: Terms) -> str | None:
    if not tricks:
        return terms.first
    last = tricks[-1]
    waiting = (turn.player for turn in last.turns if turn.play is None)
    return last.winner or next(waiting, left_of(last.turns[-1].player, terms.playing))


def _dealer_by_first_lead(laid: Laid) -> str | None:
    """Who dealt, in a game where the player after the dealer leads."""
    terms, tricks = laid
    if terms.openings or not tricks:
        return None
    dealer = terms.after(tricks[0].leader, -1)
    return None if dealer in terms.sitting_out else dealer  # one who sits out may as well have been the first to lead


def _best_fitting(every: list[Laid]) -> list[Laid]:
    """The tricks under those trumps that best explain who led."""
    if len(every) == 1:
        return every
    fewest = min(map(_misleads, every))
    return [each for each in every if _misleads(each) == fewest]


def _with_cost(found: Infraction, variant: Variant[Any], played: Played) -> Infraction:
    """A finding, with whatever its game says that a revoke costs."""
    if found.kind != "revoke" or found.player is None or found.status == "corrected":
        return found
    remark = variant.revoke_remark(played, found)
    return replace(found, explanation=f"{found.explanation} {remark}") if remark else found


def work_out(record: DealRecord, variant: Variant[Any], start: DealStart) -> Deal:
    """A deal's tricks, findings and points."""
    details, players = record.details, start.players
    start = replace(start, dealer=variant.dealer(start, details))
    every = _lay(record, _terms(record, variant, start))
    if not start.dealer and (dealer := _dealer_by_first_lead(every[0])):
        start = replace(start, dealer=dealer)
        every = _lay(record, _terms(record, variant, start))
    fitting = _best_fitting(every)
    terms, tricks = fitting[0]
    written = {player: points for player, points in details.written if player in players}
    by_hand = len(written) == len(players)
    played_out = len(tricks) >= terms.each and tricks[-1].winner is not None
    given = details.claimed or details.entered is not None or details.taken is not None or by_hand
    complete = not details.void and (played_out or given or variant.needs_no_play(details))
    unconfirmed = needs_confirmation(record, terms, tricks, over=complete or details.raised is not None)
    infractions, out_of = _findings(fitting[0], every, record)
    if unconfirmed:
        infractions = ()
    upheld = [found for found in infractions if (found.kind, found.status) == ("revoke", "upheld")]
    offenders = {found.player for found in upheld if found.player}
    taken = _taken(fitting[0], details)
    trumps_undecided = any(_taken(other, details) != taken for other in fitting[1:])
    played = Played(start, terms, details, tricks, taken, complete, offenders, trumps_undecided, upheld)
    infractions = tuple(_with_cost(found, variant, played) for found in infractions)
    wants = tuple(call.name for call in variant.calls if call.is_missing(played))
    outcome = Outcome(dict.fromkeys(players, 0), start.carry)
    scorable = terms.values or played_out or (complete and (not by_hand or any(played.taken.values())))
    if scorable and not wants and not unconfirmed:
        outcome = variant.score(played)
    if by_hand or details.void:
        wants = ()
    points = dict(outcome.points)
    if record.kept is not None and complete and not wants:
        points = dict(zip(players, record.kept, strict=True))
    return Deal(
        players=players,
        rules=variant.rules,
        dealer=start.dealer,
        tricks=tricks,
        infractions=infractions,
        points=dict.fromkeys(players, 0) if details.void else points | written,
        complete=complete,
        turn=None if complete or details.void else _turn(tricks, terms),
        unplaced=outcome.unplaced,
        out_of=out_of,
        _record=record,
        _scoring=Scoring(variant, played, outcome, wants, tuple(each.trump for each, _ in fitting), unconfirmed),
    )


def if_confirmed(deal: Deal) -> Deal:
    """The deal as it would be if the table said that it was one."""
    if not deal.awaits_confirmation:
        return deal
    record = replace(deal.record, details=replace(deal.details, accepted=True))
    return replace(work_out(record, deal.variant, deal.start), number=deal.number)


def if_trusted(deal: Deal) -> Deal:
    """The deal as it would be if neither it nor any of its cards were doubted."""
    deal = if_confirmed(deal)
    if not any(play.doubted for play in deal.plays):
        return deal
    return work_out(_undoubted(deal.record), deal.variant, deal.start)
