"""A review as it is being made: its photographs, how they are to be taken, and the deal that comes of them."""

import itertools
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from companion import home, state
from companion.actions import Field, Form, Later, Outcome, sentence
from companion.commands import GameCommand, offered_at
from companion.commands.deals import Vouch, rule_fields
from companion.commands.review import ConfirmOrder, MovePhoto, NameOwners, SetReview, WhoseCard
from companion.review import Review, review_shots
from companion.reviewing.bottom import Bottom, seated, shown_cards
from companion.reviewing.edits import Edits
from companion.reviewing.owners import Owners
from companion.reviewing.photos import Photo, read_photos
from companion.reviewing.places import Place, find
from companion.sitting import Sitting
from companion.views.replay import replay
from scorekeeper import Deal, Hearts, InputError
from scorekeeper.games import KINDS
from scorekeeper.players import find_player, listed, match, tidy
from scorekeeper.tricks.game import TrickGame
from vision.reader import Reader
from vision.review.layouts import LAYOUTS
from vision.review.shots import gather
from vision.sources.albums import MOST_PHOTOS

BY_THE_RULES = "As the rules give it"
Unsaid = Literal["seats", "owners", "order"]
CAVEATS: dict[Unsaid, str] = {
    "seats": "Nobody has said who sits where in the photographs.",
    "owners": "Nobody has said whose pile is whose.",
    "order": "The photographs were moved by hand, and nobody has said that their order is right.",
}
_ids = itertools.count(1)


@dataclass(frozen=True)
class AskedCard:
    """The card whose player is asked for, to settle the seats."""

    id: int
    place: Place
    picture: bytes


@dataclass(frozen=True)
class _Thought:
    review: Review
    bottom: Bottom | None  # None while the seats are a guess
    overruled: bool  # the order is one that a person made, and that the cards do not bear out


def _calls(deal: Deal) -> object:
    return deal.terms.trumps, deal.terms.out


def _doubt(game: TrickGame, deal: Deal, caveats: Sequence[str]) -> None:
    """Make a deal unsure, with no card that could accuse anyone."""
    if not caveats:
        return
    with game.step("doubt"):
        if deal.plays:
            game.set_plays([replace(play, doubted=play.card is not None) for play in deal.plays], deal.id)
        if not deal.typed or not deal.plays:  # figures that a person typed by name need no seats
            game.mark(deal.id, caveats=tuple(dict.fromkeys([*caveats, *deal.marks.caveats])))


class Replaying:
    """A deal that was played."""

    def __init__(self, sitting: Sitting, deal: int = 0) -> None:
        self.id, self.sitting, self.deal = next(_ids), sitting, deal

    def view(self) -> state.Review:
        with offered_at(self.sitting.id):
            return state.Review(self.id, None, replay(self.sitting, self.deal, whole=True))


