"""Cards that are shown to the camera, photographed or keyed in, and added up for a person to confirm."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.actions import Outcome
from companion.state import Counter
from vision.sighting import Sighting

if TYPE_CHECKING:
    from companion.commands.counting import Press
    from companion.sitting import Sitting


class Count(ABC):
    deck, jokers = "standard", False  # what the reader is to look for

    def __init__(self) -> None:
        self.seen: Sequence[Sighting] = ()
        self.held = False  # a photograph's cards stay, whatever the camera sees

    def see(self, sightings: Sequence[Sighting], photographed: bool = False) -> None:
        if photographed or not self.held:
            self.seen, self.held = sightings, photographed

    def clear(self) -> None:
        self.seen, self.held = (), False

    def outdated(self, sitting: "Sitting") -> bool:
        return False

    @abstractmethod
    def view(self, sitting: "Sitting") -> Counter: ...

    @abstractmethod
    def press(self, sitting: "Sitting", pressed: "Press") -> Outcome: ...
