"""What a Bridge table says of a deal: the board, who is vulnerable, the contract, honours and the result."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorekeeper.bridge.contract import LEVELS, PASSED_OUT, Contract
from scorekeeper.bridge.rubber import ALL_HONOURS, FOUR_HONOURS, honours_in
from scorekeeper.bridge.rules import DUPLICATE, RUBBER
from scorekeeper.bridge.seats import LAST_BOARD, TRICKS, Vulnerable
from scorekeeper.bridge.terms import bridge_terms, outcome_of
from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, quoted
from scorekeeper.lines import items
from scorekeeper.options import one_of, whole
from scorekeeper.players import find_player, left_of, listed
from scorekeeper.tricks.calls import CallKind, CallLine, CallPart, Chosen, Offer, OfferRow, Stage
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.records import DealDetails, MadeCall
from scorekeeper.tricks.variant import Played

BOARDS_IN_A_SET = 36
ALL_PASS = "All pass"
NO_HONOURS = "none"
_STRAIN_NAMES = {suit: f"{suit.symbol} {suit.plural.capitalize()}" for suit in Suit} | {None: "No trumps"}
# Doubling is chosen with the trumps, so that every contract takes three taps.
_STRAINS = {
    name + doubled: (trump, doubles)
    for doubles, doubled in enumerate(("", " doubled", " redoubled"))
    for trump, name in _STRAIN_NAMES.items()
}
_CONTRACT_LINE = re.compile(
    r"(\d\s*(?:no[\s-]?trumps?|[a-z]+|[^\w\s]\ufe0f?[x×*]*)(?:\s*(?:[x×*]{1,2}|(?:re)?doubled))?)[\s,;]+(?:by\s+)?(.+)",
    re.IGNORECASE,
)


def word_of(name: str, details: DealDetails) -> str | None:
    """What was said in a call of one word."""
    made = details.call(name)
    return made.words[0] if made else None


def with_word(name: str, word: object, details: DealDetails, player: str | None = None) -> DealDetails:
    return details.with_call(name, [MadeCall(name, player, (str(word),))])


class Board(CallKind):
    """Later deals are numbered on from it."""

    name = "board"
    label = "Board"
    stage = Stage.OPENING
    needed = False

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        if deal.rules.scoring != DUPLICATE:
            return ()
        numbers = sorted({*range(1, BOARDS_IN_A_SET + 1), bridge_terms(deal.terms).board})
        return (CallPart(self.name, self.label, tuple(map(str, numbers))),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        return with_word(self.name, whole(chosen.get(self.name, ""), 1, LAST_BOARD), deal.details)

    def chosen(self, deal: Deal) -> dict[str, str]:
        return {self.name: str(bridge_terms(deal.terms).board)}

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        return self.make(deal, {self.name: line.text})

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        return word_of(self.name, deal.details) or ""

    def report(self, deal: Deal) -> dict[str, Any]:
        return {self.name: bridge_terms(deal.terms).board}


class Vulnerability(CallKind):
    """For one deal, where it is not as the board or the Chicago has it."""

    name = "vulnerable"
    label = "Vulnerable"
    stage = Stage.OPENING
    needed = False

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        if deal.rules.scoring == RUBBER:
            return ()
        return (CallPart(self.name, self.label, tuple(each.value for each in Vulnerable)),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        return with_word(self.name, Vulnerable.parse(chosen.get(self.name, "")), deal.details)

    def check(self, deal: Deal) -> None:
        if word_of(self.name, deal.details) != bridge_terms(deal.terms).vulnerable:
            raise InputError("in a rubber, a side is vulnerable once it has won a game")

    def chosen(self, deal: Deal) -> dict[str, str]:
        return {self.name: bridge_terms(deal.terms).vulnerable.value}

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        return self.make(deal, {self.name: line.text})

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        if deal.rules.scoring == RUBBER:
            return ""
        return word_of(self.name, deal.details) or ""

    def report(self, deal: Deal) -> dict[str, Any]:
        return dict(self.chosen(deal))


def _short(doubles: int) -> dict[str, str]:
    """The strains that are doubled so many times, each with its label, such as "♥ X"."""
    alike = {name: trump for name, (trump, own) in _STRAINS.items() if own == doubles}
    return {name: f"{trump.symbol if trump else 'NT'} {'X' * doubles}" for name, trump in alike.items()}


def contract_parts(contract: Contract, declarer: str | None) -> dict[str, str]:
    """A contract as its three taps."""
    if contract.passed_out:
        return {"level": ALL_PASS}
    strain = next(name for name, meant in _STRAINS.items() if meant == (contract.trump, contract.doubles))
    parts = {"level": str(contract.level), "strain": strain}
    if declarer:
        parts["declarer"] = declarer
    return parts


class ContractCall(CallKind):
    name = "contract"
    label = "Contract"
    asks = "What was the contract?"
    reserved = ("by", "doubled", "redoubled", "x", "xx")

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        leader = deal.tricks[0].leader if deal.tricks else deal.details.first
        suggested = leader and deal.terms.after(leader, -1)
        return (
            CallPart("level", "Level", (*map(str, LEVELS), ALL_PASS)),
            CallPart("strain", "Trumps", tuple(_STRAINS), apart=(("Doubled", _short(1)), ("Redoubled", _short(2)))),
            CallPart("declarer", "Declarer", deal.players, "player", likeliest=suggested),
        )

    def next_part(self, deal: Deal, chosen: Chosen) -> CallPart | None:
        return None if chosen.get("level") == ALL_PASS else super().next_part(deal, chosen)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        if missing := self.next_part(deal, chosen):
            raise InputError(f"the contract needs its {missing.label.lower()}")
        details = deal.details
        if chosen["level"] == ALL_PASS:
            return with_word(self.name, PASSED_OUT, replace(details, taken=None))
        if chosen["strain"] not in _STRAINS:
            raise InputError(f"choose {listed(_STRAINS, 'or')}")
        contract = Contract(whole(chosen["level"], LEVELS[0], LEVELS[-1]), *_STRAINS[chosen["strain"]])
        declarer = find_player(chosen["declarer"], deal.players)
        if deal.finished and not deal.plays and details.taken is None:  # it keeps its row, and waits for a result
            details = replace(details, unplayed=True)
        made = given_result(deal)
        if made is not None and not deal.plays:  # it was given as the declarer's, whoever that turns out to be
            details = replace(details, taken=tricks_by_seat(made, declarer, deal.players))
        return with_word(self.name, contract, details, declarer)

    def chosen(self, deal: Deal) -> dict[str, str]:
        terms = bridge_terms(deal.terms)
        return contract_parts(terms.contract, terms.declarer) if terms.contract else {}

    def clashes_with_rules(self, deal: Deal) -> Iterator[str]:
        if bridge_terms(deal.terms).contract == PASSED_OUT and (deal.plays or deal.details.taken):
            yield "All are said to have passed, but the deal was played."

    def _in_words(self, deal: Deal) -> str:
        terms = bridge_terms(deal.terms)
        if terms.contract is None:
            return ""
        return f"{terms.contract.symbol} by {terms.declarer}" if terms.declarer else "passed out"

    def rows(self, deal: Deal) -> list[OfferRow]:
        (row,) = super().rows(deal)
        offers = tuple(offer for offer in row.offers if not (offer.label == ALL_PASS and deal.plays))
        return [OfferRow(self.label, offers, self._in_words(deal))]

    def describe(self, deal: Deal, about: Chosen | None = None) -> list[str]:
        words = self._in_words(deal)
        return [f"The contract is {words}."] if words else []

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        with suppress(InputError):
            if Contract.parse(line.text).passed_out:
                return self.make(deal, contract_parts(PASSED_OUT, None))
        written = _CONTRACT_LINE.fullmatch(line.text)
        if written is None:
            raise InputError(f"{quoted(line.text)} is not a contract and its declarer; write 4HX Ann, or pass")
        return self.make(deal, contract_parts(Contract.parse(written[1]), line.player(written[2])))

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        terms = bridge_terms(deal.terms)
        if terms.declarer:
            return f"{terms.contract} {quote(terms.declarer)}"
        return str(terms.contract or "")

    def report(self, deal: Deal) -> dict[str, Any]:
        return {self.name: word_of(self.name, deal.details), "declarer": bridge_terms(deal.terms).declarer}


def honours_of(played: Played, trusting: bool = True) -> tuple[str, int] | None:
    """Who held honours, and for how many points: as the table said, or else as the cards show.

    Without `trusting`, cards that are not certain are left out.
    """
    if said := played.details.call(Honours.name):
        return (said.player, int(said.words[0])) if said.player else None
    hands: dict[str, set[Card]] = {player: set() for player in played.terms.players}
    for player, cards in played.details.hands:
        hands[player].update(cards)
    for trick in played.tricks:
        for turn in trick.turns:
            if turn.card and (turn.sure or trusting):
                hands[turn.player].add(turn.card)
    for player, hand in hands.items():
        if points := honours_in(hand, played.terms.trump):
            return player, points
    return None


class Honours(CallKind):
    name = "honours"
    label = "Honours"
    needed = False
    reserved = (NO_HONOURS,)

    def _they_score(self, deal: Deal) -> bool:
        return bool(deal.rules.scoring == RUBBER and deal.rules.honours)

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        if not self._they_score(deal):
            return ()
        points = CallPart(self.name, self.label, (NO_HONOURS, str(FOUR_HONOURS), str(ALL_HONOURS)))
        return points, CallPart("holder", "Honours held by", deal.players, "player")

    def next_part(self, deal: Deal, chosen: Chosen) -> CallPart | None:
        return None if chosen.get(self.name) == NO_HONOURS else super().next_part(deal, chosen)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        if not self._they_score(deal):
            raise InputError("honours do not score under these rules")
        points = one_of(chosen.get(self.name, ""), (NO_HONOURS, str(FOUR_HONOURS), str(ALL_HONOURS)))
        holder = None if points == NO_HONOURS else find_player(chosen.get("holder", ""), deal.players)
        return with_word(self.name, points, deal.details, holder)

    def clashes_with_play(self, deal: Deal) -> Iterator[str]:
        played = deal.scoring.played
        if self._they_score(deal) and deal.scored and honours_of(played) != honours_of(played, trusting=False):
            yield "The honours rest on a card that is not certain."

    def clashes_with_rules(self, deal: Deal) -> Iterator[str]:
        contract = bridge_terms(deal.terms).contract
        four = word_of(self.name, deal.details) == str(FOUR_HONOURS)
        if self._they_score(deal) and four and contract and contract.trump is None:
            yield f"At no trumps, honours are the four aces, and score {ALL_HONOURS}."

    def is_shown(self, deal: Deal) -> bool:
        return self._they_score(deal) and bridge_terms(deal.terms).declarer is not None

    def rows(self, deal: Deal) -> list[OfferRow]:
        (row,) = super().rows(deal)
        return [replace(row, made=self.write(deal, str) or "not claimed")]

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        *name, points = items(line.text, r"\s,;") or [""]
        if points.lower() == NO_HONOURS:
            return self.make(deal, {self.name: NO_HONOURS})
        if not name:
            raise InputError(f"say who held the honours and what they score, like this: Ann {FOUR_HONOURS}")
        return self.make(deal, {self.name: points, "holder": line.player(" ".join(name))})

    def write(self, deal: Deal, quote: Callable[[str], str]) -> str:
        said = deal.details.call(self.name)
        if said is None or not self._they_score(deal):
            return ""
        return f"{quote(said.player)} {said.words[0]}" if said.player else NO_HONOURS

    def report(self, deal: Deal) -> dict[str, Any]:
        return {}


def tricks_by_seat(made: int, declarer: str, players: tuple[str, ...]) -> tuple[int, ...]:
    """A result as each player's tricks: the declarer has the side's, and the opening leader the rest."""
    taken = {declarer: made, left_of(declarer, players): TRICKS - made}
    return tuple(taken.get(player, 0) for player in players)


def given_result(deal: Deal) -> int | None:
    """The declarer's tricks, where the table gave them as one figure."""
    declarer = bridge_terms(deal.terms).declarer
    if declarer is None or deal.details.taken is None:
        return None
    made = deal.taken[declarer]
    return made if deal.details.taken == tricks_by_seat(made, declarer, deal.players) else None


