"""A dispute as it is being settled: its two photographs, and the answers so far."""

import itertools
import random
from collections.abc import Sequence

from companion.reviewing.photos import Photograph
from scorekeeper import InputError
from scorekeeper.analysis.dispute import EARLIER, LATER, Dispute, ShownCard
from scorekeeper.tricks.game import TrickGame
from vision.reader.marking import FOUND, SINGLED_OUT, jpeg, mark
from vision.review.dispute import read_dispute

_ids = itertools.count(random.randrange(1000, 2**30))  # above those of cards that were read, and new at each start


class OpenDispute:
    def __init__(self, photos: Sequence[Photograph], game: TrickGame) -> None:
        """`game` has only the players and the rules."""
        self.game = game
        self.revision = next(_ids)  # changes with each answer, so that two people cannot answer one question
        first, self._sightings = read_dispute([photo.shot for photo in photos], game.terms)
        self._history = [(first, tuple(photos))]  # each with the photographs in the order of its tricks

    @property
    def dispute(self) -> Dispute:
        return self._history[-1][0]

    @property
    def can_take_back(self) -> bool:
        return len(self._history) > 1

    def answer(self, dispute: Dispute, swapped: bool = False) -> None:
        photos = self._history[-1][1]
        self._history.append((dispute, photos[::-1] if swapped else photos))
        self.revision = next(_ids)

    def take_back(self) -> None:
        if not self.can_take_back:
            raise InputError("nothing has been answered yet")
        self._history.pop()
        self.revision = next(_ids)

    @staticmethod
    def new_card_id() -> int:
        return next(_ids)

    def caption(self, trick: int) -> str:
        if not self.dispute.ordered:
            return "One trick" if trick == EARLIER else "The other trick"
        return "The earlier trick" if trick == EARLIER else "The later trick"

    def note(self, shown: ShownCard) -> str:
        """What has been said of a card: that it was led, or who played it."""
        dispute = self.dispute
        if shown.id == dispute.lead:
            return "led"
        players = dict(dispute.discards) | {id: player for player, id in dispute.later}
        return players.get(shown.id, "")

    def picture_id(self, trick: int) -> str:
        return f"dispute-{self.revision}-{trick}"

    def picture(self, id: str) -> bytes | None:
        """An id from before the latest answer gives the present picture, since a client may be a state behind."""
        for trick in (EARLIER, LATER):
            if id.startswith("dispute-") and id.endswith(f"-{trick}"):
                return self.draw(trick)
        return None

    def draw(self, trick: int) -> bytes:
        """Return a trick's photograph with its cards named, and the one in question singled out."""
        dispute, photos = self._history[-1]
        picture, asking = photos[trick].shot.picture.copy(), dispute.asking
        for shown in dispute.tricks[trick]:
            if seen := self._sightings.get(shown.id):
                in_question = asking is not None and asking.card == shown
                mark(picture, seen.poses, str(shown.card), SINGLED_OUT if in_question else FOUND)
        return jpeg(picture)
