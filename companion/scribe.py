"""Writes what the tracker reads into a game of Hearts, and yields to whatever a person changes."""

from dataclasses import dataclass, replace

from companion.evidence import Evidence
from companion.following import Seen
from scorekeeper import Deal, Hearts, InputError, Play, Store
from scorekeeper.players import left_of
from vision.tracker import FirstLead, Key, Reading, Tracker
from vision.tracker.landings import Landing
from vision.tracker.watcher import Look

SECOND_LOOK = "second look"  # the label of a step that changes no card, only how sure it is
PICTURES_IN_MEMORY = 400  # of a game that is not stored; older ones are dropped


@dataclass(frozen=True)
class Trouble:
    """Why the table cannot be followed just now, and the quickest ways back."""

    text: str
    offers: tuple[str, ...] = ()  # "first-lead", "won-cards"


class Scribe:
    """Whenever the deal is not as the scribe left it, all of it stands as a person's word."""

    def __init__(self, game: Hearts, store: Store | None = None, id: int | None = None) -> None:
        self.game, self.tracker = game, Tracker()
        self.trouble: Trouble | None = None
        self._store, self._id = store, id
        self._pictures: dict[int, bytes] = {}
        self._evidence: Evidence | None = None
        self.ids: dict[Key, int] = {}  # of the plays in the deal being followed
        self._deal: int | None = None
        self._fixed: tuple[Play, ...] = ()
        self._claimed = False  # by the scribe, and so open to second thoughts
        self._left: object = None
        self._cards: object = None
        self._paused_for = 0.0  # the frames' clock runs on through a pause, and the game's does not

    def _followed(self) -> Deal | None:
        deal = self.game.deal
        return deal if deal and deal.id == self._deal else None

    def _state(self) -> object:
        """All that a person may change to make the tracker's account stale. A ruling does not."""
        deal, game = self.game.deal, self.game
        marks = deal and replace(deal._record.marks, rulings=(), moon=None, passing=None)
        return game.players, game.rules, game.winners, deal and (deal.id, deal.plays), marks

    def _restart(self, since: float) -> None:
        game, deal = self.game, self.game._open_deal()
        self._deal, self._fixed, self._claimed = deal.id if deal else None, deal.plays if deal else (), False
        held = {play.id for play in self._fixed}
        self.ids = {key: id for key, id in self.ids.items() if id in held and isinstance(key, int)}
        first = None
        if deal and deal._record.marks.first:
            first = FirstLead(deal._record.marks.first, told=True)
        elif game.dealer and game.rules.first_lead == "left-of-dealer":
            first = FirstLead(left_of(game.dealer, game.players), told=False)
        known = {id: key for key, id in self.ids.items() if isinstance(key, int)}
        self.tracker.start(game.players, game.rules, deal, first, since, known)
        self._left = self._state()

    def reconsider(self) -> None:
        """A person has changed the game."""
        if self._left != self._state():
            self._restart(self.tracker.now)

    def picture(self, play: int) -> bytes | None:
        return self._pictures.get(play) or (self._store.picture(self._id, play) if self._store and self._id else None)

    def replay(self, play: int) -> list[bytes]:
        return self._evidence.replays.get(play, []) if self._evidence else []

    def _take(self, seen: Seen) -> None:
        if seen.look is None:
            return self.finish()
        paused_for = self._paused_for + (seen.look.time - self.tracker.now if seen.paused and self._left else 0)
        landed, self._evidence = self.update(seen.look, seen.paused, paused_for), seen.evidence
        if seen.evidence and seen.frame:
            seen.evidence.see(seen.frame, landed)
            for play, jpeg in seen.evidence.claim(self.ids, self.game.deal and self.game.deal.id).items():
                if not (self._store and self._id and self._store.add_picture(self._id, play, jpeg)):
                    self._pictures[play] = jpeg
            for play in list(self._pictures)[:-PICTURES_IN_MEMORY]:
                del self._pictures[play]

    def update(self, look: Look | Seen, paused: bool = False, paused_for: float = 0.0) -> list[Landing]:
        """Returns the cards that have just landed, whether or not they turn out to be plays."""
        if isinstance(look, Seen):
            self._take(look)
            return []
        self._paused_for = paused_for
        self.reconsider()
        landed = self.tracker.update(look)
        if paused:
            self.tracker.landings.all = [each for each in self.tracker.landings.all if each not in landed]
        if self.tracker.due:
            self._write(self.tracker.read())
        return landed

    def finish(self) -> None:
        """No more frames will come."""
        if self._left == self._state():
            self._write(self.tracker.read(ending=True))

    def _write(self, reading: Reading) -> None:
        if self.game.winners and self._followed() is None:
            self.tracker.landings.forget(self.tracker.now)
            return
        cards = [(key, play.card, play.player, play.withdrawn) for key, play in reading.plays]
        try:
            with self.game.step(SECOND_LOOK if cards == self._cards else "card seen"):
                deal, ids = self._enter(reading)
        except InputError:
            # The account does not fit the deal as a person left it. Their word stands.
            self._restart(self.tracker.now)
            return
        self._deal, self._left = deal, self._state()
        self.ids |= ids
        self._claimed, self._cards = reading.thrown_in, cards
        if reading.ends is not None:
            self._restart(reading.ends)

    def _enter(self, reading: Reading) -> tuple[int | None, dict[Key, int]]:
        game, deal = self.game, self._followed()
        if deal is None and not reading.plays:
            return None, {}
        deal = deal or game._chosen(None)
        seen = {play.card for _, play in reading.plays if not play.withdrawn}
        # A later, clearer card displaces a doubted one; the tracker offers no other kind twice.
        fixed = [replace(p, card=None) if p.card in seen and not p.withdrawn else p for p in self._fixed]
        times = {play.id: play.time for play in deal.plays}
        new = [
            replace(play, id=(id := self.ids.get(key, 0)), time=times.get(id, round(play.time - self._paused_for, 2)))
            for key, play in reading.plays
        ]
        carried_on = any(play.gathered for play in new[: len(game.players) - self._lying(fixed)])
        if fixed and reading.gathered and not carried_on and not fixed[-1].withdrawn:
            fixed[-1] = replace(fixed[-1], gathered=True)
        ids = game.set_plays([*fixed, *new], deal.id)[len(fixed) :]
        if self._claimed and not reading.thrown_in:
            game._mark(game._deal(deal.id), claimed=False, claimer=None, guessed=False)
        if reading.thrown_in or reading.ends is not None:
            self._close(game._deal(deal.id), reading.thrown_in)
        return deal.id, dict(zip((key for key, _ in reading.plays), ids, strict=True))

    def _lying(self, fixed: list[Play]) -> int:
        """How many cards of an unfinished trick are among the fixed plays; a whole trick if there is none."""
        count = 0
        for play in (play for play in fixed if not play.withdrawn):
            count = 0 if play.gathered else (count + 1) % len(self.game.players)
        return count or len(self.game.players)

    def _close(self, deal: Deal, thrown_in: bool) -> None:
        if deal.complete or not deal.tricks:
            return
        takers = [trick.winner for trick in deal.tricks if trick.winner]
        taken = {card for trick in deal.tricks if trick.winner for card in trick.cards}
        sun = deal.rules.sun and len(set(takers)) == 1
        if taken.issuperset(deal.terms.values) and not sun:
            self.game.claim(None, deal.id)
        elif thrown_in and takers:
            self.game._mark(deal, claimed=True, claimer=takers[-1], guessed=True)
        elif len(deal.tricks) == 1 and not self._fixed:
            self.game.set_plays([], deal.id)
        else:
            self.game.end_deal()