class ResultCall(CallKind):
    """The declarer's tricks as the table agreed them, with any that passed for a revoke."""

    name = "made"
    label = "Result"
    stage = Stage.AFTER_PLAY
    needed = False

    def parts(self, deal: Deal) -> tuple[CallPart, ...]:
        if bridge_terms(deal.terms).declarer is None:
            return ()
        return (CallPart(self.name, self.label, tuple(map(str, range(TRICKS + 1)))),)

    def make(self, deal: Deal, chosen: Chosen) -> DealDetails:
        declarer = bridge_terms(deal.terms).declarer
        if declarer is None:
            raise InputError("a result needs a contract and its declarer")
        taken = tricks_by_seat(whole(chosen.get(self.name, ""), 0, TRICKS), declarer, deal.players)
        return replace(deal.details, taken=taken, void=False, passed=False, written=(), caveats=(), checked=False)

    def chosen(self, deal: Deal) -> dict[str, str]:
        made = given_result(deal)
        return {} if made is None else {self.name: str(made)}

    def question(self, deal: Deal) -> str:
        declarer = bridge_terms(deal.terms).declarer
        if declarer and deal.unplayed and deal.finished:
            return f"How many tricks did {declarer} make?"
        return ""

    def clashes_with_rules(self, deal: Deal) -> Iterator[str]:
        """Certain tricks bound the result, unless some may have passed for a revoke."""
        outcome, declarer = outcome_of(deal), bridge_terms(deal.terms).declarer
        if deal.details.taken is None or outcome is None or outcome.made is None or declarer is None:
            return
        if any(found.kind == "revoke" and found.status != "corrected" for found in deal.infractions):
            return
        winners = [trick.winner for trick in deal.tricks if trick.winner and all(turn.sure for turn in trick.turns)]
        won = sum(winner in deal.terms.side_of(declarer) for winner in winners)
        if not won <= outcome.made <= won + TRICKS - len(winners):
            yield f"The result is {outcome.made} tricks, but {declarer}'s side won {won} of the {len(winners)} played."

    def is_shown(self, deal: Deal) -> bool:
        return bridge_terms(deal.terms).declarer is not None and not deal.plays

    def rows(self, deal: Deal) -> list[OfferRow]:
        contract, given = bridge_terms(deal.terms).contract, given_result(deal)
        assert contract
        offers = []
        for made in range(TRICKS + 1):
            label = f"{made} ({contract.result(made)})"
            offers.append(Offer(label, {self.name: str(made)}, made == given, likeliest=made == contract.needs))
        return [OfferRow(self.label, tuple(offers), self.write(deal, str))]

    def read(self, deal: Deal, line: CallLine) -> DealDetails:
        """Read the declarer's tricks; or `=`, `+1` or `-2`, counted from the contract."""
        contract, text = bridge_terms(deal.terms).contract, line.text.replace("−", "-")
        if contract and re.fullmatch(r"=|[+-]\d\d?", text):
            text = str(contract.needs + int(text.replace("=", "0")))
        return self.make(deal, {self.name: text})

    def report(self, deal: Deal) -> dict[str, Any]:
        outcome = outcome_of(deal) if deal.scored else None
        return {self.name: outcome and outcome.made, "score": outcome and outcome.score}
