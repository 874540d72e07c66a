"""Makes a game from the records of a PBN or LIN file, and records from a game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from scorekeeper.bridge.calls import Board, ContractCall, Vulnerability, tricks_by_seat, with_word
from scorekeeper.bridge.game import Bridge
from scorekeeper.bridge.record import Record, RecordedTrick, winner
from scorekeeper.bridge.rules import DUPLICATE, RUBBER, BridgeRules
from scorekeeper.bridge.scoring import north_south_score
from scorekeeper.bridge.seats import LAST_BOARD, SEATS, TRICKS, Seat, Vulnerable, dealer_of_board, vulnerable_on_board
from scorekeeper.bridge.terms import bridge_terms, outcome_of, player_at
from scorekeeper.cards import Card
from scorekeeper.errors import InputError
from scorekeeper.header import Header, Overrides
from scorekeeper.ledger import Game
from scorekeeper.lines import Line
from scorekeeper.players import seat_names
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.questions import doubts, questions
from scorekeeper.tricks.records import DealDetails, Play

_SEAT_NAMES = tuple(seat.noun for seat in SEATS)

_CLOCKWISE_ONLY = "PBN and LIN hold only play that goes clockwise; use the notation for this game"


def _players(records: Sequence[Record]) -> tuple[str, ...]:
    """The records' players, if all have the same four. Otherwise the names of the seats."""
    tables = {tuple(record.players.get(seat, "") for seat in SEATS) for record in records if not record.fault}
    if len(tables) == 1:
        with suppress(InputError):
            return seat_names(tables.pop(), len(SEATS))
    return _SEAT_NAMES


def _has_revoke(record: Record) -> bool:
    """Whether someone failed to follow a suit that they held, or that they played later."""
    held = {seat: set(record.hands.get(seat, ())) for seat in SEATS}
    for trick in record.tricks:
        for seat, card in trick:
            if card:
                held[seat].add(card)
    for trick in record.tricks:
        lead = trick[0][1]
        for seat, card in trick:
            if card is None:
                continue
            if lead and card.suit != lead.suit and any(each.suit == lead.suit for each in held[seat]):
                return True
            held[seat].discard(card)
    return False


def _with_result(details: DealDetails, record: Record, players: tuple[str, ...]) -> DealDetails:
    """Enter a record's result: as the play or a claim where those explain it, and else as the table's own figure."""
    if record.contract is None or record.declarer is None or record.made is None:
        return details
    declarer = player_at(record.declarer, players)
    winners = [seat for trick in record.tricks if (seat := winner(trick, record.contract.trump))]
    claimed = record.made - sum(seat.side == record.declarer.side for seat in winners)
    left = TRICKS - len(winners)
    all_known = all(card for trick in record.tricks for _, card in trick)
    if not (record.tricks and all_known and 0 <= claimed <= left) or _has_revoke(record):
        ruled = record.ruled and not details.caveats
        return replace(details, taken=tricks_by_seat(record.made, declarer, players), checked=ruled)
    if left == 0:
        return details
    return replace(details, claimed=True, claimer=declarer, claimed_tricks=None if claimed == left else claimed)


def _caveats(record: Record, vulnerable: Vulnerable) -> Iterator[str]:
    if record.fault:
        yield record.fault
    yield from record.doubts
    if record.contract and record.declarer and record.made is not None:
        score = north_south_score(record.contract, record.declarer, record.made, vulnerable)
        if record.score not in (None, score):
            yield f"The record scores {record.score} for North and South, but its contract and result give {score}."
        elif record.score is None and record.vulnerable is None and record.board is None:
            yield "The record does not say who was vulnerable."


def _details(record: Record, board: int, game: Bridge) -> DealDetails:
    """All that a record says of its deal but the play. What the board already says is not said again."""
    players, scoring = game.players, game.rules.scoring
    vulnerable = record.vulnerable or vulnerable_on_board(record.board or 1)
    hands = {player: record.hands.get(seat) for seat, player in zip(SEATS, players, strict=True)}
    details = DealDetails(
        hands=tuple((player, tuple(sorted(hand))) for player, hand in hands.items() if hand),
        caveats=tuple(_caveats(record, vulnerable)),
        remark=record.remark,
        unplayed=not (record.hands or record.tricks or record.made is not None),
    )
    details = with_word(Board.name, board, details)
    if record.dealer and record.dealer != dealer_of_board(board):
        details = replace(details, dealer=player_at(record.dealer, players))
    if scoring != RUBBER and (scoring != DUPLICATE or vulnerable != vulnerable_on_board(board)):
        details = with_word(Vulnerability.name, vulnerable, details)
    if record.contract:
        declarer = record.declarer and player_at(record.declarer, players)
        details = with_word(ContractCall.name, record.contract, details, declarer)
    return _with_result(details, record, players)


