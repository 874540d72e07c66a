"""One game's evidence, and the game kept up to date with it as cards land and people edit."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from companion.following import Seen
from companion.tracking import problems
from companion.tracking.album import Album
from companion.tracking.deal_builder import DealBuilder, Progress, all_deals, watch_of
from companion.tracking.evidence import EvidenceLog
from companion.tracking.premises import PremisesUsed
from scorekeeper import Deal, StorageError, Store, history, report
from scorekeeper.edits import Renaming
from scorekeeper.history import REDO, UNDO, Step
from scorekeeper.tricks.confirmation import is_confirmed
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import doubts
from scorekeeper.tricks.records import Mark, Splice, Watch
from scorekeeper.undo import DERIVED
from vision.index import Array
from vision.tracker.budget import NO_LIMIT, ONE_STEP, Budget
from vision.tracker.explain import sentence
from vision.tracker.records import Record, decode, encode
from vision.tracker.result import Layout, Result

Event = TypeVar("Event")

LOST = "I see cards being played but cannot follow."
FORGOTTEN = "What the camera saw of this deal could not be read back, so check its cards."


@dataclass(frozen=True)
class Trouble:
    """Why the table cannot be followed just now, and the quickest ways back."""

    text: str
    offers: tuple[str, ...] = ()  # "first-lead", "won-cards"


def _events(steps: Sequence[Step], kind: type[Event]) -> list[Event]:
    return [event for step in steps for event in step.events if isinstance(event, kind)]


class TrackedGame:
    """Writes what the camera saw into a game. For one thread.

    Edit, undo and redo the game as any other, and call `reconsider` after each.
    """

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
        # Without their evidence, the camera's steps so far cannot be worked out again, so they are undone one by one.
        evidence_is_whole = bool(self._evidence) and not self._orphans
        history.set_derivable_from(game, 0 if evidence_is_whole else len(history.steps(game)))
        self._updates = 0  # how often the camera has spoken
        self._deal_builder.progress.updates = 0
        self._progress_at: dict[int | None, Progress] = {}  # by `history.position`, for when undo or redo comes back
        self._stored_as_scored = {deal.id for deal in game.deals if deal.scored and not is_confirmed(deal.details)}
        self._premises = PremisesUsed()
        self._note_up_to_date()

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

    def _note_up_to_date(self) -> None:
        """The game follows from the evidence as it stands, so any later step is a person's."""
        self._steps_known = len(history.steps(self.game))
        self._position = history.position(self.game)
        self._premises.note(self._deal_builder.ended())
        self._next_deal_premises = self._premises_of_next_deal()

    def _premises_of_next_deal(self) -> object:
        """What the cards that are in no deal yet are read against."""
        game = self.game
        by_camera = [deal.id for deal in self._deal_builder.watched()]
        by_hand = [deal.id for deal in all_deals(game) if deal.finished and deal.id not in by_camera]
        return len(game.players), game.rules, by_camera, by_hand[-1:], bool(game.winners)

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
        return self._deal_builder.progress.result.layout

    @property
    def trouble(self) -> Trouble | None:
        result = self._deal_builder.progress.result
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
        self._follow(Budget(ONE_STEP) if seen.more_soon else NO_LIMIT)

    def _follow(self, budget: Budget = NO_LIMIT) -> None:
        try:
            self._save()  # first, so that no stored play lacks its landing
        finally:
            self._detach_orphans()
            self._deal_builder.follow(self._final, budget)
            self._deal_builder.progress.updates = self._updates
            if new_steps := history.steps(self.game)[self._steps_known :]:
                self._keep_scored()
                self._note_up_to_date()
                self._claim_pictures(new_steps)

    def _claim_pictures(self, steps: Sequence[Step]) -> None:
        changed = {event.deal for step in steps for event in step.events if isinstance(event, Splice | Mark)}
        self._album.claim(play for deal in self.game.deals if deal.id in changed for play in deal.plays)

    def _keep_scored(self) -> None:
        """A deal that had points when the game was opened does not lose them by being worked out again."""
        with self.game.step(DERIVED):
            for deal in self.game.deals:
                if deal.awaits_confirmation and deal.id in self._stored_as_scored:
                    self.game.mark(deal.id, accepted=True)

    def _detach_orphans(self) -> None:
        """Deals whose landings are lost stand as they are, as if they had been typed."""
        if not self._orphans:
            return
        with self.game.step(DERIVED):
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
        """Bring the game up to whatever a person has done to it: an edit, an undo or a redo."""
        new_steps = history.steps(self.game)[self._steps_known :]
        if not new_steps:
            return
        self._progress_at[self._position] = self._deal_builder.progress.copy()
        if new_steps[-1].label in (UNDO, REDO):
            self._go_on_from_here()
            return
        if self._evidence:
            with self.game.step(DERIVED):
                self._apply_edits(new_steps)
            self._follow()
        self._keep_scored()
        self._note_up_to_date()

    def _go_on_from_here(self) -> None:
        """The game is back as it once was. Follow only what the camera has seen since."""
        earlier = self._progress_at.get(history.position(self.game))
        self._deal_builder.progress = earlier.copy() if earlier else Progress.at_start(self.game)
        self._orphans = self._without_landings()
        self._note_up_to_date()
        if self._deal_builder.progress.updates != self._updates:
            self._follow()

    def _apply_edits(self, edits: Sequence[Step]) -> None:
        """End the stretch of a deal that a person has ended, and work out again each ended deal that they changed."""
        game, deal_builder = self.game, self._deal_builder
        table_changed = self._next_deal_premises != self._premises_of_next_deal()
        deal_builder.let_go_if_ended()
        for id in reversed([deal.id for deal in deal_builder.ended() if self._needs_revising(deal, edits)]):
            deal_builder.revise(game.find_deal(id))
        if table_changed and deal_builder.followed() is None and not game.winners:
            self._skip_landings()

    def _needs_revising(self, deal: Deal, edits: Sequence[Step]) -> bool:
        if deal.typed or deal.void or deal.id in self._orphans:
            return False
        if any(splice.deal == deal.id for splice in _events(edits, Splice)):
            return True
        if _events(edits, Renaming):  # a new name changes no score, but the sentences of doubt have the old one
            return bool(doubts(deal))
        return not self._premises.still_hold(deal)

    def _skip_landings(self) -> None:
        """What has landed so far is dealt with, and no part of the next deal."""
        if self._evidence.landings(self._deal_builder.since()):
            self.game.mark(self.game.begin_deal().id, watch=Watch(round(self._evidence.now, 2), landed=True))

    def again(self) -> None:
        """Work the whole game out afresh from its evidence and its edits."""
        self._deal_builder.again()
        self._note_up_to_date()

    def results(self) -> list[tuple[Deal, Result]]:
        """Return each deal that the camera saw with the tracker's result, which tells why it is sure or not."""
        return self._deal_builder.results()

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
