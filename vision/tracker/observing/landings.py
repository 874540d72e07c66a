"""Records where and when each card that is read comes to rest, and when it leaves."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, repeat

import numpy as np

from vision.index import transformed
from vision.reader import Reader
from vision.sighting import Sighting
from vision.tracker.observing.attention import SWEEP_EVERY
from vision.tracker.observing.plane import Plane, approach_to
from vision.tracker.observing.readings import Readings
from vision.tracker.observing.tracks import NUDGE, Track, best_match
from vision.tracker.observing.unread import UnreadCards
from vision.tracker.observing.watcher import LEAST_BELIEF, Look, moved
from vision.tracker.records import Landing

AT_REST_AFTER = 0.095  # seconds; longer misses a card that is covered at once, shorter takes a passing card
FLICKER = 0.15  # seconds out of sight that mean nothing
GLIMPSED = 0.6  # the clarity from which a card that never rested is recorded
WELL_WITHIN = 0.7  # spans from the edge of what was read
KEPT = 500  # the latest landings, which the alphabet may yet rename


class Landings:
    def __init__(self, ids: Iterator[int] | None = None, reader: Reader | None = None) -> None:
        """`reader` is for second looks."""
        self._ids = ids or count(1)
        self.plane = Plane()
        self.unread = UnreadCards(self._ids, self.plane)
        self._readings = Readings(reader)
        self._tracks: list[Track] = []
        self._latest: dict[int, Landing] = {}
        self._to_table = self._to_picture = np.eye(3)

    def visible(self) -> list[Sighting]:
        """In the latest picture's pixels."""
        sightings = (moved(track.seen, self._to_picture) for track in self._tracks if track.visible)
        return [self._readings.sitting.renamed(seen) for seen in sightings]

    def sighting(self, landing: int) -> Sighting | None:
        """The last of a card that still lies where it landed, or did a moment ago, in the latest picture's pixels."""
        for track in self._tracks:
            if track.landing and track.landing.id == landing:
                return moved(track.seen, self._to_picture)
        return None

    def update(self, look: Look) -> list[Landing]:
        """Returns the landings that are new, and those of which more is known."""
        news: list[Landing] = []
        if look.shifted:
            lying = [(track.landing, track.last_there) for track in self._tracks if track.landing and track.visible]
            news = [replace(landing, left=round(time, 2)) for landing, time in lying]
            self._tracks = []
        if look.to_table is not self._to_table:
            self._to_table, self._to_picture = look.to_table, np.linalg.inv(look.to_table)
        if look.box:
            self._readings.jokers = look.jokers
        self.plane.update(look)
        seen_now = self._match(look)
        self._tracks = [track for track in self._tracks if not track.is_forgotten(look.time)]
        for track in self._tracks:
            if track.visible and track not in seen_now:
                if not self._was_looked_for(track, look):
                    track.last_there = look.time
                    continue
                track.visible = False
            if track.visible or track.landing is None or track.landing.left is None:
                news += self._settle(track, look.time)
        self._remember(news)
        return news + self._renamed()

    def _match(self, look: Look) -> list[Track]:
        """Give each sighting to its track, or to a new one. Returns those tracks."""
        matched: list[Track] = []
        for sighting, still in zip(look.sightings, look.still or repeat(look.time), strict=False):
            seen = moved(sighting, look.to_table)
            track = best_match(self._tracks, seen, look.time, still, self.plane)
            if track is None:
                track = Track(seen, look.time)
                self._tracks.append(track)
            if track not in matched:
                track.see(seen, look, still, look.glimpses.get(sighting))
                matched.append(track)
        return matched

    def _was_looked_for(self, track: Track, look: Look) -> bool:
        """Whether every index that showed lies well within what was read."""
        if look.box is None:
            return False
        edge = track.seen.span * WELL_WITHIN
        low = [-np.inf if at == 0 else at + edge for at in look.box[:2]]
        high = [np.inf if at == most else at - edge for at, most in zip(look.box[2:], look.size, strict=True)]
        points = transformed(track.seen.poses[:, :2], self._to_picture[:2])
        return bool(((points > low) & (points < high)).all())

    def _settle(self, track: Track, time: float) -> list[Landing]:
        """The records that follow from a track's being seen or missed."""
        landing = track.landing
        if landing is None or not landing.rested:
            return self._land(track, time)
        if self._lies_as_it_landed(track, landing):
            track.landing = self._brought_up_to_date(track, landing, time)
            return [] if track.landing == landing else [track.landing]
        # Wherever it rests next, even back there, it has landed anew.
        track.landing = None
        ended = [replace(landing, left=round(time, 2))] if landing.left is None else []
        return ended + self._land(track, time)

    def _lies_as_it_landed(self, track: Track, landing: Landing) -> bool:
        renamed = track.name != self._readings.name_of(landing)
        moved_and_renamed = renamed and track.still_since > landing.time + FLICKER
        return not moved_and_renamed and self.plane.apart(track.seen.centre, track.landed_at) < NUDGE

    def _brought_up_to_date(self, track: Track, landing: Landing, time: float) -> Landing:
        if track.visible:
            return self._readings.revised(replace(landing, left=None), track)
        if time - track.last_there > FLICKER:
            return replace(landing, left=round(track.last_there, 2))
        return landing

    def _land(self, track: Track, time: float) -> list[Landing]:
        """A new landing, if the card has come to rest, or has gone after it was glimpsed."""
        rested = track.visible and track.reads > 1 and track.last_read - track.still_since >= AT_REST_AFTER
        gone = not track.visible and time - track.last_there > SWEEP_EVERY
        glimpsed = gone and not track.has_rested and track.landing is None and track.clarity > GLIMPSED
        if rested and track.has_rested:
            # A mark in the cloth that is read as a card just gone must not inherit the belief in that card.
            track.forget_readings()
        if not (rested or glimpsed) or track.printed.sum() <= LEAST_BELIEF:
            return []
        track.landing = self._readings.named(self._unnamed_landing(track, rested), track)
        track.has_rested = track.has_rested or rested
        track.landed_at = track.seen.centre
        return [track.landing]

    def _unnamed_landing(self, track: Track, rested: bool) -> Landing:
        at = self.plane.place(track.seen.centre)
        mark = self.plane.place(track.seen.poses[0, :2].mean(0))
        outlined = self.unread.now_read(track.seen) if rested and track.landing is None else None
        if outlined:
            return Landing(outlined.id, outlined.time, at, (), None, outlined.approach, mark)
        id = track.landing.id if track.landing else next(self._ids)
        left = None if rested else round(track.last_there, 2)
        approach = () if track.approach is None else approach_to(at, self.plane(track.approach))
        return Landing(id, round(track.still_since, 2), at, (), left, approach, mark, rested)

    def _remember(self, news: list[Landing]) -> None:
        for landing in news:
            self._latest[landing.id] = landing
        while len(self._latest) > KEPT:
            del self._latest[next(iter(self._latest))]

    def _renamed(self) -> list[Landing]:
        """Earlier landings whose letters mean something else, now that more of the deck has been seen."""
        ids = [id for id in self._readings.take_renamed() if id in self._latest]
        for id in ids:
            self._latest[id] = self._readings.in_the_decks_alphabet(self._latest[id])
            for track in self._tracks:
                if track.landing and track.landing.id == id:
                    track.landing = self._latest[id]
        return [self._latest[id] for id in ids]
