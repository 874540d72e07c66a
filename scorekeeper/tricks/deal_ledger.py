"""The bookkeeping under a trick-taking game: finding, opening, rewriting and closing deals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.cards import DECK
from scorekeeper.edits import Adjustment, Drop
from scorekeeper.errors import InputError
from scorekeeper.ledger import Ledger
from scorekeeper.players import find_player
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.layout import split
from scorekeeper.tricks.pins import with_pins
from scorekeeper.tricks.records import EVENTS, DealRecord, Ending, Entry, Keep, Mark, Pin, Play, Splice
from scorekeeper.tricks.referee import if_trusted
from scorekeeper.tricks.standing import TrickStanding, adjusted, advance, is_brought_over, with_carry_of_totals


def _worked_out(deal: Deal) -> tuple[int, ...]:
    """A deal's points by seat, before any that were kept or written in."""
    return tuple(deal.outcome.points[player] for player in deal.players)


class DealLedger(Ledger[Entry, TrickStanding]):
    _EVENTS = EVENTS

    def _advance(self, entry: Entry, before: TrickStanding) -> TrickStanding:
        return advance(entry, before)

    def _adjusted(self, points: Mapping[str, int], before: TrickStanding) -> TrickStanding:
        return adjusted(points, before)

    def _after_adjustment(self, entry: Adjustment, before: TrickStanding) -> TrickStanding:
        now = super()._after_adjustment(entry, before)
        if entry.brought_over:
            return with_carry_of_totals(now, dict(entry.points))
        return now

    def _side_of(self, player: str, standing: TrickStanding) -> tuple[str, ...]:
        return standing.side_of(player)

    def _is_brought_over(self, entry: Adjustment, before: TrickStanding) -> bool | None:
        return is_brought_over(entry, before) if before.variant.totals_hold_carry else None

    def _top(self) -> int | None:
        """Seats and rules that were put right before play began stay ahead, as they say who the partners are."""
        rows = (entry for entry in self._entries if isinstance(entry, DealRecord | Adjustment | Ending))
        return next((entry.id for entry in rows), None)

    def _apply(self, event: Any) -> None:
        if isinstance(event, Splice | Mark | Keep):
            old = self._entry(event.deal, DealRecord)
            self._put(self._find(event.deal), old, self._edited(old, event))
        else:
            super()._apply(event)

    def _edited(self, record: DealRecord, event: Splice | Mark | Keep) -> DealRecord:
        if isinstance(event, Keep):
            return replace(record, kept=event.points)
        if isinstance(event, Mark):
            return replace(record, details=event.details, kept=None)
        plays = [play for play in record.plays if play.id not in event.remove]
        at = 0 if event.after is None else [play.id for play in plays].index(event.after) + 1
        self._last_id = max([self._last_id, *(play.id for play in event.plays)])
        return replace(record, plays=(*plays[:at], *event.plays, *plays[at:]), kept=None)

    def _conclude(self, first: int, touched: set[int]) -> None:
        """Keep the points of each deal that was changed, and of any later one whose score that changes."""
        earlier: DealLedger | None = None
        for at in range(first, len(self._entries)):
            record = self._entries[at]
            if isinstance(record, DealRecord) and (deal := self._after(at + 1).deal) and deal.scored:
                points, chained = _worked_out(deal), deal.variant.chained
                if record.kept is None and (record.id in touched or chained):
                    results = self._results[at:]  # keeping the points just worked out changes no result
                    self._record(Keep(record.id, points))
                    self._results += results
                elif chained and record.kept != points:
                    # Points that were kept may differ from today's reckoning. Only this step's doing moves them.
                    earlier = earlier or self._before_step()
                    if record.id not in earlier._ids or _worked_out(earlier._deal(record.id)) != points:  # noqa: SLF001
                        self._record(Keep(record.id, points))

    def _deal(self, id: int) -> Deal:
        deal = self._after(self._find(id) + 1).deal
        if deal is None or deal.id != id:
            raise InputError("that deal is no longer there")
        return deal

    def _holding(self, play: int) -> tuple[Deal, int]:
        """The deal that holds a play, and the play's place in it."""
        for record in reversed(self._entries):
            if isinstance(record, DealRecord):
                for at, each in enumerate(record.plays):
                    if each.id == play:
                        return self._deal(record.id), at
        raise InputError("that play is no longer there")

    def _open_deal(self) -> Deal | None:
        deal = self._after().deal
        return deal if deal and not deal.finished else None

    def _chosen(self, id: int | None) -> Deal:
        """The deal with this id; or else the one in progress, which is begun if there is none."""
        if id is not None:
            return self._deal(id)
        if self._after().winners:
            raise InputError("the game is over")
        return self._open_deal() or self._begin()

    def _begin(self) -> Deal:
        self._close()
        self._record(record := DealRecord(self._new_id()))
        return self._deal(record.id)

    def _close(self) -> None:
        """Score the latest deal: a revoke that comes to light after this is late."""
        deal = self._after().deal
        if deal is None or deal.details.raised is not None:
            return
        if not deal.started:
            self._record(Drop(deal.id))
            return
        found = deal.infractions + if_trusted(deal).infractions  # an open question is no delay of the table's
        raised = {play for each in found if each.kind == "revoke" for play in each.plays}
        self._annotate(deal, raised=tuple(sorted(raised)))
        self._end_by_hand(deal)

    def _between_deals(self) -> None:
        deal = self._open_deal()
        if deal and deal.started:
            raise InputError("finish the deal first, or call it a misdeal")
        self._close()

    def _end_by_hand(self, deal: Deal) -> None:
        """Tell the camera that a person has cut short the deal that it follows. `deal` is as it stood before."""
        watch = deal.details.watch
        if watch and watch.landed and watch.until is None and not deal.finished:
            self._annotate(deal, watch=replace(watch, ended=True))

    def _pin(self, deal: Deal, pins: Iterable[Pin]) -> None:
        """Keep what a person has said of a deal's landings. Of a play that has no landing there is nothing to keep."""
        self._mark(deal, pins=with_pins(deal.details.pins, (pin for pin in pins if pin.landing)))

    def _annotate(self, deal: Deal, **changes: Any) -> None:
        """Set details that do not bear on the points, which stay as they were scored."""
        kept = self._entry(deal.id, DealRecord).kept
        if self._mark(deal, **changes) and kept is not None:
            self._record(Keep(deal.id, kept))

    def _mark(self, deal: Deal, **changes: Any) -> bool:
        """Change some of a deal's details, which has it scored afresh. Returns whether anything changed."""
        old = self._entry(deal.id, DealRecord).details
        if (details := replace(old, **changes)) != old:
            self._record(Mark(deal.id, details))
        return bool(details != old)

    def _rewrite(self, deal: Deal, plays: Sequence[Play], exact: bool = False) -> list[int]:
        """Make these the deal's plays, recording only what differs. Returns their ids."""
        old = deal.plays
        held = {play.id for play in old}
        new = [play if play.id in held else replace(play, id=self._new_id()) for play in plays]
        self._check(deal, new, exact)
        same = 0
        while same < min(len(old), len(new)) and old[same] == new[same]:
            same += 1
        tail = 0
        while same + tail < min(len(old), len(new)) and old[-1 - tail] == new[-1 - tail]:
            tail += 1
        remove = tuple(play.id for play in old[same : len(old) - tail])
        put = tuple(new[same : len(new) - tail])
        if put or remove:
            self._record(Splice(deal.id, new[same - 1].id if same else None, remove, put))
            self._mark(deal, checked=False)
        return [play.id for play in new]

    @staticmethod
    def _check(deal: Deal, plays: list[Play], exact: bool) -> None:
        """Refuse what no table could do, and name the players that must not be left to chance."""
        terms, seen = deal.terms, set(deal.details.kitty)
        if len({play.id for play in plays}) < len(plays):
            raise InputError("the same play is given twice")
        for at, play in enumerate(plays):
            if play.player is not None and play.player not in deal.players:
                plays[at] = replace(play, player=find_player(play.player, deal.players))
            if plays[at].player in terms.sitting_out and not exact and play not in deal.plays:
                raise InputError(f"{plays[at].player} sits this deal out")
            if play.card and play.card not in terms.cards:
                raise InputError(terms.why_not_in_pack(play.card))
            if play.withdrawn and play.player is None:
                raise InputError("say who took the card back")
            if play.card and not play.withdrawn:
                if play.card in seen:
                    raise InputError(f"{play.card} is already in this deal")
                seen.add(play.card)
        most_tricks = len(DECK) if exact else max(terms.each, len(deal.tricks))
        if len(split(plays, len(terms.playing))) > most_tricks:
            raise InputError(f"a deal has only {terms.each} tricks")
        lead = next((at for at, play in enumerate(plays) if not play.withdrawn), None)
        if lead is not None and plays[lead].player is None and not exact:
            leader = deal.tricks[0].leader if deal.tricks else deal.turn
            if leader is None:
                raise InputError("say who makes the first lead")
            plays[lead] = replace(plays[lead], player=leader)
