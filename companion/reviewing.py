"""A review as it is being made: its photographs, how they are to be taken, and the deal that comes of them."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion import home, state
from companion.actions import Action, Field, Form, Later, Outcome, sentence
from companion.commands import offered_at
from companion.commands.deals import Misdeal, rule_fields
from companion.commands.review import AddToGame, MovePhoto, SetReview
from companion.review import Review, review_shots
from companion.sitting import Sitting
from companion.views.replay import replay
from scorekeeper import Deal, Hearts, InputError
from scorekeeper.games import KINDS
from scorekeeper.players import listed, match
from scorekeeper.tricks.game import TrickGame
from vision.reader import Reader
from vision.reader.marking import annotated, jpeg
from vision.review.layouts import LAYOUTS
from vision.review.shots import KEPT_SIZE, Shot, gather, read_shots
from vision.sources.albums import MOST_PHOTOS

BY_THE_RULES = "As the rules give it"
_ids = itertools.count(1)


@dataclass(frozen=True)
class _Photo:
    id: int
    shot: Shot
    marked: bytes | None


def _calls(deal: Deal) -> object:
    return deal.terms.trumps, deal.terms.out


class Replaying:
    """A deal that was played."""

    def __init__(self, sitting: Sitting | None, deal: int = 0) -> None:
        self.id, self.sitting, self.deal = next(_ids), sitting, deal

    def view(self, table: Sitting | None) -> state.Review:
        assert self.sitting
        with offered_at(self.sitting.id):
            return state.Review(self.id, None, replay(self.sitting, self.deal, whole=True))


class Reviewing(Replaying):
    """Photographs are read only once, off the companion's thread, and a newer review displaces an older."""

    def __init__(self, like: TrickGame | None) -> None:
        super().__init__(None)
        self._like = like.current_deal if like else None  # whose dealer, hand and calls hold for the photographs
        like = like or Hearts(home.DEMO_PLAYERS)
        self._kind, self._players, self._rules = like.kind, like.players, like.rules
        self._layout = "seats"
        self._first: str | None = None
        self._photos: list[_Photo] = []
        self._unread = self._request = 0
        self._message = ""
        self.review: Review | None = None
        self._called: object = None
        self.closed = False

    def picture(self, id: str) -> bytes | None:
        return next((photo.marked for photo in self._photos if id == f"photo-{photo.id}"), None)

    def add(
        self,
        given: Sequence[Path],
        ordered: bool,
        reader: Callable[[], Reader],
        post: Callable[[Callable[[], None]], object],
    ) -> Later:
        def left(count: int) -> None:
            self._unread = count

        def read() -> list[_Photo]:
            paths = [path for each in given for path in gather([each])] if ordered else gather(given)
            paths = [path for path in paths if ordered or all(path != each.shot.path for each in self._photos)]
            if len(paths) + len(self._photos) > MOST_PHOTOS:
                raise InputError(f"one deal takes at most {MOST_PHOTOS} photographs")

            def going(done: int) -> bool:
                post(lambda: left(len(paths) - done))
                return not self.closed

            going(0)
            try:
                shots = read_shots(reader(), paths, going, ordered=ordered)
            finally:
                going(len(paths))
            # Every phone is shown a problem, so it names the file and not where that lies.
            shots = [
                replace(s, problem=s.problem and s.problem.replace(str(s.path), f"“{s.path.name}”")) for s in shots
            ]
            pictures = (None if s.problem else jpeg(annotated(s.picture, s.read, KEPT_SIZE)) for s in shots)
            return [_Photo(next(_ids), *each) for each in zip(shots, pictures, strict=True)]

        def keep(photos: list[_Photo]) -> Later | None:
            self._photos += photos
            return self._again()

        return Later(read, keep)

    def move(self, asked: MovePhoto) -> Later | None:
        if not (photo := next((each for each in self._photos if each.id == asked.photo), None)):
            raise InputError("that photograph is no longer there")
        self._photos = [each for each in self._photos if each is not photo]
        if asked.to is not None:  # the order is now a person's, and no guess
            self._photos.insert(max(asked.to, 0), photo)
            self._photos = [replace(each, shot=replace(each.shot, batch=None)) for each in self._photos]
        return self._again()

    def set(self, asked: SetReview) -> Outcome:
        if asked == SetReview():
            return self._form()
        kind, layout = asked.kind or self._kind, asked.layout or self._layout
        kind = next((name for name, each in KINDS.items() if each.tricks and kind in (name, each.title)), "")
        if not kind:
            raise InputError(f"photographs can review {listed((k.title for k in KINDS.values() if k.tricks), 'or')}")
        if layout not in LAYOUTS:
            raise InputError(f"the photographs' layout is {listed(LAYOUTS, 'or')}")
        rules = self._rules if kind == self._kind else KINDS[kind].rules()
        now = rules.options()
        # A form that changes the game still holds the rules of the last.
        options = {} if kind != self._kind and set(asked.options or ()) - set(now) else asked.options or {}
        self._rules = rules.with_options({name: text for name, text in options.items() if text != now.get(name)})
        self._kind, self._layout = kind, layout
        self._players = self._players if asked.players is None else asked.players
        self._first = match(self._first or "" if asked.first is None else asked.first, self._players)
        return self._again()

    def _form(self) -> Form:
        games = tuple(kind.title for kind in KINDS.values() if kind.tricks)
        about = " ".join(sentence(f"{name}: {text}") for name, text in LAYOUTS.items())
        fields = (
            Field("layout", "choice", "The photographs show", self._layout, hint=about, choices=tuple(LAYOUTS)),
            Field("kind", "choice", "Game", KINDS[self._kind].title, choices=games),
            Field("players", "players", "Players, clockwise", self._players),
            Field("first", "choice", "First lead", self._first or BY_THE_RULES, choices=(BY_THE_RULES, *self._players)),
        )
        return Form("How to take the photographs", SetReview(), fields + rule_fields(self._rules), "Review")

    def called(self) -> Later | None:
        """Who took a trick hangs on trumps, so a new call has the photographs thought through again."""
        deals = self.review.game.deals if self.review else ()
        if not (deals and deals[0].tricks) or _calls(deals[0]) == self._called:
            return None
        self._like = deals[0]
        return self._again()

    def _again(self) -> Later | None:
        self._request += 1
        self.sitting, self.review, self._message = None, None, ""
        request, shots = self._request, [photo.shot for photo in self._photos]
        how = self._players, self._rules, self._layout, self._first

        like = self._like if self._like and (self._like.players, self._like.rules) == how[:2] else None

        def work() -> Review | str:
            try:
                return review_shots(shots, *how, like=like) if request == self._request else ""
            except InputError as error:
                return sentence(error)

        def stage(review: Review | str) -> None:
            if request != self._request:
                return
            if isinstance(review, str):
                self._message = review
                return
            self._message = " ".join(note if note.endswith(".") else sentence(note) for note in review.notes)
            self.review, self.sitting = review, Sitting(review.game)
            self._called = _calls(review.game.deals[0])
            self.sitting.keep_pictures(review.pictures)

        return Later(work, stage) if shots else None

    def _photo(self, at: int, photo: _Photo) -> state.Photo:
        actions = (
            Action("Earlier", MovePhoto(photo.id, at - 1) if at else None, name="earlier"),
            Action("Later", MovePhoto(photo.id, at + 1) if at < len(self._photos) - 1 else None, name="later"),
            Action("Take out", MovePhoto(photo.id, None), name="remove"),
        )
        return state.Photo(photo.id, photo.shot.path.name, f"photo-{photo.id}" if photo.marked else None, actions)

    def view(self, table: Sitting | None) -> state.Review:
        listing = tuple(itertools.starmap(self._photo, enumerate(self._photos)))
        about, options = sentence(LAYOUTS[self._layout]), self._rules.options()
        photos = state.Photos(
            self._layout, about, self._kind, self._players, options, self._first, listing, self._unread
        )
        shown = state.Review(self.id, photos, message=self._message)
        if not (sitting := self.sitting):
            return shown
        with offered_at(sitting.id):
            deal = replay(sitting, self.deal, whole=False)
            actions = [Action("Add to the game", AddToGame(sitting.id), True, name="add")] * bool(
                table and table.scribe
            )
            if any(photo.shot.batch is not None for photo in self._photos) and deal and deal.questions:
                actions.append(Action("This order is right", MovePhoto(self._photos[0].id, 0), name="order"))
            if deal:
                void = sitting.tricks.find_deal(deal.deal).void
                actions.append(Action("Misdeal", None if void else Misdeal(deal.deal), name="misdeal"))
        return replace(shown, replay=deal, actions=tuple(actions))
