"""Cards that are shown to the camera, photographed or keyed in, and added up for a person to confirm."""

from collections.abc import Sequence

from vision.sighting import Sighting


class CardCounter:
    """Holds the cards that were last seen."""

    # What the reader is to look for:
    deck = "standard"
    jokers = False

    def __init__(self) -> None:
        self.seen: Sequence[Sighting] = ()
        self.frozen = False  # the cards stay whatever the camera sees, as a photograph's do

    @property
    def outdated(self) -> bool:
        """Whether the game has moved on, so that this count would be scored for the wrong deal."""
        return False

    def see(self, sightings: Sequence[Sighting], photographed: bool = False) -> None:
        if photographed or not self.frozen:
            self.frozen = photographed
            self._take(sightings)

    def _take(self, sightings: Sequence[Sighting]) -> None:
        self.seen = sightings

    def clear(self) -> None:
        self.seen = ()
        self.frozen = False
