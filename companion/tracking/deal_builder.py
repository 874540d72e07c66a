"""Derives a game's deals from its evidence and its constraints, one stretch of landings after another.

A stretch is the time from the end of one deal to the end of the next. It may turn out to hold no deal.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace

from companion.tracking.entering import enter, enter_open_hand
from companion.tracking.evidence import EvidenceLog
from companion.tracking.premises import called_terms, constraints, untouched
from companion.tracking.steadying import Steadier
from companion.tracking.weighing import OTHER_SCORE, chance_to_store, would_pass_for_sure
from scorekeeper import Deal, InputError
from scorekeeper.history import timeline
from scorekeeper.players import listed
from scorekeeper.tricks.confirmation import is_confirmed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.pins import is_own
from scorekeeper.tricks.records import DealRecord, Watch
from scorekeeper.undo import DERIVED
from vision.tracker.budget import NO_LIMIT, Budget, OutOfTime
from vision.tracker.constraints import Confirmed
from vision.tracker.deals import Tracker
from vision.tracker.explain import sentences
from vision.tracker.records import Gap, Landing
from vision.tracker.result import Layout, Reason, Result

CLEAR = 0.8  # the belief in a card from which it was seen
NAMED = 8  # cards in a note
MISFIT = "What the camera saw does not fit the deal as it was set by hand, so check its cards: {}."


def all_deals(game: TrickGame) -> list[Deal]:
    """Return the game's deals, even one that has not started."""
    return [after.deal for entry, after in timeline(game) if isinstance(entry, DealRecord) and after.deal]


def watch_of(deal: Deal) -> Watch:
    return deal.details.watch or Watch()


def _stray_notes(landings: Sequence[Landing], result: Result, when: str = "that are in no deal") -> list[str]:
    """Return notes on cards that were clearly seen, and are no plays."""
    if result.doubts:  # which name them already
        return list(sentences(result.doubts))
    cards = []
    for landing in sorted(landings, key=lambda each: each.time):
        clear = sum(chance for _, chance in landing.cards) > CLEAR
        name = "a joker" if landing.card.is_joker else landing.card.symbol
        if clear and result.reasons.get(landing.id) is not Reason.NO_CARD and name not in cards:
            cards.append(name)
    if not cards:
        return []
    if len(cards) > NAMED:
        cards = [*cards[: NAMED - 1], f"{len(cards) - NAMED + 1} more"]
    return [f"Cards were seen {when}: {listed(cards)}."]


@dataclass
class Progress:
    """What following a game has shown that is not in its ledger.

    It can all be worked out again from the game and the evidence, but for how old a doubt is.
    """

    scored_before: frozenset[int] = frozenset()  # the deals that are never dropped as no deal
    result: Result = field(default_factory=Result)  # of the latest stretch
    layouts: dict[int, Layout] = field(default_factory=dict)  # as each deal left the table
    skipped_until: float = 0.0  # the end of the latest stretch that held no deal
    skipped_notes: list[str] = field(default_factory=list)  # of such stretches, since the last deal
    open_notes: list[str] = field(default_factory=list)  # of the stretch that is being followed
    steadier: Steadier = field(default_factory=Steadier)
    updates: int | None = None  # how often the camera had spoken when the game was last brought up to it

    @classmethod
    def at_start(cls, game: TrickGame) -> "Progress":
        return cls(frozenset(deal.id for deal in game.deals if deal.scored))

    def copy(self) -> "Progress":
        return Progress(**{name: copy(value) for name, value in vars(self).items()})


