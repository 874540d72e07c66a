"""The one camera: which source it is, who is given its frames, and what is said of its picture."""

import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.actions import sentence
from companion.decks import STANDARD, Decks, Readers
from companion.feed import Feed, FrameHandler, Preview, Scanner, SourceSettings
from companion.following import Follower, Seen
from companion.open_game import OpenGame
from vision.index import Array
from vision.reader import Reader, health
from vision.sighting import READ, Sighting
from vision.sources import Frame, Source
from vision.sources.addresses import is_address, without_secrets
from vision.sources.cameras import list_cameras
from vision.sources.framing import Framing
from vision.sources.recorder import Recorder

PHONE = "phone"  # the source that a paired phone fills
NETWORK_CAMERA = "Network camera"
LOOK_FOR_PHONE = 0.1  # seconds
BACKLOG = 4  # looks that may wait for the companion's thread, ahead of a person's command
ENOUGH_TO_CHECK = 3  # cards
Post = Callable[[Callable[[], Any]], "Future[Any]"]


@dataclass(frozen=True)
class CameraStatus:
    """What there is to say of the camera in use."""

    name: str  # with no address in it
    warning: str = ""
    ready: str = ""  # the check passed
    blank: str = ""  # what to say while there is no picture
    checked: bool = False  # it is being checked, and gives a picture
    unfamiliar_deck: bool = False  # it reads badly, and can be taught
    unreadable_deck: bool = False  # its cards are seen, and cannot be named
    advice: tuple[str, ...] = ()  # of the check
    cards: tuple[str, ...] = ()  # that the check reads, such as "Q♠"


def camera_names() -> dict[str, str]:
    """Each source with its name. A name outlasts a replugging, so a number stands in only where two are alike."""
    found = list_cameras()
    names = [each.name for each in found]
    sources = {}
    for camera in found:
        if names.count(camera.name) == 1:
            sources[camera.name] = camera.name
        else:
            sources[str(camera.number)] = f"{camera.name} ({camera.number})"
    return sources


def _address(camera: SourceSettings) -> str | None:
    """The address of a camera on the network, without its password."""
    first = camera.source if isinstance(camera.source, str) else camera.source[0]
    return without_secrets(first) if is_address(first) or "://" in first else None


def public_name(camera: SourceSettings) -> str:
    """What a camera is called on every screen. Phones see it, so it holds no address and no folder."""
    if str(camera.source).isdecimal():
        return f"camera {camera.source}"
    if _address(camera):
        return NETWORK_CAMERA
    return Path(camera.source if isinstance(camera.source, str) else camera.source[0]).name


def _without_address(message: str, camera: SourceSettings | None) -> str:
    address = _address(camera) if camera else None
    if not address:
        return message
    host = re.sub(r"^.*://|:\d+$", "", address)
    return re.sub(rf"(?<![\w.])(\w+://)?{re.escape(host)}(:\d+)?(?!\w)", "the network camera", message, flags=re.I)


class _AwaitedPhone:
    """A phone that was chosen before any could connect. It gives no frames until phones have been let in."""

    name = PHONE
    live = True

    def __init__(self, sources: Mapping[str, Callable[[], Source]]) -> None:
        self._sources = sources
        self._source: Source | None = None
        self.problem: str | None = "No phone is paired yet. On the computer, choose Phones"

    def frames(self) -> Iterator[Frame | None]:
        while PHONE not in self._sources:
            yield None
            time.sleep(LOOK_FOR_PHONE)
        self._source = self._sources[PHONE]()
        for frame in self._source.frames():
            self.problem = self._source.problem
            yield frame

    def close(self) -> None:
        if self._source:
            self._source.close()


def _status(name: str, preview: Preview, checking: bool) -> CameraStatus:
    blank = "The video has ended" if preview.ended and not preview.problem else "No picture"
    warning = sentence(preview.problem) if preview.problem else " ".join(preview.advice)
    status = CameraStatus(name, warning, blank=blank, unreadable_deck=health.UNREADABLE in preview.advice)
    if not checking or preview.picture is None:
        return status
    cards = tuple(sorted(seen.card.symbol for seen in preview.sightings if seen.clarity >= READ))
    unfamiliar = health.UNFAMILIAR in preview.advice
    status = replace(status, checked=True, unfamiliar_deck=unfamiliar, advice=tuple(preview.advice), cards=cards)
    if warning:
        return status
    if len(cards) < ENOUGH_TO_CHECK:
        return replace(status, warning="Lay a few cards face up in the middle of the table, to check the camera.")
    return replace(status, ready=f"✓ The camera reads {len(cards)} cards clearly. You are ready to play.")


