"""The photographs under review, and the played deal that is being looked through."""

from companion.open_game import OpenGame
from companion.reviewing import PhotoReview, PlayedDeal
from companion.reviewing.duplicates import AddedPhotographs


class Reviews:
    """Photographs leave only by being added to a game, or when a person has agreed to throw them away."""

    def __init__(self) -> None:
        self.photographs: PhotoReview | None = None
        self.played: PlayedDeal | None = None
        self.added = AddedPhotographs()

    @property
    def open_games(self) -> list[OpenGame]:
        open_games = []
        if self.photographs and self.photographs.open_game:
            open_games.append(self.photographs.open_game)
        if self.played:
            open_games.append(self.played.open_game)
        return open_games

    def review_of(self, open_game: OpenGame) -> PhotoReview | None:
        """Return the review of photographs, if this is the game that came of it."""
        if self.photographs and self.photographs.open_game is open_game:
            return self.photographs
        return None

    def begin(self, review: PhotoReview) -> None:
        self.photographs = review
        self.played = None

    def look_through(self, open_game: OpenGame, deal: int = 0) -> None:
        if not self.review_of(open_game):
            self.played = PlayedDeal(open_game, deal)  # with a new id, so that a client that had left it comes back

    def table_changed(self) -> None:
        self.played = None
        if self.photographs and self.photographs.is_empty:
            self.close()

    def close(self) -> None:
        if self.photographs:
            self.photographs.closed = True
        self.photographs = None
        self.played = None
