"""Reads a video where and when it is worth reading, and learns how large its cards are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scorekeeper.cards import Card
from vision.index import Array, spans, transformed
from vision.outline import CardOutline
from vision.reader import Reader
from vision.reader.careful import Glimpse
from vision.sighting import Sighting
from vision.sources import Frame
from vision.tracker.observing.attention import ARRIVED, Attention, Spot
from vision.tracker.observing.motion import places_of
from vision.tracker.observing.stabiliser import Stabiliser
from vision.view import Box, View

# Seconds.
LOOK_EVERY = 0.062  # faster costs more, slower misses a card that is soon covered
SEARCH_EVERY = 0.12  # until the cards' size is known, all sizes are searched: so often, or oftener in a small part
# After that only stray print is: sooner while no card shows, and later while some do.
SEARCH_AGAIN_AFTER, SEARCH_ANYWAY_AFTER = 2.0, 8.0

MARGIN = 3.0  # spans around a change, within which an index is whole
CARD_MARGIN = 7.0  # spans around an arrival, within which its card is whole
BLIND_MARGIN = 0.08  # the same as a share of the picture's longer side, where the size of a card is not known
APPROACH_POINTS = 120
LEAST_BELIEF = 0.3  # that it is a card at all
CLEAR = 0.95  # the clarity from which a card tells the size of cards, and needs no second look
SAMPLES = 20  # the latest cards, from which that size is taken
_UNMOVED = np.eye(3)


def _nowhere() -> Array:
    return np.zeros((0, 2), np.float32)


@dataclass(frozen=True)
class Outlined:
    """A card that was seen and not read."""

    outline: CardOutline
    put_down: float | None  # when it came to rest; None unless it has only just done so
    approach: Array  # pixels where something came just before that


@dataclass(frozen=True)
class Look:
    """What was read at one moment. Nothing is known of the cards outside `box`."""

    time: float
    size: tuple[int, int]
    box: Box | None = None
    sightings: Sequence[Sighting] = ()
    view: View | None = None
    approach: Array | None = None  # pixels where something has just come
    to_table: Array = field(default_factory=lambda: np.eye(3))  # from this picture's pixels to the first one's
    still: Sequence[float] = ()  # for each sighting, when the picture last changed there
    hidden: bool = False  # the table cannot be found in the picture
    shifted: bool = False  # and was not found again: from this look on, it is another table
    jokers: bool = False  # whether the pack has them
    unread: Sequence[Outlined] | None = None  # None where outlines were not looked for
    glimpses: Mapping[Sighting, Glimpse] = field(default_factory=dict)  # of those in doubt, for a second look
    came: Array = field(default_factory=_nowhere)  # pixels onto which something has come since the last look
    went: Array = field(default_factory=_nowhere)  # and from which something has gone


def moved(seen: Sighting, matrix: Array) -> Sighting:
    """A sighting in other pixels, to which a 3x3 matrix maps."""
    if (matrix == _UNMOVED).all():
        return seen
    return replace(seen, poses=transformed(seen.poses, matrix[:2]), centre=transformed(seen.centre, matrix[:2]))


def moved_outline(outline: CardOutline, matrix: Array) -> CardOutline:
    return replace(outline, corners=transformed(outline.corners, matrix[:2]))


def holds(box: Box, corners: Array, size: tuple[int, int]) -> bool:
    """Whether a box has as much of a card as a picture of this size does."""
    shown = corners.clip(0, size)
    return bool((shown >= box[:2]).all() and (shown <= box[2:]).all())


class Watcher:
    def __init__(self, reader: Reader) -> None:
        self.jokers = False  # whether the pack has them
        self.view: View | None = None
        self._reader = reader
        self._table: Stabiliser | None = None
        self._attention: Attention | None = None
        self._size = (0, 0)
        self._looked = self._searched_strays = self._next_search = self._saw_card = -np.inf
        self._samples: dict[Card, Array] = {}  # the poses of the latest clear cards
        self._put_off = _nowhere()  # pixels around what is to be searched as soon as a search is allowed
        self._unread: list[Array] = []  # on the grid, the corners of the cards that were outlined as they came

    def update(self, frame: Frame) -> Look | None:
        """None for a frame that comes too soon after the last."""
        if frame.time - self._looked < LOOK_EVERY:
            return None
        table, shifted = self._find_table(frame)
        look = Look(frame.time, self._size, None, (), self.view, None, table.to_table, (), table.hidden, shifted)
        if not table.idle:
            look = self._read(frame.picture, table, look)
        self._looked = frame.time
        return look

    def _find_table(self, frame: Frame) -> tuple[Stabiliser, bool]:
        """The table in this frame, and whether it is another than before."""
        size = frame.picture.shape[1], frame.picture.shape[0]
        if self._table is None:
            self._table, self._size = Stabiliser(frame), size
            return self._table, False
        turns = self._table.turns
        self._table.update(frame, self._saw_card)
        if size != self._size or self._table.turns != turns:  # the cards' size and squash must be learnt again
            self.view, self._samples, self._size = None, {}, size
        shifted = self._table.lost
        if shifted:
            self._table = Stabiliser(frame)
        return self._table, shifted

    def _read(self, picture: Array, table: Stabiliser, look: Look) -> Look:
        time, motion = look.time, table.motion
        outlines: list[CardOutline] | None = None
        if self._attention is None or self._attention.motion is not motion:
            self._attention, self._unread = Attention(motion, time), []
            self._searched_strays = time
            box: Box | None = (0, 0, *self._size)
            sightings = self._search(picture, (0, 0, *self._size), time)
        else:
            box, sightings, outlines = self._read_changes(picture, table, self._attention, time)
        if motion.last_changed == time:
            came, went = self._pixels(places_of(motion.came == time)), self._pixels(places_of(motion.just_went))
            look = replace(look, came=came, went=went)
        if box is None:
            return look
        self._learn_size(sightings, time)
        in_doubt = [seen for seen in sightings if LEAST_BELIEF <= seen.clarity < CLEAR]
        return replace(
            look,
            box=box,
            sightings=sightings,
            view=self.view,
            approach=self._approach(table, time) if sightings else None,
            still=[self._note(seen, table, self._attention, time) for seen in sightings],
            jokers=self.jokers,
            unread=None if outlines is None else self._outlined(outlines, box, table, self._attention, time),
            glimpses={seen: Glimpse.of(picture, seen.poses) for seen in in_doubt},
        )

    def _read_changes(
        self, picture: Array, table: Stabiliser, attention: Attention, time: float
    ) -> tuple[Box | None, list[Sighting], list[CardOutline] | None]:
        """The box that was read, if any, with its sightings, and its unread cards if those were looked for."""
        due = self._pixels(attention.due(time, self._looked))
        arrivals = self._pixels(attention.arrivals(time))
        if self.view is None:
            due = self._put_off = np.concatenate([self._put_off, due])
            if time < self._next_search:
                return None, [], None
            self._put_off = _nowhere()
        box = self._box(due, arrivals)
        if box is None:
            return self._search_strays(picture, attention, time)
        on_grid = transformed(np.reshape(box, (2, 2)), table.to_grid[:2])
        attention.was_read(on_grid, time)
        if len(arrivals):
            sightings, outlines = self._examine(picture, box, time)
            attention.was_examined(on_grid, time, outlined=bool(outlines))
            return box, sightings, outlines
        if self.view is None:
            return box, self._search(picture, box, time), None
        return box, self._reader.look_at(picture, box, self.view, self.jokers), None

    def _search_strays(
        self, picture: Array, attention: Attention, time: float
    ) -> tuple[Box | None, list[Sighting], None]:
        wait = SEARCH_AGAIN_AFTER if time - self._saw_card > SEARCH_AGAIN_AFTER else SEARCH_ANYWAY_AFTER
        if time - self._searched_strays < wait:
            return None, [], None
        box = self._box(_nowhere(), self._pixels(attention.strays(self._searched_strays - ARRIVED, time)))
        if box is None:
            return None, [], None
        self._searched_strays = time
        return box, self._search(picture, box, time), None

    def _box(self, due: Array, arrivals: Array) -> Box | None:
        if not len(due) and not len(arrivals):
            return None
        margin = card_margin = BLIND_MARGIN * max(self._size)
        if self.view:
            long_span, _ = self.view.spans
            margin, card_margin = MARGIN * long_span, CARD_MARGIN * long_span
        edges = np.concatenate([due - margin, due + margin, arrivals - card_margin, arrivals + card_margin])
        x0, y0, x1, y1 = np.clip([edges.min(0), edges.max(0)], 0, self._size).astype(int).ravel().tolist()
        if x0 == x1 or y0 == y1:
            return None
        return x0, y0, x1, y1

    def _search(self, picture: Array, box: Box, time: float) -> list[Sighting]:
        """Look for cards of any size."""
        part, back = self._part_to_search(picture, box, time)
        return [moved(seen, back) for seen in self._reader.look(part, thorough=True, jokers=self.jokers)]

    def _part_to_search(self, picture: Array, box: Box, time: float) -> tuple[Array, Array]:
        """What is in the box, and the map from there to the picture. It counts against the searches allowed."""
        x0, y0, x1, y1 = box
        part = picture[y0:y1, x0:x1]
        self._next_search = time + SEARCH_EVERY * part.size / picture.size
        return part, np.array([[1, 0, x0], [0, 1, y0], [0, 0, 1]], np.float32)

    def _examine(self, picture: Array, box: Box, time: float) -> tuple[list[Sighting], list[CardOutline]]:
        """Look for cards that can be read, and for those that cannot."""
        if self.view:
            survey = self._reader.survey_at(picture, box, self.view, self.jokers)
            return survey.sightings, survey.unread
        part, back = self._part_to_search(picture, box, time)
        survey = self._reader.survey(part, thorough=True, jokers=self.jokers)
        unread = [moved_outline(outline, back) for outline in survey.unread]
        whole = [outline for outline in unread if holds(box, outline.corners, self._size)]
        return [moved(seen, back) for seen in survey.sightings], whole

    def _pixels(self, places: Array) -> Array:
        """Places on the grid, in the latest picture."""
        if self._table is None or not len(places):
            return _nowhere()
        return transformed(places, self._table.from_grid[:2]).astype(np.float32)

    def _approach(self, table: Stabiliser, time: float) -> Array:
        came = table.motion.approach(time)
        return self._pixels(came[:: len(came) // APPROACH_POINTS + 1])

    def _note(self, seen: Sighting, table: Stabiliser, attention: Attention, time: float) -> float:
        """Returns when the picture last changed where this card was read."""
        to_grid = table.to_grid[:2]
        indices, centre = transformed(seen.poses[:, :2].reshape(-1, 2), to_grid), transformed(seen.centre, to_grid)
        spot = Spot(indices, centre, seen.span * float(np.hypot(*to_grid[0, :2])))
        return attention.note(seen.card, spot, time, believed=seen.clarity >= LEAST_BELIEF)

    def _outlined(
        self, outlines: Sequence[CardOutline], box: Box, table: Stabiliser, attention: Attention, time: float
    ) -> list[Outlined]:
        outlined = []
        watched = [corners.mean(0) for corners in self._unread]
        self._unread = [corners for corners in self._unread if not holds(box, self._pixels(corners), self._size)]
        for outline in outlines:
            corners = transformed(outline.corners, table.to_grid[:2])
            put_down = attention.put_down_at(corners, time)
            approach = _nowhere() if put_down is None else self._approach(table, put_down)
            outlined.append(Outlined(outline, put_down, approach))
            centre, slack = corners.mean(0), np.ptp(corners, axis=0).min() / 4
            if put_down is not None or any(np.hypot(*(centre - other)) < slack for other in watched):
                self._unread.append(corners)
        attention.watch_outlines(self._unread)
        return outlined

    def _learn_size(self, sightings: Sequence[Sighting], time: float) -> None:
        clear = {seen.card: seen.poses[0] for seen in sightings if seen.clarity > CLEAR}
        if not clear:
            return
        is_news = time - self._saw_card > SEARCH_AGAIN_AFTER or not clear.keys() <= self._samples.keys()
        self._saw_card = time
        older = [(card, pose) for card, pose in self._samples.items() if card not in clear]
        self._samples = dict(older[-SAMPLES:]) | clear
        if is_news:
            # The table is the farthest thing in view, so the smallest cards are the ones that lie on it.
            poses = np.stack(list(self._samples.values()))
            sizes = spans(poses)
            self.view = View.of(poses[sizes <= np.percentile(sizes, 20) * 1.4])
