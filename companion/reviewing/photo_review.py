"""A review as it is being made: its photographs, how they are to be taken, and the deal that comes of them."""

import itertools
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, Protocol

from companion import home
from companion.actions import BackgroundWork, CommandResult, sentence
from companion.command import Command
from companion.open_game import OpenGame
from companion.review import Review, review_shots
from companion.reviewing.bottom import Bottom, seated, shown_cards
from companion.reviewing.disputing import OpenDispute
from companion.reviewing.kept import new_id
from companion.reviewing.owners import Owners
from companion.reviewing.photos import Photograph, read_photos
from companion.reviewing.places import Place, find
from scorekeeper import Card, Deal, Hearts, InputError
from scorekeeper.games import KINDS
from scorekeeper.options import HouseRules
from scorekeeper.players import find_player
from scorekeeper.tricks.chance import UNWEIGHED
from scorekeeper.tricks.game import TrickGame
from vision.reader import Reader
from vision.review.dealt_hands import SaidOfHands
from vision.review.shots import gather
from vision.sources.albums import MOST_PHOTOS

Unconfirmed = Literal["seats", "owners", "order"]
CAVEATS: dict[Unconfirmed, str] = {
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
class _Solution:
    """What the background work made of the photographs."""

    review: Review
    bottom: Bottom | None  # None while the seats are a guess
    overruled: bool  # the order is one that a person made, and that the cards do not bear out


def _calls(deal: Deal) -> object:
    return deal.terms.trumps, deal.terms.sitting_out


def _make_unsure(game: TrickGame, deal: Deal, caveats: Sequence[str]) -> None:
    """Make a deal unsure, with no card that could accuse anyone."""
    if not caveats:
        return
    with game.step("doubt"):
        if deal.plays:
            game.set_plays([replace(play, doubted=play.card is not None) for play in deal.plays], deal.id)
        if not deal.typed or not deal.plays:  # figures that a person typed by name need no seats
            game.mark(deal.id, caveats=tuple(dict.fromkeys([*caveats, *deal.details.caveats])))
            if deal.details.chance is not None:
                game.mark(deal.id, chance=min(deal.details.chance, UNWEIGHED))


class Edits(Protocol):
    """People's edits of a reviewed deal. They are commands, so `commands/review_edits.py` keeps them."""

    set_aside: int  # how many do not apply to the present deal

    @property
    def can_undo(self) -> bool: ...

    def make(self, command: Any, open_game: OpenGame, caveats: Sequence[str]) -> CommandResult: ...

    def make_again(self, open_game: OpenGame) -> None: ...


class PlayedDeal:
    """A deal that was played, and is being looked through."""

    def __init__(self, open_game: OpenGame, deal: int = 0) -> None:
        self.id = next(_ids)
        self.open_game = open_game
        self.deal = deal  # its id; 0 is the first


class PhotoReview:
    """A review of photographs. Each is read once; every change has the deal worked out again, in the background."""

    def __init__(self, like: TrickGame | None, edits: Edits) -> None:
        """It begins with the players and the rules of the game `like`."""
        self.id = next(_ids)
        self.kept_id, self.made = new_id(), datetime.now(UTC)
        self.disputing = False  # the photographs are the two tricks of a dispute, and no whole deal
        self._like = like.current_deal if like else None  # whose dealer, hand and calls hold for the photographs
        game = like or Hearts(home.DEMO_PLAYERS)
        self.kind = game.kind
        self.players = game.players
        self.rules: HouseRules = game.rules
        self.layout = "seats"
        self.first: str | None = None
        self._given: list[Photograph] = []  # in the order that they came, or that a person put them in
        self._order: Literal["given", "moved", "confirmed"] = "given"
        self._bottom = Bottom()
        self._owners = Owners()
        self._of_hands = SaidOfHands()
        self.edits = edits
        self._request = 0  # rises with each change, so that the result of an earlier one is dropped
        self._readings = 0  # batches of photographs that are being read
        self.unread = 0  # photographs that are left of the present batch
        self.closed = False
        # What has come of them:
        self.photos: list[Photograph] = []  # in the order that was settled
        self.result: Review | None = None
        self.open_game: OpenGame | None = None
        self.dispute: OpenDispute | None = None
        self.problem = ""
        self.unconfirmed: list[Unconfirmed] = []  # what is still a guess
        self.asked_card: AskedCard | None = None
        self._calls_used: object = None
        self._labelled: dict[Photograph, bytes] = {}  # with the players' names drawn

    @property
    def is_empty(self) -> bool:
        return not (self._given or self._readings)

    @property
    def piles(self) -> list[int]:
        return [photo.id for photo in self.photos if photo.marked and self.layout == "piles" and not self.disputing]

    @property
    def owners(self) -> dict[int, str]:
        return self._owners.of(self.piles, self.players)

    @property
    def guessed_piles(self) -> list[int]:
        return self._owners.guessed(self.piles, self.players)

    @property
    def digests(self) -> set[bytes]:
        return {photo.digest for photo in self._given if photo.digest}

    def picture_id(self, photo: Photograph, names: bool = True) -> str | None:
        """It changes with the names that are drawn, since clients keep a picture by its id."""
        if names and photo in self._labelled:
            return f"photo-{photo.id}-{zlib.crc32(self._labelled[photo]):x}"
        return f"photo-{photo.id}" if photo.marked else None

    def picture(self, id: str) -> bytes | None:
        if self.dispute and (jpeg := self.dispute.picture(id)):
            return jpeg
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
    ) -> BackgroundWork:
        """Read more photographs. `post` has a change made on the companion's thread."""

        def set_unread(count: int) -> None:
            self.unread = count

        def end_reading() -> None:
            self.unread = 0
            self._readings -= 1

        def read() -> list[Photograph]:
            paths = self._files_to_read(given, ordered)

            def report_progress(done: int) -> bool:
                post(partial(set_unread, len(paths) - done))
                return not self.closed

            report_progress(0)
            return read_photos(reader(), paths, report_progress)

        def read_or_give_up() -> list[Photograph]:
            try:
                return read()
            except Exception:
                post(end_reading)
                raise

        def keep(photos: list[Photograph]) -> CommandResult:
            end_reading()
            return self._keep(photos)

        self._readings += 1
        return BackgroundWork(read_or_give_up, keep)

    def _files_to_read(self, given: Sequence[Path], ordered: bool) -> list[Path]:
        if ordered:
            paths = [path for each in given for path in gather([each])]
        else:
            known = [photo.shot.path for photo in self._given]
            paths = [path for path in gather(given) if path not in known]
        if len(paths) + len(self._given) > MOST_PHOTOS:
            raise InputError(f"one deal takes at most {MOST_PHOTOS} photographs")
        return paths

    def _keep(self, photos: Sequence[Photograph]) -> CommandResult:
        count = len(self._given)
        for photo in photos:
            if photo.digest in self.digests:
                continue
            self._given.append(photo)
            self.photos.append(photo)
            if photo.shot.read:  # nobody has said where this one belongs
                self._order = "given"
                self._of_hands = SaidOfHands()
        if len(self._given) == count:
            return "That is in the review already."
        return self._work_out_again()

    def move(self, id: int, to: int | None) -> BackgroundWork | None:
        """Give a photograph a new place in the list, or with None, take it out."""
        photo = next((each for each in self.photos if each.id == id), None)
        if photo is None:
            raise InputError("that photograph is no longer there")
        self.photos.remove(photo)
        self._of_hands = SaidOfHands()  # which knew the hands by their places
        if to is None:
            self._given.remove(photo)
        else:
            self.photos.insert(max(to, 0), photo)
            self._given = list(self.photos)
            self._order = "moved"
        return self._work_out_again()

    def confirm_order(self, right: bool) -> BackgroundWork | None:
        self._given = list(self.photos)
        self._order = "confirmed" if right else "given"
        return self._work_out_again()

    def seat(self, question: int, player: str) -> BackgroundWork | None:
        """Settle the seats by who played the card that was asked about."""
        if not (self.asked_card and self.asked_card.id == question):
            raise InputError("that has been answered already")
        self._bottom = Bottom(cards=((self.asked_card.place, find_player(player, self.players)),))
        self.asked_card = None
        return self._work_out_again()

    def forget_seats(self) -> BackgroundWork | None:
        self._bottom = Bottom()
        self.asked_card = None
        return self._work_out_again()

    def name_owners(self, piles: Sequence[int], names: Sequence[str]) -> BackgroundWork | None:
        if not set(piles) <= set(self.piles):
            raise InputError("that photograph is no longer there")
        players = [find_player(name, self.players) for name in names]
        if not len(piles) == len(players) == len(set(players)):
            raise InputError("each player has one pile")
        self._owners.name(dict(zip(piles, players, strict=True)))
        return self._work_out_again()

    def say_of_hands(self, said: SaidOfHands) -> BackgroundWork | None:
        self._of_hands = said
        return self._work_out_again()

    def set_up(
        self, kind: str, rules: HouseRules, players: tuple[str, ...], layout: str, first: str | None, bottom: str | None
    ) -> BackgroundWork | None:
        """Change how the photographs are taken. With no `bottom`, the same players keep their seats."""
        if bottom:
            self._bottom = Bottom(find_player(bottom, players))
        elif players != self.players:
            self._bottom = Bottom()
        if players != self.players:
            self._of_hands = replace(self._of_hands, seats=())
        self.kind, self.rules, self.players = kind, rules, players
        self.layout, self.first = layout, first
        return self._work_out_again()

    def set_disputing(self, disputing: bool) -> BackgroundWork | None:
        if disputing == self.disputing:
            return None
        self.disputing = disputing
        return self._work_out_again()

    @property
    def _caveats(self) -> list[str]:
        return [CAVEATS[each] for each in self.unconfirmed]

    def cards_in(self, photo: Photograph) -> list[Card]:
        """The cards that were read in a photograph. Once there is a deal, the letters in all of them name these."""
        shot = self.result.named.get(photo.shot, photo.shot) if self.result else photo.shot
        return [seen.card for seen in shot.read]

    def edit(self, command: Command) -> CommandResult:
        """Carry out a person's answer, correction or ruling, and remember it."""
        assert self.open_game
        return self.edits.make(command, self.open_game, self._caveats)

    def add_to(self, table: OpenGame, instead_of: int | None = None) -> Deal:
        """Make this the table's next deal, or put it in place of one. What nobody has said leaves it unsure there."""
        assert self.result
        if self._readings:
            raise InputError("some photographs are still being read")
        game = table.tricks
        with game.step("reviewed deal"):
            added, pictures = self.result.adopted_by(game, instead_of)
            _make_unsure(game, added, self._caveats)
        table.keep_pictures(pictures)
        return game.find_deal(added.id)

    def follow_calls(self) -> BackgroundWork | None:
        """Work the deal out again if its calls have changed, since who took a trick depends on trumps."""
        deals = self.result.game.deals if self.result else ()
        if not (deals and deals[0].tricks) or _calls(deals[0]) == self._calls_used:
            return None
        self._like = deals[0]
        return self._work_out_again()

    def _work_out_again(self) -> BackgroundWork | None:
        """Drop the present deal, and return the work that makes a new one."""
        self._request += 1
        self.open_game = self.result = self.dispute = None
        self.problem = ""
        self.unconfirmed = []
        if self.disputing:
            self._begin_dispute()
            return None
        if not self._given:
            self.asked_card = None
            return None
        request, like = self._request, self._like
        if like and (like.players, like.rules) != (self.players, self.rules):
            like = None
        solve = self._solver(like)

        def work() -> _Solution | str:
            """Return the deal, or a sentence that says why there is none."""
            try:
                return solve() if request == self._request else ""
            except InputError as error:
                return sentence(error)

        def adopt(solution: _Solution | str) -> BackgroundWork | None:
            if request != self._request:
                return None
            if isinstance(solution, str):
                self.problem = solution
                self.asked_card = None
                self._labelled = {}
                return None
            self._adopt(solution)
            return None if like else self.follow_calls()  # a call that was made again is news to the photographs

        return BackgroundWork(work, adopt)

    def _begin_dispute(self) -> None:
        self.asked_card, self._labelled = None, {}
        readable = [photo for photo in self.photos if photo.marked]
        if len(readable) != 2:
            return
        try:
            game = KINDS[self.kind].start(self.players, self.rules)
        except InputError as error:
            self.problem = sentence(error)
            return
        assert isinstance(game, TrickGame)
        self.dispute = OpenDispute(readable, game)

    def _solver(self, like: Deal | None) -> Callable[[], _Solution]:
        """The slow work, with all that it needs as it stands now, since it is done on another thread."""
        shots = [photo.shot for photo in self._given if photo.marked] or [photo.shot for photo in self._given]
        layout, order, known_seats = self.layout, self._order, self._bottom
        review = partial(review_shots, shots, self.players, self.rules, layout, self.first, like=like)
        review = partial(review, of_hands=self._of_hands)
        someone_sits_out = like and like.terms.out
        guesses = list(self.players if someone_sits_out else self.players[:1])
        owners = None
        if len(self.piles) == len(self.players):
            owners = [self.owners[photo.id] for photo in self._given if photo.marked]

        def in_order(confirmed: bool) -> tuple[Review, Bottom | None]:
            if layout == "seats" and guesses:
                return seated(lambda player: review(bottom=player, order_confirmed=confirmed), known_seats, guesses)
            return review(order_confirmed=confirmed, owners=owners), known_seats

        def solve() -> _Solution:
            result, bottom = in_order(order == "confirmed")
            if (
                order == "moved"
                and layout in ("seats", "row")
                and (result.order_doubted or result.shots_in_order != shots)
            ):
                return _Solution(*in_order(True), overruled=True)
            return _Solution(result, bottom, overruled=False)

        return solve

    def _adopt(self, solution: _Solution) -> None:
        review = solution.review
        self._bottom = solution.bottom or self._bottom
        if solution.bottom is None:
            self.unconfirmed.append("seats")
        if self.guessed_piles:
            self.unconfirmed.append("owners")
        if solution.overruled:
            self.unconfirmed.append("order")
        self.asked_card = None if solution.bottom else self._card_to_ask(review)
        self._order_photos(review)
        _make_unsure(review.game, review.game.deals[0], self._caveats)
        self.result, self.open_game = review, OpenGame(review.game)
        self._calls_used = _calls(review.game.deals[0])
        self.open_game.keep_pictures(review.pictures)
        self.edits.make_again(self.open_game)

    def _order_photos(self, review: Review) -> None:
        """Put the photographs in the order that was settled. A file that cannot be read keeps its place."""
        by_shot = {photo.shot: photo for photo in self._given}
        settled = [by_shot[shot] for shot in review.shots_in_order if shot in by_shot]
        rest = iter(settled)
        self.photos = [next(rest) if photo in settled else photo for photo in self._given]
        self._labelled = {}
        if "seats" not in self.unconfirmed:  # names that are a guess would suggest the answer
            self._labelled = {by_shot[shot]: jpeg for shot, jpeg in review.labelled.items() if shot in by_shot}

    def _card_to_ask(self, review: Review) -> AskedCard | None:
        """The question stays the same while more photographs come in."""
        shown = shown_cards(review)
        if self.asked_card and find(self.asked_card.place, shown):
            return self.asked_card
        if not shown:
            return None
        play, place = next(iter(shown.items()))
        return AskedCard(next(_ids), place, review.pictures[play])