class CameraControl:
    """Opens and closes the camera, and passes what it sees to the game, the counter and the screens."""

    def __init__(
        self,
        post: Post,
        decks: Decks,
        follow: Callable[[OpenGame, Seen], None],
        count: Callable[[Sequence[Sighting]], None],
    ) -> None:
        """`post` runs a job on the companion's thread, which is where `follow` and `count` are called."""
        self._post, self._decks, self._follow, self._count = post, decks, follow, count
        self.sources: dict[str, Callable[[], Source]] = {}
        self.subscribers: list[Callable[[Preview], object]] = []
        self.settings: SourceSettings | None = None
        self.available: dict[str, str] = {}  # as `camera_names` last gave them
        self.status: CameraStatus | None = None
        self.checked_area = Framing().area  # the playing area that a check judges, within the whole picture
        self.preview = Preview()
        self._feed: Feed | None = None
        self._recorder: Recorder | None = None
        self._follower: Follower | None = None
        self._paused = self._counting = self._jokers = False
        self.lost = False  # it gives no picture, and says why
        self._generation = 0  # rises with each change of source, so that word from the last is ignored
        self._last_reported: object = None

    def point(self, settings: SourceSettings | None, open_game: OpenGame | None = None) -> None:
        """Change the source, or with None, let go of it. With no open game, the picture is only checked."""
        self._generation += 1
        self.settings = settings
        self.checked_area = Framing().area
        self.status = CameraStatus(public_name(settings), blank="Opening the camera…") if settings else None
        self.preview = Preview()
        self.lost = False
        self._follower = None
        self._last_reported = None
        if self._feed:
            self._feed.stop()
        if settings:
            self._start_feed(settings, open_game)

    def _start_feed(self, settings: SourceSettings, open_game: OpenGame | None) -> None:
        # One recording runs through rematches and changes of camera: begun anew, it would overwrite itself.
        self._recorder = self._recorder or settings.recorder
        settings = replace(settings, recorder=self._recorder if open_game else None)
        reader = partial(Readers(self._decks), open_game.deck if open_game else STANDARD)
        handler = partial(self._frame_handler, open_game)
        tell = partial(self._on_preview, self._generation, open_game is None)
        opener = self.sources.get(str(settings.source))
        if opener is None and settings.source == PHONE:
            opener = partial(_AwaitedPhone, self.sources)
        self._feed = Feed(settings, reader, handler, tell, self._feed, opener)

    @property
    def picture(self) -> Array | None:
        return self._feed.picture if self._feed and self.preview.picture is not None else None

    def set_mode(self, paused: bool, counting: bool, jokers: bool) -> None:
        """While cards are being counted, none is a play."""
        if counting and not self._counting:
            self._last_reported = None
        self._paused = paused or counting
        self._counting = counting
        self._jokers = jokers
        if follower := self._follower:
            follower.paused, follower.jokers = self._paused, jokers
        if self._feed:
            self._feed.scanning = counting and follower is not None

    def recount(self) -> None:
        """Tell the counter what lies there, even if that has not changed."""
        self._last_reported = None

    def _frame_handler(self, open_game: OpenGame | None, reader: Reader) -> FrameHandler:
        if open_game is None:
            return Scanner(reader, checking=True)
        tracked, counter = open_game.tracked, open_game.counter
        if tracked is None:
            return Scanner(reader, jokers=counter is not None and counter.jokers)
        backlog = threading.Semaphore(BACKLOG)

        def tell(seen: Seen) -> None:
            backlog.acquire()
            self._post(partial(self._follow, open_game, seen)).add_done_callback(lambda _: backlog.release())

        def adopt() -> None:
            follower.paused, follower.jokers = self._paused, self._jokers
            self._follower = follower

        self._post(lambda: None).result()  # the last camera's looks come first
        follower = Follower(reader, tell, pictures=True, replays=True, clock=tracked.clock)
        self._post(adopt).result()
        return follower

    def _on_preview(self, generation: int, checking: bool, preview: Preview) -> None:
        """On the feed's thread, many times a second. Only a change of the words or the cards troubles the companion."""
        earlier = self.status
        if generation != self._generation or earlier is None:
            return
        self.preview = preview
        for subscriber in list(self.subscribers):
            subscriber(preview)
        if checking and (picture := self.picture) is not None:
            of_area = health.area_advice(picture, preview.sightings, self.checked_area)
            preview = replace(preview, advice=[*preview.advice, *of_area])
        if preview.problem:
            preview = replace(preview, problem=_without_address(preview.problem, self.settings))
        status = _status(earlier.name, preview, checking)
        counted_cards = None
        if self._counting:
            counted_cards = ["joker" if seen.is_joker else seen.card for seen in preview.sightings]
        report = status, preview.ended, counted_cards
        if report != self._last_reported:
            self._last_reported = report
            self._post(partial(self._adopt_status, generation, status, preview))

    def _adopt_status(self, generation: int, status: CameraStatus, preview: Preview) -> None:
        if generation == self._generation:
            self.status = status
            self.lost = bool(preview.problem)
            self._count(preview.sightings)

    def close(self, finish: bool = False) -> None:
        """Not on the companion's thread, which the feed may be waiting for."""
        if self._feed:
            self._feed.stop(finish)
            self._feed.join()
        if self._recorder:
            self._recorder.close()
