"""Cards at a table without any picture: as landings for a tracked game, or as sightings for a follower."""

import cmath
from dataclasses import replace

import numpy as np
from tables import FOUR, LEGAL, clicked

from companion.following import Follower, Seen
from companion.tracking import TrackedGame
from scorekeeper import Card, Hearts
from scorekeeper.cards import DECK
from vision.sighting import Sighting
from vision.tracker.observing.watcher import Look
from vision.tracker.records import Gap, Landing
from vision.view import View

PACE = 7  # seconds a trick
SPAN, SIZE = 12, (1280, 720)


def landing(id, card, seat, time, left, seats=4):
    """`card` is a name, or names with their chances. Seats go clockwise from the bottom of the picture."""
    toward = cmath.exp(1j * np.pi * (0.5 + 2 * seat / seats))
    at = toward * 0.9 + complex(id * 7 % 23, id * 11 % 19) / 100
    chances = card if isinstance(card, dict) else {str(card): 0.999}
    cards = tuple((Card.parse(name), chance) for name, chance in chances.items())
    return Landing(id, time, at, cards, left, tuple(toward * far for far in np.linspace(1.7, 3.5, 12)), at + 0.3)


def landings_of(deal, start=1, first_id=1, misread=None):
    """`misread` gives the chances with which some cards are seen."""
    turns = [
        (number, place, turn) for number, trick in enumerate(deal.tricks) for place, turn in enumerate(trick.turns)
    ]
    return [
        landing(
            id,
            (misread or {}).get(str(turn.card), turn.card),
            deal.players.index(turn.player),
            start + PACE * number + 1.2 * place,
            start + PACE * number + 5,
            len(deal.players),
        )
        for id, (number, place, turn) in enumerate(turns, first_id)
    ]


def laid(lines=LEGAL, **how):
    return landings_of(clicked(*lines).deal, **how)


def after(trick, start=1):
    """A moment between that trick and the next."""
    return start + PACE * trick - 0.5


class Table:
    """A tracked game that is told of records as a follower would tell it, up to any moment."""

    def __init__(self, records, game=None, store=None, id=None):
        self.game = game or Hearts(FOUR)
        self.tracked, self._records, self._told = TrackedGame(self.game, store, id), records, None

    def _as_of(self, time):
        for record in self._records:
            name = "end" if isinstance(record, Gap) else "left"
            if record.time <= time:
                yield record if (getattr(record, name) or 0) <= time else replace(record, **{name: None})

    def until(self, time, last=False):
        if self._told is None:
            self.tracked.update(Seen(0.0, first=True))
        known, self._told = self._told or set(), set(self._as_of(time))
        news = sorted(self._told - known, key=lambda record: record.id)
        pictures = {each.id: str(each.card).encode() for each in news if isinstance(each, Landing)}
        self.tracked.update(Seen(time, news, last=last, pictures=pictures))
        return self

    def finish(self):
        return self.until(max(record.time for record in self._records) + 12, last=True)

    def edit(self, change):
        change(self.game)
        self.tracked.reconsider()
        return self

    def report(self):
        return self.tracked.report()


def sighting(card, at, chance=0.999, both=True):
    """A card with its centre at these pixels."""
    chances = np.zeros(len(DECK))
    chances[DECK.index(Card.parse(str(card)))] = chance
    pose, centre = np.array([[-30, -48], [-30, -36], [-18, -42]]), np.array([at.real, at.imag])
    return Sighting(chances, np.stack([centre + pose, centre - pose][: 1 + both]), centre)


def look(time, *sightings, **more):
    return Look(time, SIZE, (0, 0, *SIZE), sightings, View(np.eye(2) * SPAN), **more)


def _pixels(at):
    return at * 130 + complex(*SIZE) / 2


def follow_sightings(game, landings, rate=10):
    """Follow a game from the sightings of cards that lie as these landings do. Returns it, tracked."""
    tracked = TrackedGame(game)
    follower = Follower(None, tracked.update)
    lying = [(each, sighting(each.card, _pixels(each.at))) for each in landings]
    for time in np.arange(0, landings[-1].left + 6, 1 / rate).tolist():
        came = [at for each in landings if 0 <= time - each.time < 0.5 for at in map(_pixels, each.approach)]
        approach = np.array([(at.real, at.imag) for at in came]).reshape(-1, 2)
        follower.take(look(time, *(seen for each, seen in lying if each.time <= time < each.left), approach=approach))
    follower.finish()
    return tracked