class DealBuilder:
    """Runs the tracker over the evidence, and writes the deals that it finds into the game."""

    def __init__(self, game: TrickGame, evidence: EvidenceLog) -> None:
        self.progress = Progress.at_start(game)
        self._game, self._evidence, self._tracker = game, evidence, Tracker()

    @property
    def notes(self) -> list[str]:
        """Of the cards that were seen after the last deal."""
        return list(dict.fromkeys([*self.progress.skipped_notes, *self.progress.open_notes]))

    def watched(self) -> list[Deal]:
        return [deal for deal in all_deals(self._game) if deal.details.watch and watch_of(deal).landed]

    def ended(self) -> list[Deal]:
        """The deals that landings no longer go to."""
        return [deal for deal in self.watched() if watch_of(deal).until is not None]

    def followed(self) -> Deal | None:
        """The deal that landings still go to."""
        return next((deal for deal in self.watched() if watch_of(deal).until is None), None)

    def since(self) -> float:
        """When the stretch that is being followed began."""
        if deal := self.followed():
            return watch_of(deal).since
        return max([self.progress.skipped_until, *(watch_of(each).until or 0 for each in self.watched())])

    def _layout(self, deal: Deal, since: float) -> Layout:
        """What the deals before this one had learnt of the table, unless the camera or the players have moved."""
        earlier = [
            other for other in self.watched() if other.id != deal.id and other.plays and watch_of(other).since <= since
        ]
        for each in earlier:
            if each.id not in self.progress.layouts:
                self.progress.layouts[each.id] = Layout()
                self._read(each, watch_of(each).since, watch_of(each).until)
        if not earlier or earlier[-1].players != deal.players:
            return Layout()
        last = earlier[-1]
        layout = self.progress.layouts[last.id]
        between = self._evidence.between(watch_of(last).until or since, since)
        shifts = [record for record in between if isinstance(record, Gap) and record.shifted]
        if shifts:
            return Layout(maybe_turned=layout.maybe_turned or any(gap.cause == "moved" for gap in shifts))
        return layout

    def _read(
        self, deal: Deal, since: float, until: float | None, final: bool = False, budget: Budget = NO_LIMIT
    ) -> Result:
        tracker = self._tracker if until is None else Tracker()
        now = self._evidence.scored_until
        records = self._evidence.to_score(since, until)
        layout = self._layout(deal, since)
        said = constraints(deal)
        if is_confirmed(deal.details) or deal.id in self.progress.scored_before:
            said.append(Confirmed())
        result = tracker.read(records, said, called_terms(deal), now, layout, final or until is not None, budget)
        self.progress.layouts[deal.id] = result.layout
        return result

    def results(self) -> list[tuple[Deal, Result]]:
        """Return each deal that the camera saw, with the tracker's own result for it as if no more would come."""
        stretches = [(deal, watch_of(deal)) for deal in self.watched()]
        return [(deal, self._read(deal, watch.since, watch.until, final=True)) for deal, watch in stretches]

    def _landings(self, since: float, until: float | None = None) -> list[Landing]:
        return [each for each in self._evidence.to_score(since, until) if isinstance(each, Landing)]

    def let_go_if_ended(self) -> None:
        """Once a person has ended the deal that is being followed, no later landing goes to it."""
        deal = self.followed()
        if deal and watch_of(deal).ended:
            with self._game.step(DERIVED):
                self._game.mark(deal.id, watch=replace(watch_of(deal), until=round(self._evidence.now, 2)))

    def follow(self, final: bool = False, budget: Budget = NO_LIMIT) -> None:
        """Bring the game up to the evidence, or leave it for the next call if that takes more than the `budget`.

        With `final`, no more will come.
        """
        self.let_go_if_ended()  # as by a program, while the game was not open here
        with suppress(OutOfTime):
            while self._advance(final, budget):
                self._tracker = Tracker()
        if final:
            unscored = self._evidence.landings(max(self._evidence.scored_until, self.since()))
            self.progress.open_notes += _stray_notes(unscored, Result(), "in a pause")

    def _advance(self, final: bool, budget: Budget) -> bool:
        """Read the stretch that is being followed, and write it in. Returns whether it has ended."""
        game, deal, since = self._game, self.followed(), self.since()
        landings = self._landings(since)
        if not landings or (deal is None and game.winners):
            self.progress.result = Result()
            self.progress.open_notes = _stray_notes(landings, Result(), "after the game's end")
            return False
        self.progress.result = result = self._read(deal or game.current_deal, since, None, final, budget)
        self.progress.open_notes = []
        ends = result.ends if result.ends is not None and result.ends > since else None
        if deal and ends is None and not final:
            result = self.progress.steadier.steadied(result, deal, constraints(deal), self._evidence.scored_until)
        any_play_was_seen = any(isinstance(key, int) for key, _ in result.plays)
        if any_play_was_seen:
            with game.step(DERIVED):
                deal = deal or game.begin_deal()
                self.progress.layouts[deal.id] = result.layout
                strays = tuple(dict.fromkeys([*watch_of(deal).strays, *self.progress.skipped_notes]))
                self._write(deal, result, Watch(since, ends, strays=strays, landed=True), final=final)
            self.progress.skipped_notes = []
            return ends is not None
        self.progress.open_notes = _stray_notes(self._landings(since, ends), result)
        if deal:
            with game.step(DERIVED):
                self._write(deal, Result(), replace(watch_of(deal), since=ends or since), seen=False)
        if ends is not None:
            self.progress.skipped_until, self.progress.skipped_notes = ends, self.notes
        return ends is not None

    def _write(self, deal: Deal, result: Result, watch: Watch, seen: bool = True, final: bool = False) -> None:
        game, over, doubts = self._game, watch.until is not None, sentences(result.doubts)
        try:
            with game.step(DERIVED):
                if seen:
                    enter(game, deal, result, self._evidence.clock, over)
                else:
                    game.set_plays([play for play in deal.plays if is_own(play)], deal.id)
        except InputError as error:
            doubts, chance = (MISFIT.format(error), *doubts), None
        else:
            entered = game.find_deal(deal.id)
            chance = chance_to_store(entered, result.chance, over or final)
            if not doubts and would_pass_for_sure(entered, result.chance):
                doubts = (OTHER_SCORE,)
        notes = (*watch.strays, *sentences(result.notes))
        watch = replace(watch, doubts=doubts, notes=notes, laid=result.laid, improbable=result.improbable)
        watch = replace(watch, open_hand=enter_open_hand(game, game.find_deal(deal.id), result))
        game.mark(deal.id, watch=watch, chance=chance)
        open_deal = game.open_deal
        if over and open_deal and open_deal.id == deal.id and open_deal.started:
            game.end_deal()

    def revise(self, deal: Deal) -> None:
        """Work out a deal again whose stretch has ended. If that end falls away, so does what followed from it."""
        watch = watch_of(deal)
        later = [each for each in all_deals(self._game) if each.id != deal.id and each.number >= deal.number]
        if not watch.ended and len(later) <= 1 and all(map(untouched, later)):
            ends = self._read(deal, watch.since, None).ends
            if ends is None or self._evidence.landings(*sorted([ends, watch.until or 0])):
                self._reopen(deal, later)
                return
        self._write(deal, self._read(deal, watch.since, watch.until), watch)

    def _reopen(self, deal: Deal, later: Sequence[Deal]) -> None:
        for each in reversed(later):
            self._game.remove_deal(each.id)
        latest = timeline(self._game)[-1][0].id == deal.id
        raised = None if latest else deal.details.raised
        self._game.mark(deal.id, watch=replace(watch_of(deal), until=None), raised=raised)
        self.progress.skipped_until, self.progress.skipped_notes = 0.0, []

    def again(self) -> None:
        """Work out every deal afresh. Only up to the last that a person touched do they keep their stretches."""
        self.progress.scored_before = frozenset()
        with self._game.step(DERIVED):
            while (deals := all_deals(self._game)) and untouched(deals[-1]) and deals[-1].plays:
                if timeline(self._game)[-1][0].id != deals[-1].id:
                    break
                self._game.remove_deal(deals[-1].id)
            for id in [deal.id for deal in self.ended()]:
                with suppress(InputError):  # the deal before has taken its landings
                    self.revise(self._game.find_deal(id))
        self.follow(final=True)
