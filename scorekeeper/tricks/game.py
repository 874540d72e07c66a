"""A trick-taking game: all that a table can do to it, and all that it can be asked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.cards import Card, as_card
from scorekeeper.edits import Drop
from scorekeeper.errors import InputError
from scorekeeper.options import HouseRules, one_of
from scorekeeper.players import find_player, listed
from scorekeeper.tricks.arranging import Arranging
from scorekeeper.tricks.by_hand import ScoringByHand
from scorekeeper.tricks.calling import Calling
from scorekeeper.tricks.calls import Stage
from scorekeeper.tricks.corrections import Corrections
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import VERDICTS, Infraction
from scorekeeper.tricks.hands import check_hands
from scorekeeper.tricks.questions import settles
from scorekeeper.tricks.records import (
    CALLS,
    DealDetails,
    DealRecord,
    Ending,
    Play,
    Ruling,
)
from scorekeeper.tricks.standing import TrickStanding
from scorekeeper.tricks.terms import Terms


def _renumbered(rulings: Iterable[Ruling], ids: Mapping[int, int]) -> tuple[Ruling, ...]:
    """The rulings with each play's new id. One that rests on a play which has none is dropped."""
    kept = []
    for ruling in rulings:
        if all(play in ids for play, _, _ in ruling.basis):
            plays = tuple(ids[play] for play in ruling.plays)
            basis = tuple((ids[play], card, player) for play, card, player in ruling.basis)
            kept.append(replace(ruling, plays=plays, basis=basis))
    return tuple(kept)


