"""Bridge as a game of tricks."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.bridge.calls import (
    Board,
    ContractCall,
    Honours,
    ResultCall,
    Vulnerability,
    contract_parts,
    honours_of,
    word_of,
)
from scorekeeper.bridge.columns import COLUMNS, across_the_line, wins_a_game
from scorekeeper.bridge.contract import PASSED_OUT, Contract
from scorekeeper.bridge.revokes import declarers_tricks, revoke_remark
from scorekeeper.bridge.rubber import SIDES, Rubber, score_rubber
from scorekeeper.bridge.rules import CHICAGO, DUPLICATE, RUBBER, BridgeRules
from scorekeeper.bridge.scoring import GAME, north_south_score
from scorekeeper.bridge.seats import TRICKS, Vulnerable, dealer_of_board, vulnerable_in_chicago, vulnerable_on_board
from scorekeeper.bridge.terms import BridgeOutcome, BridgeTerms, bridge_terms, outcome_of, player_at, seat_of
from scorekeeper.cards import DECK, Suit
from scorekeeper.players import listed
from scorekeeper.sheet import AcrossTheLine
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import DealDetails
from scorekeeper.tricks.terms import Terms
from scorekeeper.tricks.turning_points import TurningPoint, needing
from scorekeeper.tricks.variant import DealStart, Outcome, Played, Variant, tricks_of

CHICAGO_DEALS = 4
SLAM_LEVEL = 6
MOST_POINTS = 7_750  # seven no trumps redoubled and vulnerable, with no trick taken, against four aces
_PACK = frozenset(DECK)


def _by_player(by_side: Mapping[str, int], players: Sequence[str]) -> dict[str, int]:
    return {player: by_side[seat_of(player, players).side] for player in players}


def _carry(rubber: Rubber, players: Sequence[str]) -> dict[str, int]:
    """A rubber as the figure that each player carries to the next deal: 160 is one game, and 60 towards the next."""
    return _by_player({side: rubber.games[side] * GAME + rubber.part_scores[side] for side in SIDES}, players)


def _rubber(start: DealStart) -> Rubber:
    carried = {side: start.carry.get(player, 0) for side, player in zip(SIDES, start.players, strict=False)}
    return Rubber({side: carried[side] // GAME for side in SIDES}, {side: carried[side] % GAME for side in SIDES})


class BridgeVariant(Variant[BridgeRules]):
    kind = "bridge"
    title = "Bridge"
    Rules = BridgeRules
    calls = (Board(), Vulnerability(), ContractCall(), Honours(), ResultCall())
    columns = COLUMNS
    claims_some = True
    result_call = ResultCall.name

    def place_in_cycle(self, start: DealStart, details: DealDetails) -> int:
        board = word_of(Board.name, details)
        return int(board) - 1 if board else start.cycle

    def dealer(self, start: DealStart, details: DealDetails) -> str:
        """The board says who deals, unless the table does. Outside duplicate, the deal then moves round."""
        by_board = self.rules.scoring == DUPLICATE or details.call(Board.name) is not None
        if start.dealer and (details.dealer or not by_board):
            return start.dealer
        return player_at(dealer_of_board(self.place_in_cycle(start, details) + 1), start.players)

    def _vulnerable(self, start: DealStart, details: DealDetails) -> Vulnerable:
        place = self.place_in_cycle(start, details)
        if self.rules.scoring == RUBBER:
            return _rubber(start).vulnerable
        if said := word_of(Vulnerability.name, details):
            return Vulnerable(said)
        if self.rules.scoring == DUPLICATE:
            return vulnerable_on_board(place + 1)
        return vulnerable_in_chicago(place, seat_of(self.dealer(start, details), start.players))

    def terms(self, start: DealStart, details: DealDetails) -> Terms:
        called = details.call(ContractCall.name)
        contract = Contract.parse(called.words[0]) if called else None
        declarer = called.player if called else None
        trumps: tuple[Suit | None, ...] = (None, *Suit)
        if contract:
            trumps = (contract.trump,)
        elif details.trump or details.no_trump:  # as a review of photographs supposes them
            trumps = (details.trump,)
        return BridgeTerms(
            players=start.players,
            clockwise=start.clockwise,
            cards=_PACK,
            each=TRICKS,
            sides=start.partners,
            dealer=self.dealer(start, details),
            first=start.after(declarer) if declarer else details.first,
            trump=trumps[0],
            trumps=trumps,
            board=self.place_in_cycle(start, details) + 1,
            vulnerable=self._vulnerable(start, details),
            contract=contract,
            declarer=declarer,
            rubber=_rubber(start) if self.rules.scoring == RUBBER else None,
        )

    def needs_no_play(self, details: DealDetails) -> bool:
        return word_of(ContractCall.name, details) == str(PASSED_OUT)

    def points_range(self, terms: Terms) -> tuple[int, int]:
        return 0, MOST_POINTS

    def revoke_remark(self, played: Played, found: Infraction) -> str:
        return revoke_remark(played, found)

    def score(self, played: Played) -> Outcome:
        terms = bridge_terms(played.terms)
        if terms.contract is None or terms.declarer is None:
            return BridgeOutcome(dict.fromkeys(terms.players, 0), played.start.carry)
        made = declarers_tricks(played)
        score = north_south_score(terms.contract, terms.seat_of(terms.declarer), made, terms.vulnerable)
        if terms.rubber:
            return self._score_rubber(played, made, score)
        points = _by_player({"NS": max(score, 0), "EW": max(-score, 0)}, terms.players)
        return BridgeOutcome(points, made=made, score=score)

    def _score_rubber(self, played: Played, made: int, score: int) -> Outcome:
        terms = bridge_terms(played.terms)
        assert terms.rubber and terms.contract and terms.declarer
        honours, remark = {}, ""
        if self.rules.honours and (held := honours_of(played)):
            holder, points = held
            honours, remark = {terms.seat_of(holder).side: points}, f"{points} for {holder}'s honours"
        written = score_rubber(terms.rubber, terms.contract, terms.seat_of(terms.declarer), made, honours)
        news = ""
        if written.game:
            news = f"{'Rubber' if written.bonus else 'Game'} to {listed(terms.side_of(terms.declarer))}"
        return BridgeOutcome(
            _by_player({side: written.below[side] + written.above[side] for side in SIDES}, terms.players),
            _carry(written.after, terms.players),
            remark=remark,
            news=news,
            ends_game=bool(written.bonus) and not self._has_own_end,
            made=made,
            score=score,
            rubber=written,
        )

    @property
    def _has_own_end(self) -> bool:
        return bool(self.rules.target or self.rules.deals)

    def is_over(self, totals: Sequence[int], deals: int, clock: float) -> bool:
        if self.rules.scoring == CHICAGO and not self._has_own_end:
            return deals >= CHICAGO_DEALS
        return super().is_over(totals, deals, clock)

    def closing_points(self, start: DealStart) -> Outcome | None:
        bonus = _rubber(start).unfinished_bonus()
        if self.rules.scoring != RUBBER or not any(bonus.values()):
            return None
        return Outcome(_by_player(bonus, start.players), remark="unfinished rubber")

    def counts(self, deal: Deal) -> dict[str, list[str]]:
        """Contracts are the declarer's. A slam is bid by both partners, so it counts for both."""
        terms, outcome = bridge_terms(deal.terms), outcome_of(deal)
        if terms.contract is None or terms.declarer is None or outcome is None or outcome.made is None:
            return {}
        is_made = outcome.made >= terms.contract.needs
        is_slam = is_made and terms.contract.level >= SLAM_LEVEL
        return {
            "Contracts": [terms.declarer],
            "Contracts made": [terms.declarer] if is_made else [],
            "Slams made": list(terms.side_of(terms.declarer)) if is_slam else [],
        }

    def rules_off(self, deal: Deal) -> bool:
        return wins_a_game(deal)

    def across_the_line(self, deal: Deal) -> AcrossTheLine | None:
        return across_the_line(deal)

    def opening_words(self, deal: Deal) -> str:
        terms = bridge_terms(deal.terms)
        vulnerable = [player for player in terms.players if terms.vulnerable.holds(terms.seat_of(player))]
        if len(vulnerable) == len(terms.players):
            words = "All are vulnerable."
        elif vulnerable:
            words = f"{listed(vulnerable)} are vulnerable."
        else:
            words = "Nobody is vulnerable."
        if terms.contract and terms.declarer:
            words += f" {terms.declarer} plays {terms.contract.symbol}."
        return words

    def briefing(self, start: DealStart, terms: Terms) -> Iterator[str]:
        if self.rules.scoring == DUPLICATE:
            yield f"This is board {bridge_terms(terms).board}."
        yield f"{terms.players[0]} sits North."
        rubber = bridge_terms(terms).rubber
        for side, players in zip(SIDES, terms.sides, strict=True):
            if rubber and rubber.part_scores[side]:
                yield f"{listed(players)} have {rubber.part_scores[side]} towards game."

    def turning_points(self, played: Played) -> Iterator[TurningPoint]:
        terms = bridge_terms(played.terms)
        if terms.contract and terms.declarer:
            yield from needing(played, terms.side_of(terms.declarer), terms.contract.needs)

    def progress(self, played: Played) -> dict[str, str]:
        terms = bridge_terms(played.terms)
        words = {}
        for player, tricks in played.by_side(played.taken).items():
            if terms.contract and terms.declarer in terms.side_of(player):
                words[player] = tricks_of(tricks, terms.contract.needs)
            else:
                words[player] = tricks_of(tricks)
        return words


class Bridge(TrickGame):
    """The players are North, East, South and West, in that order."""

    variant = BridgeVariant

    def set_contract(self, contract: str, declarer: str | None = None, deal: int | None = None) -> None:
        """Give a contract such as "4HX" and its declarer, or "pass"."""
        self.call(ContractCall.name, contract_parts(Contract.parse(contract), declarer), deal)

    def set_made(self, tricks: int, deal: int | None = None) -> None:
        """Score a deal from the declarer's tricks, as the table agreed them."""
        self.call(ResultCall.name, {ResultCall.name: str(tricks)}, deal)

    def set_board(self, board: int, deal: int | None = None) -> None:
        """Number a deal. Later ones are numbered on from it."""
        self.call(Board.name, {Board.name: str(board)}, deal)