class Reviewing:
    """Photographs are read only once, off the companion's thread. Every change has them thought through again."""

    def __init__(self, like: TrickGame | None) -> None:
        self.id = next(_ids)
        self._like = like.current_deal if like else None  # whose dealer, hand and calls hold for the photographs
        like = like or Hearts(home.DEMO_PLAYERS)
        self.kind, self.players, self.rules = like.kind, like.players, like.rules
        self.layout = "seats"
        self.first: str | None = None
        self._given: list[Photo] = []  # in the order that they came, or that a person put them in
        self._order: Literal["given", "moved", "confirmed"] = "given"
        self._bottom, self._owners, self.edits = Bottom(), Owners(), Edits()
        self._request = self._readings = self.unread = 0
        self.closed = False
        # What has come of them:
        self.photos: list[Photo] = []  # in the order that was settled
        self.review: Review | None = None
        self.sitting: Sitting | None = None
        self.problem = ""
        self.unsaid: list[Unsaid] = []
        self.asked_card: AskedCard | None = None
        self._called: object = None
        self._labelled: dict[Photo, bytes] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._given or self._readings)

    @property
    def piles(self) -> list[int]:
        return [photo.id for photo in self.photos if photo.marked and self.layout == "piles"]

    @property
    def owners(self) -> dict[int, str]:
        return self._owners.of(self.piles, self.players)

    @property
    def guessed_piles(self) -> list[int]:
        return self._owners.guessed(self.piles, self.players)

    @property
    def digests(self) -> set[bytes]:
        return {photo.digest for photo in self._given if photo.digest}

    def picture_id(self, photo: Photo, names: bool = True) -> str | None:
        """It changes with the names that are drawn, since clients keep a picture by its id."""
        if names and photo in self._labelled:
            return f"photo-{photo.id}-{zlib.crc32(self._labelled[photo]):x}"
        return f"photo-{photo.id}" if photo.marked else None

    def picture(self, id: str) -> bytes | None:
        if self.asked_card and id == f"card-{self.asked_card.id}":
            return self.asked_card.picture
        for photo in self.photos:
            if id == f"photo-{photo.id}":
                return photo.marked
            if id.startswith(f"photo-{photo.id}-"):
                return self._labelled.get(photo, photo.marked)
        return None

    def add(
        self,
        given: Sequence[Path],
        ordered: bool,
        reader: Callable[[], Reader],
        post: Callable[[Callable[[], None]], object],
    ) -> Later:
        def left(count: int) -> None:
            self.unread = count

        def ended() -> None:
            self.unread = 0
            self._readings -= 1

        def read() -> list[Photo]:
            paths = [path for each in given for path in gather([each])] if ordered else gather(given)
            paths = [path for path in paths if ordered or all(path != each.shot.path for each in self._given)]
            if len(paths) + len(self._given) > MOST_PHOTOS:
                raise InputError(f"one deal takes at most {MOST_PHOTOS} photographs")

            def going(done: int) -> bool:
                post(lambda: left(len(paths) - done))
                return not self.closed

            going(0)
            return read_photos(reader(), paths, going)

        def read_or_give_up() -> list[Photo]:
            try:
                return read()
            except Exception:
                post(ended)
                raise

        def keep(photos: list[Photo]) -> Outcome:
            ended()
            return self._keep(photos)

        self._readings += 1
        return Later(read_or_give_up, keep)

    def _keep(self, photos: Sequence[Photo]) -> Outcome:
        count = len(self._given)
        for photo in photos:
            if photo.digest in self.digests:
                continue
            self._given.append(photo)
            self.photos.append(photo)
            if photo.shot.read:  # nobody has said where this one belongs
                self._order = "given"
        return self._again() if len(self._given) > count else "That is in the review already."

    def move(self, asked: MovePhoto) -> Later | None:
        if not (photo := next((each for each in self.photos if each.id == asked.photo), None)):
            raise InputError("that photograph is no longer there")
        self.photos.remove(photo)
        if asked.to is None:
            self._given.remove(photo)
        else:
            self.photos.insert(max(asked.to, 0), photo)
            self._given, self._order = list(self.photos), "moved"
        return self._again()

    def confirm_order(self, asked: ConfirmOrder) -> Later | None:
        if not (self.sitting and self.sitting.id == asked.replay):
            raise InputError("the photographs have changed; look at their order again")
        self._given = list(self.photos)
        self._order = "confirmed" if asked.right else "given"
        return self._again()

    def seat(self, asked: WhoseCard) -> Later | None:
        if asked.player is None:
            self._bottom = Bottom()
        elif self.asked_card and self.asked_card.id == asked.card:
            self._bottom = Bottom(cards=((self.asked_card.place, find_player(asked.player, self.players)),))
        else:
            raise InputError("that has been answered already")
        self.asked_card = None
        return self._again()

    def name_owners(self, asked: NameOwners) -> Later | None:
        if not set(asked.photos) <= set(self.piles):
            raise InputError("that photograph is no longer there")
        players = [find_player(name, self.players) for name in asked.players]
        if not len(asked.photos) == len(players) == len(set(players)):
            raise InputError("each player has one pile")
        self._owners.name(dict(zip(asked.photos, players, strict=True)))
        return self._again()

    def set(self, asked: SetReview) -> Outcome:
        if asked == SetReview():
            return self._form()
        kind, layout = asked.kind or self.kind, asked.layout or self.layout
        kind = next((name for name, each in KINDS.items() if each.tricks and kind in (name, each.title)), "")
        if not kind:
            raise InputError(f"photographs can review {listed((k.title for k in KINDS.values() if k.tricks), 'or')}")
        if layout not in LAYOUTS:
            raise InputError(f"the photographs' layout is {listed(LAYOUTS, 'or')}")
        rules = self.rules if kind == self.kind else KINDS[kind].rules()
        now = rules.options()
        # A form that changes the game still holds the rules of the last.
        options = {} if kind != self.kind and set(asked.options or ()) - set(now) else asked.options or {}
        rules = rules.with_options({name: text for name, text in options.items() if text != now.get(name)})
        players = self.players if asked.players is None else tuple(tidy(name) for name in asked.players)
        if asked.bottom:
            self._bottom = Bottom(find_player(asked.bottom, players))
        elif players != self.players:
            self._bottom = Bottom()
        self.kind, self.layout, self.rules, self.players = kind, layout, rules, players
        self.first = match(self.first or "" if asked.first is None else asked.first, players)
        return self._again()

    def _form(self) -> Form:
        games = tuple(kind.title for kind in KINDS.values() if kind.tricks)
        about = " ".join(sentence(f"{name}: {text}") for name, text in LAYOUTS.items())
        fields = (
            Field("layout", "choice", "The photographs show", self.layout, hint=about, choices=tuple(LAYOUTS)),
            Field("kind", "choice", "Game", KINDS[self.kind].title, choices=games),
            Field("players", "players", "Players, clockwise", self.players),
            Field("first", "choice", "First lead", self.first or BY_THE_RULES, choices=(BY_THE_RULES, *self.players)),
        )
        return Form("How to take the photographs", SetReview(), fields + rule_fields(self.rules), "Review")

    def edit(self, command: GameCommand) -> Outcome:
        """Carry out a person's answer, correction or ruling, and remember it."""
        assert self.sitting
        if self.unsaid and isinstance(command, Vouch):
            raise InputError(CAVEATS[self.unsaid[0]])
        return self.edits.make(command, self.sitting)

    def add_to(self, table: Sitting) -> Deal:
        """Make this the table's next deal. What nobody has said yet leaves it unsure there too."""
        assert self.review
        if self._readings:
            raise InputError("some photographs are still being read")
        game, marks = table.tricks, self.review.game.deals[0].marks
        with game.step("reviewed deal"):
            pictures = self.review.add_to(game)
            game.mark(game.deals[-1].id, caveats=marks.caveats, checked=marks.checked)  # entering piles clears them
            _doubt(game, game.deals[-1], [CAVEATS[each] for each in self.unsaid])
        table.keep_pictures(pictures)
        return game.deals[-1]

    def called(self) -> Later | None:
        """Who took a trick hangs on trumps, so a new call has the photographs thought through again."""
        deals = self.review.game.deals if self.review else ()
        if not (deals and deals[0].tricks) or _calls(deals[0]) == self._called:
            return None
        self._like = deals[0]
        return self._again()

    def _again(self) -> Later | None:
        self._request += 1
        self.sitting, self.review, self.problem, self.unsaid = None, None, "", []
        if not self._given:
            self.asked_card = None
            return None
        request, like = self._request, self._like
        if like and (like.players, like.rules) != (self.players, self.rules):
            like = None
        think = self._thinking(like)

        def work() -> _Thought | str:
            try:
                return think() if request == self._request else ""
            except InputError as error:
                return sentence(error)

        def stage(thought: _Thought | str) -> Later | None:
            if request != self._request:
                return None
            if isinstance(thought, str):
                self.problem, self.asked_card, self._labelled = thought, None, {}
                return None
            self._stage(thought)
            return None if like else self.called()  # a call that was made again is news to the photographs

        return Later(work, stage)

    def _thinking(self, like: Deal | None) -> Callable[[], _Thought]:
        """The slow work, with all that it needs as it stands now, since it is done on another thread."""
        shots = [photo.shot for photo in self._given if photo.marked] or [photo.shot for photo in self._given]
        layout, order, said = self.layout, self._order, self._bottom
        review = partial(review_shots, shots, self.players, self.rules, layout, self.first, like=like)
        guesses = list(self.players if like and like.terms.out else self.players[:1])
        owners = None
        if len(self.piles) == len(self.players):
            owners = [self.owners[photo.id] for photo in self._given if photo.marked]

        def in_order(confirmed: bool) -> tuple[Review, Bottom | None]:
            if layout == "seats" and guesses:
                return seated(lambda player: review(bottom=player, order_confirmed=confirmed), said, guesses)
            return review(order_confirmed=confirmed, owners=owners), said

        def think() -> _Thought:
            made, bottom = in_order(order == "confirmed")
            if order == "moved" and layout != "piles" and (made.order_doubted or made.shots_in_order != shots):
                return _Thought(*in_order(True), overruled=True)
            return _Thought(made, bottom, overruled=False)

        return think

    def _stage(self, thought: _Thought) -> None:
        review = thought.review
        self._bottom = thought.bottom or self._bottom
        if thought.bottom is None:
            self.unsaid.append("seats")
        if self.guessed_piles:
            self.unsaid.append("owners")
        if thought.overruled:
            self.unsaid.append("order")
        self.asked_card = None if thought.bottom else self._card_to_ask(review)
        self._list(review)
        _doubt(review.game, review.game.deals[0], [CAVEATS[each] for each in self.unsaid])
        self.review, self.sitting = review, Sitting(review.game)
        self._called = _calls(review.game.deals[0])
        self.sitting.keep_pictures(review.pictures)
        self.edits.make_again(self.sitting)

    def _list(self, review: Review) -> None:
        """Put the photographs in the order that was settled. A file that cannot be read keeps its place."""
        by_shot = {photo.shot: photo for photo in self._given}
        settled = [by_shot[shot] for shot in review.shots_in_order if shot in by_shot]
        rest = iter(settled)
        self.photos = [next(rest) if photo in settled else photo for photo in self._given]
        self._labelled = {}
        if "seats" not in self.unsaid:  # names that are a guess would suggest the answer
            self._labelled = {by_shot[shot]: jpeg for shot, jpeg in review.labelled.items() if shot in by_shot}

    def _card_to_ask(self, review: Review) -> AskedCard | None:
        """The question stays the same while more photographs come in."""
        shown = shown_cards(review)
        if self.asked_card and find(self.asked_card.place, shown):
            return self.asked_card
        return next((AskedCard(next(_ids), place, review.pictures[play]) for play, place in shown.items()), None)
