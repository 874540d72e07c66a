"""Adds up the cards left in one hand after another, and puts each sum on the pad."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from companion.actions import Action, Group, Outcome, counted, sentence
from companion.commands.counting import Press
from companion.counters import Count
from companion.sitting import Sitting
from companion.state import Counter
from scorekeeper import Card, InputError, Phase10, PhaseCard, Suit, check_phase
from scorekeeper.cards import RANKS
from scorekeeper.ledger import Game
from scorekeeper.pad.game import Pad
from scorekeeper.phase10 import phases
from scorekeeper.players import find_player, left_of, listed, match
from vision.sighting import READ, Sighting

MOST_CARDS = 30
C = TypeVar("C")


class Hands(Count, Generic[C]):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[C] = []  # that were seen
        self._typed: list[C] = []
        self._player = ""

    @abstractmethod
    def _read(self, sightings: Sequence[Sighting]) -> list[C]: ...

    @abstractmethod
    def _keys(self) -> dict[str, C]: ...

    @abstractmethod
    def _worth(self, hand: Sequence[C]) -> int: ...

    def _name(self, card: C) -> str:
        return str(card)

    @property
    def hand(self) -> list[C]:
        return [*self.cards, *self._typed]

    def whose(self, sitting: Sitting) -> str:
        return match(self._player, sitting.game.players) or sitting.game.players[0]

    def see(self, sightings: Sequence[Sighting], photographed: bool = False) -> None:
        if photographed or not self.held:
            self.cards, self.held = (
                self._read([each for each in sightings if max(each.confidence, each.joker) >= READ]),
                photographed,
            )

    def clear(self) -> None:
        self.cards, self._typed, self.held = [], [], False

    def view(self, sitting: Sitting) -> Counter:
        hand, player = self.hand, self.whose(sitting)
        names = [self._name(card) for card in hand]
        read = f"{counted(len(hand), 'card')}: {' '.join(names)}"
        players = tuple(Action(p, Press("player", p), checked=p == player) for p in sitting.game.players)
        keys = [Action(key, Press("card", key), repeats=True) for key in self._keys()]
        keys += [Action("Back", Press("back"), repeats=True), Action("Clear", Press("clear"))]
        # What is confirmed is what was on the screen, and not what the camera has seen since.
        confirm = Press("confirm", answers=sitting.asking(player, names))
        return Counter(
            "Count a hand",
            read if hand else "Show, photograph or key in the cards.",
            keys=(Group("Whose cards", players), Group("Cards", tuple(keys))),
            actions=(Action(f"{counted(self._worth(hand), 'point')} for {player}", confirm, True),),
        )

    def press(self, sitting: Sitting, pressed: Press) -> Outcome:
        match pressed.key:
            case "player":
                self._player = find_player(pressed.value, sitting.game.players)
            case "card" if pressed.value in self._keys():
                if len(self.hand) >= MOST_CARDS:
                    raise InputError(f"a hand of more than {MOST_CARDS} cards cannot be counted")
                self._typed.append(self._keys()[pressed.value])
            case "back":
                self.held |= bool(self.cards and not self._typed)
                del (self._typed or self.cards)[-1:]
            case "clear":
                self.clear()
            case "confirm":
                sitting.draft[player := self.whose(sitting)] = str(self._worth(self.hand))
                self._player = left_of(player, sitting.game.players)
                self.clear()
            case _:
                raise InputError("the counter has no such key")
        return None


class PadHands(Hands[Card]):
    def __init__(self, game: Pad) -> None:
        super().__init__()
        self._rules = game.rules

    def _read(self, sightings: Sequence[Sighting]) -> list[Card]:
        if self._rules.count != "golf":
            return sorted(seen.card for seen in sightings)
        down = sorted(sightings, key=lambda seen: seen.centre[1])  # row by row, so that columns can pair
        rows = down[: len(down) // 2], down[len(down) // 2 :]
        return [seen.card for row in rows for seen in sorted(row, key=lambda seen: seen.centre[0])]

    def _keys(self) -> dict[str, Card]:
        return {RANKS[rank]: Card(Suit.CLUBS, rank) for rank in sorted(RANKS, key=lambda rank: rank % 14)}

    def _name(self, card: Card) -> str:
        return RANKS[card.rank]

    def _worth(self, hand: Sequence[Card]) -> int:
        return self._rules.worth(hand)


class PhaseHands(Hands[PhaseCard]):
    """It also tells whether the cards make the player's phase."""

    def __init__(self, game: Phase10) -> None:
        super().__init__()
        self._game, self._ordinary = game, game.rules.cards == "ordinary"
        self._colours = [suit.plural for suit in Suit] if self._ordinary else list(phases.COLOURS.values())
        self._colour = self._colours[0]
        self.deck, self.jokers = "standard" if self._ordinary else "phase10", True

    def _read(self, sightings: Sequence[Sighting]) -> list[PhaseCard]:
        return sorted(seen.phase_card(boxed=not self._ordinary) for seen in sightings)

    def _keys(self) -> dict[str, PhaseCard]:
        numbers = {str(number): PhaseCard(number, self._colour) for number in phases.NUMBERS}
        return numbers | {"Wild": phases.WILD, "Joker" if self._ordinary else "Skip": phases.SKIP}

    def _worth(self, hand: Sequence[PhaseCard]) -> int:
        return sum(card.cost for card in hand)

    def _hits(self, group: phases.Meld) -> str:
        if group.kind == "colour":
            return f"takes any {group.stands_for[0]} card"
        numbers = [number for number in phases.NUMBERS if group.takes(PhaseCard(number, self._colour))]
        return (
            "is full" if not numbers else "takes any number" if len(numbers) > 2 else f"takes {listed(numbers, 'or')}"
        )

    def _judge(self, player: str) -> tuple[int | None, str]:
        """The phase that the cards make, and the verdict."""
        progress, hand = self._game.rules.progress, self.hand
        open_ = self._game.remaining[player][: None if progress == "any-order" else 1]
        checks = {phase: check_phase(phase, hand) for phase in open_ if 5 < len(hand) < 10 and progress != "growing"}
        for phase, check in checks.items():
            if check:
                groups = (sentence(f"{group}; it {self._hits(group)}") for group in check.groups)
                return phase, "\n".join([f"✓ Phase {phase}.", *groups])
        if len(checks) == 1:
            return None, f"Not phase {open_[0]}: {checks[open_[0]].reason}."
        return None, "These make none of the phases that are left." * bool(checks)

    def view(self, sitting: Sitting) -> Counter:
        plain, player = super().view(sitting), self.whose(sitting)
        phase, verdict = self._judge(player)
        colours = tuple(Action(c.capitalize(), Press("colour", c), checked=c == self._colour) for c in self._colours)
        keys = (*plain.keys, *[Group("Colour, for phase 8", colours)] * (8 in self._game.remaining[player]))
        actions = (*plain.actions, *[Action("Mark the phase made", Press("made"))] * bool(phase))
        return replace(plain, verdict=verdict, keys=keys, actions=actions)

    def press(self, sitting: Sitting, pressed: Press) -> Outcome:
        if pressed.key == "colour" and pressed.value in self._colours:
            self._colour = pressed.value
        elif pressed.key == "made":
            if not (phase := self._judge(player := self.whose(sitting))[0]):
                raise InputError(f"these cards do not make {player}'s phase")
            sitting.laid[player] = phase
            self.clear()
        else:
            super().press(sitting, pressed)
        return None


def hand_count(game: Game) -> Count | None:
    if isinstance(game, Phase10):
        return PhaseHands(game)
    return PadHands(game) if isinstance(game, Pad) and game.rules.counts_cards else None
