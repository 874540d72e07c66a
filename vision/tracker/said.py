"""A person's facts about one deal, with each later one in place of those that it contradicts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.cards import Card
from vision.tracker import facts


@dataclass(frozen=True)
class Pin:
    """What has been said of one landing."""

    play: bool | None = None
    named: bool = False
    card: Card | None = None
    seat: int | None = None
    taken_back: bool | None = None
    gathered: bool = False


FREE = Pin()


@dataclass
class Said:
    pins: dict[int, Pin] = field(default_factory=dict)
    added: dict[tuple[int, int], Card | None] = field(default_factory=dict)  # by trick and seat
    leaders: dict[int, int] = field(default_factory=dict)
    ended: float | None = None
    confirmed: bool = False
    from_open_hand: dict[int, bool] = field(default_factory=dict, compare=False)  # by landing
    tricks_left: int | None = field(default=None, compare=False)

    @classmethod
    def of(cls, given: Sequence[facts.Fact], players: Sequence[str]) -> "Said":
        said = cls()
        for fact in given:
            if getattr(fact, "player", players[0]) in players:
                said.take(fact, players)
        return said

    def take(self, fact: facts.Fact, players: Sequence[str]) -> None:
        match fact:
            case facts.Named(landing, card):
                self._pin(landing, play=True, named=True, card=card)
            case facts.PlayedBy(landing, player):
                self._pin(landing, play=True, seat=players.index(player))
            case facts.TakenBack(landing, taken_back):
                self._pin(landing, play=True, taken_back=taken_back)
            case facts.Gathered(landing):
                self._pin(landing, gathered=True)
            case facts.NoPlay(landing):
                self.pins[landing] = Pin(play=False)
            case facts.Led(player, trick):
                self.leaders[trick] = players.index(player)
            case facts.Added(trick, player, card):
                self.added[trick, players.index(player)] = card
            case facts.Ended(time):
                self.ended = time
            case facts.Confirmed():
                self.confirmed = True
            case facts.FromOpenHand(landing, came):
                self.from_open_hand[landing] = came
            case facts.TricksLeft(count):
                self.tricks_left = count

    def _pin(self, landing: int, **changes: object) -> None:
        # Taking it out first keeps the pins in the order in which they were last spoken of.
        self.pins[landing] = replace(self.pins.pop(landing, FREE), **changes)  # type: ignore[arg-type]

    def leader_of(self, trick: int) -> int | None:
        """Of a trick that has plays with no landing."""
        first = next((seat for number, seat in self.added if number == trick), None)
        return None if first is None else self.leaders.get(trick, first)