class TrickGame(Corrections, Calling, ScoringByHand, Arranging):
    """Plays and deals are referred to by id. Where `deal` is left out, it is the one in progress.

    A method that raises has changed nothing. One that returns is one step for `undo`.
    """

    def __init_subclass__(cls) -> None:
        cls.kind = cls.variant.kind

    def __init__(self, players: Iterable[str], rules: HouseRules | None = None) -> None:
        seated = self._first_seats(players, self.variant.seats[1], self.variant.seats[0])
        rules = rules or self.variant.Rules()
        super().__init__(seated, rules, TrickStanding(seated, self._fitted(rules, seated), dict.fromkeys(seated, 0)))

    @property
    def players(self) -> tuple[str, ...]:
        return self._after().players

    @property
    def rules(self) -> Any:
        return self._after().variant.rules

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total over the complete deals that count. Those who left keep their last."""
        return dict(self._after().totals)

    @property
    def winners(self) -> tuple[str, ...]:
        """Who has won. Empty until the game is over."""
        return self._after().winners

    @property
    def sure(self) -> bool:
        return self._after().sure

    @property
    def dealer(self) -> str | None:
        """Who deals the deal in progress, or else the next. None until that has been set or can be told."""
        return self._after().dealer

    @property
    def clock(self) -> float:
        """The latest time recorded, in seconds of play."""
        return self._after().clock

    @property
    def deal(self) -> Deal | None:
        """The latest deal, finished or not."""
        return self._after().deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        found = (after.deal for entry, after in self._timeline() if isinstance(entry, DealRecord))
        return tuple(deal for deal in found if deal and deal.started)

    @property
    def open_deal(self) -> Deal | None:
        """The latest deal, unless it is finished."""
        return self._open_deal()

    @property
    def current_deal(self) -> Deal:
        """The open deal; or else the next as it would begin, whose id is 0."""
        deal = self._open_deal() or self._evaluate(DealRecord(0), self._after()).deal
        assert deal
        return deal

    @property
    def terms(self) -> Terms:
        """The terms of the current deal."""
        return self.current_deal.terms

    def find_deal(self, deal: int) -> Deal:
        return self._deal(deal)

    def begin_deal(self, *, fresh: bool = False, late: bool = False) -> Deal:
        """The open deal, which is begun if there is none.

        With `fresh`, one that has started is refused. With `late`, it is a new one even after the game's end.
        """
        with self.step("new deal"):
            if fresh:
                self._between_deals()
            return self._begin() if late else self._chosen(None)

    def insert_deal(self, before: int) -> int:
        """Make room for a deal that was forgotten, ahead of another. Returns its id; it is to be scored next."""
        with self.step("inserted deal"):
            return self._place(DealRecord(self._new_id(), details=DealDetails(raised=())), self._deal(before).id)

    def mark(self, deal: int, **changes: Any) -> None:
        """For a camera or a file: set a deal's `DealDetails` as they are, with no check."""
        with self.step("card seen"):
            self._mark(self._deal(deal), **changes)

    def restore_plays(self, plays: Sequence[Play], deal: int) -> None:
        """For a file: set a deal's plays as they were recorded, even where they do not fit its calls."""
        with self.step("plays"):
            self._rewrite(self._deal(deal), plays, exact=True)

    def adopt(self, deal: Deal, instead_of: int | None = None) -> dict[int, int]:
        """Make a deal of another game the next of this one, rulings and all. Returns each play's new id.

        With `instead_of`, it takes that deal's place, and keeps the opening and the calls that the table gave it.
        """
        old = None if instead_of is None else self._deal(instead_of)
        players = old.players if old else self.players
        if set(deal.players) != set(players):
            raise InputError(f"this deal is between {listed(deal.players)}, who are not that game's players")
        if deal.players not in [players[n:] + players[:n] for n in range(len(players))]:
            raise InputError("the players sit in another order in that game")
        with self.step("reviewed deal"):
            begun = self._blank_in_place_of(old) if old else self.begin_deal(fresh=True)
            self._adopt_calls(deal.details, begun)
            if old:
                self._adopt_calls(replace(old.details, turned=None, absent=None, hands=()), self._deal(begun.id))
            new_ids = self.set_plays([replace(play, id=0) for play in deal.plays], begun.id)
            ids = dict(zip((play.id for play in deal.plays), new_ids, strict=True))
            said = (
                "claimed",
                "claimer",
                "claimed_tricks",
                "void",
                "caveats",
                "checked",
                "accepted",
                "written",
                "remark",
            )
            rulings = _renumbered(deal.details.rulings, ids)
            self.mark(begun.id, rulings=rulings, **{name: getattr(deal.details, name) for name in said})
            if deal.details.entered is not None:
                self._enter_points(dict(zip(deal.players, deal.details.entered, strict=True)), begun.id, None, 0.0)
            if deal.details.taken is not None:
                self.enter_tricks(dict(zip(deal.players, deal.details.taken, strict=True)), begun.id)
            # Entering points or tricks has cleared these.
            cleared = ("caveats", "checked", "written", "chance")
            self._annotate(begun, **{name: getattr(deal.details, name) for name in cleared})
            if old and old.details.raised is not None:  # the table may still rule on a revoke that the new cards show
                found = self._deal(begun.id).infractions
                self._mark(begun, raised=tuple(sorted({play for each in found for play in each.plays})))
            return ids

    def _blank_in_place_of(self, old: Deal) -> Deal:
        details = DealDetails(dealer=old.details.dealer, first=old.details.first, calls=old.details.calls)
        blank = self._place(DealRecord(self._new_id(), details=details), old.id)
        self._record(Drop(old.id))
        return self._deal(blank)

    def _adopt_calls(self, details: DealDetails, begun: Deal) -> None:
        """Copy what was called in another game. A deal's opening stays that of its place in this one."""
        changes = {name: getattr(details, name) for name in CALLS if getattr(details, name)}
        merged = begun.details
        for call in self.variant.calls_at(Stage.BEFORE_PLAY, Stage.WITH_POINTS, Stage.AFTER_PLAY):
            if made := [each for each in details.calls if each.name == call.name]:
                merged = merged.with_call(call.name, made)
        changes["calls"] = merged.calls
        self.mark(begun.id, **changes)

    def claim(self, player: str | None, deal: int | None = None, *, tricks: int | None = None) -> None:
        """Give every unplayed card to a player; or to nobody, once the score is settled.

        Where the game allows it, `tricks` says how many of the rest that player's side takes. The others take the
        remainder. To claim a whole hand before its first card, as a file may, name the deal that was begun for it.
        """
        with self.step("claim"):
            chosen = self._chosen(deal)
            played = any(not play.withdrawn for play in chosen.plays)
            if not played and (deal is None or chosen.started):
                raise InputError("no card has been played in this deal, so there is nothing to claim")
            taken = {card for trick in chosen.tricks if trick.winner for card in trick.cards}
            left = set(chosen.terms.values) - taken - set(chosen.details.kitty)
            if len(chosen.tricks) >= chosen.terms.each and chosen.tricks[-1].winner:
                raise InputError("every card has been played, so there is nothing to claim")
            if player is None and left:
                raise InputError(f"say who takes the rest: {listed(sorted(left))} would still score")
            if player is None and not (chosen.terms.values or settles(chosen)):
                raise InputError("say who takes the rest: the score is not settled")
            claimer = player and find_player(player, chosen.terms.playing)
            if tricks == chosen.tricks_left:
                tricks = None
            if tricks is not None and not (claimer and chosen.variant.claims_some):
                raise InputError(f"in {chosen.variant.title} a claim is of all the remaining tricks")
            if tricks is not None and not 0 <= tricks <= chosen.tricks_left:
                raise InputError(f"{claimer} can claim from 0 to {chosen.tricks_left} tricks, not {tricks}")
            self._mark(chosen, claimed=True, guessed=False, claimer=claimer, claimed_tricks=tricks)
            self._end_by_hand(chosen)

    def show_hand(self, player: str, cards: Iterable[Card | str], deal: int | None = None) -> None:
        """Say what a player was dealt, or some of it, in place of whatever was said before. It proves revokes."""
        with self.step("hand"):
            chosen = self._chosen(deal)
            hands = dict(chosen.details.hands) | {
                find_player(player, chosen.players): tuple(sorted(map(as_card, cards)))
            }
            check_hands(hands, chosen.terms)
            self._mark(chosen, hands=tuple((each, hands[each]) for each in chosen.players if hands.get(each)))

    def show_kitty(self, cards: Iterable[Card | str], deal: int | None = None) -> None:
        """Name cards that were not dealt, where a claim or an unknown card leaves them open."""
        with self.step("kitty"):
            chosen, named = self._chosen(deal), tuple(sorted(set(map(as_card, cards))))
            if len(named) > chosen.terms.unplayed:
                raise InputError(f"{chosen.terms.unplayed} cards go undealt, not {len(named)}")
            played = {play.card for play in chosen.plays if not play.withdrawn}
            if wrong := [card for card in named if card in played or card not in chosen.terms.cards]:
                raise InputError(f"{wrong[0]} was played, or is not in this deck")
            self._mark(chosen, kitty=named)

    def misdeal(self, deal: int | None = None) -> None:
        """Void a deal: it has no points, and is dealt again as it was."""
        with self.step("misdeal"):
            chosen = self._chosen(deal)
            self._mark(chosen, void=True, passed=False)
            self._end_by_hand(chosen)

    def rule(self, infraction: Infraction, verdict: str) -> None:
        """Uphold, waive or dismiss a finding. The ruling lapses if a card or seat in it changes."""
        deal, _ = self._holding(infraction.plays[0])
        verdict = one_of(verdict, VERDICTS)
        # Other rulings may since have changed its status, and what it is said to cost.
        as_seen: dict[str, Any] = {"status": infraction.status, "explanation": infraction.explanation}
        same = (found for found in deal.infractions if replace(found, **as_seen) == infraction)
        now = next(same, None)
        if now is None:
            raise InputError("the cards have changed since that was found; look at it again")
        if now.player is None:
            raise InputError("nobody can be ruled on until a later card shows who revoked")
        if now.status in ("corrected", "late"):
            raise InputError(f"that needs no ruling: it was {now.status.replace('late', 'found late')}")
        details, ruling = deal.details, Ruling(now.kind, now.plays, verdict, now.basis)
        kept = [old for old in details.rulings if (old.kind, old.plays) != (ruling.kind, ruling.plays)]
        with self.step("ruling"):
            self._mark(deal, rulings=(*kept, ruling))

    def end_deal(self) -> None:
        """Score the latest deal as it stands. Until it is complete, it adds nothing to the totals."""
        with self.step("end of deal"):
            self._close()

    def remove_deal(self, deal: int) -> None:
        with self.step("removed deal"):
            self._record(Drop(self._deal(deal).id))

    def end(self) -> None:
        """End the game as it stands. A deal in progress does not count."""
        with self.step("end of game"):
            self._close()
            self._record(Ending(self._new_id()))
