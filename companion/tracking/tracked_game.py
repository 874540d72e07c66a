"""One game's evidence, and the one door through which it and people's edits reach the game."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from companion.following import Seen
from companion.tracking import problems
from companion.tracking.album import Album
from companion.tracking.deal_builder import DealBuilder, all_deals, watch_of
from companion.tracking.evidence import EvidenceLog
from companion.tracking.pins import called_terms, ended_by_hand, facts, pinned
from companion.tracking.undoing import FOLLOWED, Undoing
from scorekeeper import Deal, StorageError, Store, report
from scorekeeper.history import steps
from scorekeeper.tricks.confirmation import is_confirmed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.records import Watch
from vision.index import Array
from vision.tracker.explain import sentence
from vision.tracker.records import Record, decode, encode
from vision.tracker.result import Layout

LOST = "I see cards being played but cannot follow."
FORGOTTEN = "What the camera saw of this deal could not be read back, so check its cards."


@dataclass(frozen=True)
class Trouble:
    """Why the table cannot be followed just now, and the quickest ways back."""

    text: str
    offers: tuple[str, ...] = ()  # "first-lead", "won-cards"


def _needs_revising(before: Deal, after: Deal) -> bool:
    """Whether an edit changed what the tracker is told of a deal that the camera had already left behind."""
    watch = watch_of(after)
    if watch.until is None or after.typed or after.void or watch.ended != watch_of(before).ended:
        return False
    return facts(after) != facts(before) or called_terms(after) != called_terms(before) or after.plays != before.plays


class TrackedGame:
    """Writes what the camera saw into a game. Edit the game as any other, then call `reconsider`. For one thread."""

    def __init__(
        self, game: TrickGame, store: Store | None = None, id: int | None = None, records: Iterable[Record] = ()
    ) -> None:
        self.game, self._store, self._id = game, store, id
        self._final = True  # while no camera is on
        try:
            self._evidence = EvidenceLog([*records, *map(decode, store.evidence(id) if store and id else ())])
        except (StorageError, ValueError):
            self._evidence, self._id = EvidenceLog(), None  # nothing is added to what is damaged
        self._album = Album(store, id, (play for deal in game.deals for play in deal.plays))
        self._deal_builder = DealBuilder(game, self._evidence)
        self._orphans = self._without_landings()  # deals whose evidence is lost
        self._undoing = Undoing(game, rewinds=not self._orphans)
        self._updates = 0  # how often the camera has spoken
        # The report hangs on what the deal builder remembers as well as on the game, so undo brings both back.
        self._checkpoints: dict[int, tuple[DealBuilder, int]] = {}  # by `Undoing.place`, each with `_updates`
        self._stored_as_scored = {deal.id for deal in game.deals if deal.scored and not is_confirmed(deal.details)}
        self._remember_game()

    def move_to(self, store: Store | None, id: int | None) -> None:
        """Keep the evidence elsewhere from now on, all that there is of it included."""
        self._store, self._id = store, id
        self._album.move_to(store, id)
        self._evidence.unsaved = {record.id: record for record in self._evidence}
        with suppress(StorageError):  # it is tried again with the next record
            self._save()

    def _save(self) -> None:
        if self._evidence.unsaved and self._store and self._id:
            self._store.add_evidence(self._id, map(encode, self._evidence.unsaved.values()))
        self._evidence.unsaved.clear()

    def _has_landings_of(self, deal: Deal) -> bool:
        return all(self._evidence.get(play.landing) for play in deal.plays if play.landing)

    def _without_landings(self) -> set[int]:
        return {deal.id for deal in self._deal_builder.watched() if not self._has_landings_of(deal)}

    def _remember_game(self) -> None:
        """Remember the game as it now stands, so that any later change is known to be a person's."""
        self._steps = len(steps(self.game))
        self._deals = {deal.id: deal for deal in all_deals(self.game)}
        self._known_setting = self._setting()
        self._place = self._undoing.place

    def _setting(self) -> object:
        """What the cards that are in no deal yet would be read against."""
        finished = [deal.id for deal in all_deals(self.game) if deal.finished and not watch_of(deal).landed]
        return len(self.game.players), self.game.rules, finished[-1:], bool(self.game.winners)

    @property
    def clock(self) -> float:
        """Seconds of play, as far as the camera or the game knows."""
        return max(self._evidence.clock(self._evidence.now), self.game.clock)

    @property
    def notes(self) -> list[str]:
        """Of cards that were seen after the last deal. Earlier notes are their deal's."""
        return self._deal_builder.notes

    @property
    def layout(self) -> Layout:
        """What has been learnt of where the seats are."""
        return self._deal_builder.result.layout

    @property
    def trouble(self) -> Trouble | None:
        result = self._deal_builder.result
        if not result.lost:
            return None
        text = LOST
        if result.doubts:
            text += f" {sentence(result.doubts[-1])}"
        return Trouble(text, ("first-lead", "won-cards"))

    def report(self) -> dict[str, Any]:
        whole = report(self.game)
        return whole | {"notes": [*whole["notes"], *self.notes]}

    def update(self, seen: Seen) -> None:
        self.reconsider()
        deal = self.game.open_deal
        self._final = seen.last
        self._updates += 1
        self._evidence.take(seen, dealing=bool(deal and deal.plays))
        self._album.take(seen, self._evidence.id_offset)
        self._follow()

    def _follow(self) -> None:
        before = self._deals
        try:
            self._save()  # first, so that no stored play lacks its landing
        finally:
            self._detach_orphans()
            self._deal_builder.follow(self._final)
            if self._steps != len(steps(self.game)):
                self._keep_scored()
                self._remember_game()
                changed = (deal for id, deal in self._deals.items() if deal is not before.get(id))
                self._album.claim(play for deal in changed for play in deal.plays)

    def _keep_scored(self) -> None:
        """A deal that had points when the game was opened does not lose them by being worked out again."""
        with self.game.step(FOLLOWED):
            for deal in self.game.deals:
                if deal.awaits_confirmation and deal.id in self._stored_as_scored:
                    self.game.mark(deal.id, accepted=True)

    def _detach_orphans(self) -> None:
        """Deals whose landings are lost stand as they are, as if they had been typed."""
        if not self._orphans:
            return
        with self.game.step(FOLLOWED):
            for deal in all_deals(self.game):
                if deal.id not in self._orphans:
                    continue
                caveats = deal.details.caveats
                if not deal.finished:
                    caveats = (*caveats, FORGOTTEN)
                watch = Watch(doubts=watch_of(deal).doubts, notes=watch_of(deal).notes)
                self.game.mark(deal.id, watch=watch, caveats=caveats, pins=())
                self.game.set_plays([replace(play, landing=0) for play in deal.plays], deal.id)
        self._orphans = set()

    def reconsider(self) -> None:
        """Take whatever a person has changed in the game as their word on the evidence."""
        if self._steps == len(steps(self.game)):
            return
        self._undoing.forget()
        self._checkpoint()
        if self._evidence:
            with self.game.step(FOLLOWED):
                self._take_edits()
            self._follow()
        self._keep_scored()
        self._remember_game()

    def _take_edits(self) -> None:
        """Turn what a person has changed into pins, and work out again each ended deal that they bear on."""
        game, deal_builder = self.game, self._deal_builder
        remaining = {deal.id for deal in all_deals(game)}
        to_revise = []
        for deal in deal_builder.watched():
            before = self._deals.get(deal.id)
            if before is None or before is deal or deal.id in self._orphans:
                continue
            self._pin_edits(before, deal)
            if _needs_revising(before, game.find_deal(deal.id)):
                to_revise.append(deal.id)
        for id in reversed(to_revise):
            deal_builder.revise(game.find_deal(id))
        deleted = any(watch_of(deal).landed and id not in remaining for id, deal in self._deals.items())
        if deal_builder.followed() is None and (deleted or self._known_setting != self._setting()) and not game.winners:
            self._skip_landings()

    def _pin_edits(self, before: Deal, after: Deal) -> None:
        pins, plays = pinned(before, after, self._evidence)
        watch = watch_of(after)
        if watch.until is None and ended_by_hand(before, after):
            watch = replace(watch, until=round(self._evidence.now, 2), ended=True)
        self.game.set_plays(plays, after.id)
        self.game.mark(after.id, pins=pins, watch=watch)

    def _skip_landings(self) -> None:
        """What has landed so far is dealt with, and no part of the next deal."""
        if self._evidence.landings(self._deal_builder.since()):
            self.game.mark(self.game.begin_deal().id, watch=Watch(round(self._evidence.now, 2), landed=True))

    @property
    def next_undo(self) -> str | None:
        return self._undoing.next_undo

    @property
    def next_redo(self) -> str | None:
        return self._undoing.next_redo

    def undo(self) -> None:
        """Take back the last thing that a person did, however many cards have been seen since."""
        self._move_in_history(self._undoing.undo)

    def redo(self) -> None:
        self._move_in_history(self._undoing.redo)

    def _checkpoint(self) -> None:
        """Keep what the deal builder remembers of the game as it was last noted, to come back to."""
        self._checkpoints[self._place] = DealBuilder(self.game, self._evidence, like=self._deal_builder), self._updates

    def _move_in_history(self, move: Callable[[], None]) -> None:
        """Undo or redo, take up where the deal builder then was, and follow only what the camera has seen since."""
        self.reconsider()
        self._checkpoint()
        move()
        deal_builder, updates = self._checkpoints.get(self._undoing.place, (None, None))
        self._deal_builder = DealBuilder(self.game, self._evidence, like=deal_builder)
        self._orphans = self._without_landings()
        if updates != self._updates:
            with suppress(StorageError):
                self._follow()
        self._remember_game()

    def again(self) -> None:
        """Work the whole game out afresh from its evidence and its edits."""
        self._deal_builder.again()
        self._remember_game()

    def picture(self, play: int) -> bytes | None:
        return self._album.picture(play)

    def patch(self, landing: int) -> Array | None:
        """A recent landing's index, for a learned deck to be taught by."""
        return self._album.patches.get(landing)

    def replay(self, play: int) -> list[bytes]:
        return self._album.replay(play)

    def save_report(self, path: Path, pictures: bool = False) -> None:
        """Write a problem report: the landings and the edits, and the plays' pictures only if they are asked for."""
        plays = []
        if pictures:
            plays = [play.id for deal in self.game.deals for play in deal.plays]
        problems.save(path, self.game, self._evidence, {id: jpeg for id in plays if (jpeg := self.picture(id))})