def game_of(records: Sequence[Record], overrides: Overrides) -> Bridge:
    """A game of duplicate with one deal for each record. A faulty record leaves an empty deal that names the fault."""
    if overrides.game not in (None, Bridge.kind):
        raise InputError(f"it holds Bridge records, which cannot be read as {overrides.game}")
    if all(record.fault for record in records):
        raise InputError(records[0].fault.removesuffix("."))
    rules = Header([Line(1, "rules", DUPLICATE)], overrides, Bridge.kind).rules(BridgeRules)
    if not rules.clockwise:
        raise InputError(_CLOCKWISE_ONLY)
    game = Bridge(overrides.players or _players(records), rules)
    players, board = game.players, 0
    for number, record in enumerate(records, 1):
        board = record.board or board % LAST_BOARD + 1
        plays = [Play(card, player_at(seat, players), source="file") for trick in record.tricks for seat, card in trick]
        with game.step("deal"):
            deal = game.begin_deal(late=True).id
            game.mark(deal, **vars(_details(record, board, game)))
            game.restore_plays(plays, deal)
            if number < len(records) or not plays:  # a last deal that stops in its play can be played on
                game.end_deal()
    if day := next((record.date for record in records if record.date), None):
        with suppress(InputError):  # programs write such days as 1899.12.30 for one that is not known
            game.set_date(day)
    return game


def _tricks(deal: Deal) -> Iterator[RecordedTrick]:
    terms = bridge_terms(deal.terms)
    for trick in deal.tricks:
        cards = [(terms.seat_of(turn.player), turn.card) for turn in trick.turns]
        if trick is deal.tricks[-1]:
            while cards and cards[-1][1] is None:
                cards.pop()
        if cards:
            yield cards


def _hands(deal: Deal, tricks: Sequence[RecordedTrick]) -> dict[Seat, frozenset[Card]]:
    """The hands that are wholly known, from the record of the deal or from its play."""
    terms = bridge_terms(deal.terms)
    hands = {terms.seat_of(player): hand for player, hand in deal.known_hands.items() if len(hand) == TRICKS}
    for seat in SEATS:
        played = frozenset(card for trick in tricks for player, card in trick if player == seat and card)
        if len(played) == TRICKS:
            hands.setdefault(seat, played)
    return hands


def _record(deal: Deal, day: date | None) -> Record:
    terms = bridge_terms(deal.terms)
    outcome = outcome_of(deal) if deal.scored else None
    tricks = list(_tricks(deal))
    asked = [each.text for each in questions(deal) if each.kind in ("card", "claim")]
    assert deal.dealer
    return Record(
        board=terms.board,
        date=day,
        players=dict(zip(SEATS, deal.players, strict=True)),
        dealer=terms.seat_of(deal.dealer),
        vulnerable=terms.vulnerable,
        hands=_hands(deal, tricks),
        contract=terms.contract,
        declarer=terms.seat_of(terms.declarer) if terms.declarer else None,
        tricks=tricks if terms.declarer else [],  # neither format has a play without a contract
        made=outcome.made if outcome else None,
        score=outcome.score if outcome else None,
        doubts=(*doubts(deal), *asked),
    )


def records_of(game: Game, day: date | None = None) -> list[Record]:
    """A record for each deal but the misdeals."""
    if not isinstance(game, Bridge):
        raise InputError("only a game of Bridge can be written as PBN or LIN")
    if not all(deal.terms.clockwise for deal in game.deals):
        raise InputError(_CLOCKWISE_ONLY)
    records = [_record(deal, day) for deal in game.deals if not (deal.void or deal.awaits_confirmation)]
    if not records:
        raise InputError("the game has no deal to write")
    return records
