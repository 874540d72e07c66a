"""The photographs under review, and the played deal that is being looked through."""

from companion.reviewing import PhotoReview, PlayedDeal
from companion.reviewing.duplicates import AddedPhotographs
from companion.sitting import Sitting


class Reviews:
    """Photographs leave only by being added to a game, or when a person has agreed to throw them away."""

    def __init__(self) -> None:
        self.photographs: PhotoReview | None = None
        self.played: PlayedDeal | None = None
        self.added = AddedPhotographs()

    @property
    def sittings(self) -> list[Sitting]:
        sittings = []
        if self.photographs and self.photographs.sitting:
            sittings.append(self.photographs.sitting)
        if self.played:
            sittings.append(self.played.sitting)
        return sittings

    def review_of(self, sitting: Sitting) -> PhotoReview | None:
        """Return the review of photographs, if this is the game that came of it."""
        if self.photographs and self.photographs.sitting is sitting:
            return self.photographs
        return None

    def begin(self, review: PhotoReview) -> None:
        self.photographs = review
        self.played = None

    def look_through(self, sitting: Sitting, deal: int = 0) -> None:
        if not self.review_of(sitting):
            self.played = PlayedDeal(sitting, deal)  # with a new id, so that a client that had left it comes back

    def table_changed(self) -> None:
        self.played = None
        if self.photographs and self.photographs.is_empty:
            self.close()

    def close(self) -> None:
        if self.photographs:
            self.photographs.closed = True
        self.photographs = None
        self.played = None
