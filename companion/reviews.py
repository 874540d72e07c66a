"""The photographs under review, the played deal that is being looked through, and the reviews that are kept."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from companion.open_game import OpenGame
from companion.reviewing import PhotoReview, PlayedDeal
from companion.reviewing.duplicates import AddedPhotographs
from companion.reviewing.keeping import ReopenedReview, to_keep
from companion.reviewing.kept import KeptReview, KeptReviews
from companion.reviewing.solving import Solving
from scorekeeper import StorageError
from scorekeeper.analysis.line import LineOfPlay


@dataclass(frozen=True)
class OtherLine:
    """A what-if."""

    record: LineOfPlay  # as it stood when this was tried
    left_at: int  # how many of its cards the two share
    line: LineOfPlay


def _revision(review: PhotoReview | ReopenedReview) -> object:
    """A value that changes whenever what there is to keep of a review does."""
    if review.open_game:
        return review.open_game.id, review.open_game.changes
    if isinstance(review, PhotoReview) and review.dispute:
        return review.dispute.revision
    return None


class Reviews:
    """A review of photographs is kept as it changes, until a person agrees to throw it away."""

    def __init__(self, solved: Callable[[], None]) -> None:
        """`solved` is called, on any thread, whenever the solver has an answer to show."""
        self.photographs: PhotoReview | None = None
        self.played: PlayedDeal | None = None
        self.added = AddedPhotographs()
        self.kept = KeptReviews()
        self.not_kept: dict[str, str] = {}  # why a review could not be written, by its id among the kept
        self.solving = Solving(solved)
        self.other_lines: WeakKeyDictionary[OpenGame, OtherLine] = WeakKeyDictionary()
        self._revisions: dict[str, object] = {}  # of each review, when writing it was last tried

    @property
    def reopened(self) -> ReopenedReview | None:
        return self.played if isinstance(self.played, ReopenedReview) else None

    @property
    def open_games(self) -> list[OpenGame]:
        open_games = []
        if self.photographs and self.photographs.open_game:
            open_games.append(self.photographs.open_game)
        if self.played:
            open_games.append(self.played.open_game)
        return open_games

    def review_of(self, open_game: OpenGame) -> PhotoReview | ReopenedReview | None:
        """Return the review, if this is the game that came of its photographs."""
        for review in (self.photographs, self.reopened):
            if review and review.open_game is open_game:
                return review
        return None

    def picture(self, id: str) -> bytes | None:
        for review in (self.photographs, self.reopened):
            if review and (jpeg := review.picture(id)):
                return jpeg
        return None

    def begin(self, review: PhotoReview) -> None:
        self.photographs = review
        self.played = None

    def look_through(self, open_game: OpenGame, deal: int = 0) -> None:
        self.other_lines.pop(open_game, None)
        if not self.review_of(open_game):
            self.played = PlayedDeal(open_game, deal)  # with a new id, so that a client that had left it comes back

    def reopen(self, review: ReopenedReview) -> None:
        self.played = review
        self._revisions[review.kept_id] = _revision(review)

    def is_kept(self, id: str) -> bool:
        return id in self.kept.summaries and id not in self.not_kept

    def keep_changes(self) -> None:
        """Write each open review that has changed. One that has lost its photographs, or its verdict, is deleted."""
        photographs, reopened = self.photographs, self.reopened
        if photographs and self._has_changed(photographs):
            review = to_keep(photographs)
            if review or photographs.is_empty or photographs.disputing:
                self._write(photographs.kept_id, review)
        if reopened and self._has_changed(reopened):
            self._write(reopened.kept_id, reopened.to_keep())

    def _has_changed(self, review: PhotoReview | ReopenedReview) -> bool:
        before = self._revisions.get(review.kept_id)
        self._revisions[review.kept_id] = now = _revision(review)
        return now != before

    def _write(self, id: str, review: KeptReview | None) -> None:
        self.not_kept.pop(id, None)
        try:
            if review:
                self.kept.save(id, review)
            elif id in self.kept.summaries:
                self.kept.delete(id)
        except StorageError as error:
            self.not_kept[id] = str(error)

    def delete(self, id: str) -> None:
        """Delete a kept review, and close it if it is open."""
        self.kept.delete(id)
        if self.reopened and self.reopened.kept_id == id:
            self.played = None
        if self.photographs and self.photographs.kept_id == id:
            self.close()

    def throw_away(self) -> None:
        """Close the review of photographs, and keep nothing of it."""
        if self.photographs and self.photographs.kept_id in self.kept.summaries:
            self.kept.delete(self.photographs.kept_id)
        self.close()

    def table_changed(self) -> None:
        self.played = self.reopened  # which may be meant for the new game
        if self.photographs and self.photographs.is_empty:
            self.photographs.closed = True
            self.photographs = None

    def close(self) -> None:
        if self.photographs:
            self.photographs.closed = True
        self.photographs = None
        self.played = None
