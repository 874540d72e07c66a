"""Gathers one player's cards, from the camera, a photograph or a keypad, to add up or to check."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QGridLayout

from gui.threads import Worker
from gui.widgets.controls import Act, Label, button, column, combo, literal, row
from scorekeeper import Phase10, PhaseCard, Suit, check_phase
from scorekeeper.phase10.phases import COLOURS, NUMBERS, SKIP, WILD, Group
from scorekeeper.players import listed
from vision.reader import Reader
from vision.sighting import Sighting
from vision.sources import photos

MOST_CARDS = 20


def _hits(group: Group, colours: Sequence[str]) -> str:
    if group.kind == "colour":
        return f"takes any {group.stands_for[0]} card"
    numbers = [number for number in NUMBERS if group.takes(PhaseCard(number, colours[0]))]
    return "is full" if not numbers else "takes any number" if len(numbers) > 2 else f"takes {listed(numbers, 'or')}"


class Counter(QFrame):
    counted = Signal(str, int)  # a player, and the points left in their hand
    made = Signal(str, int)  # a player, and the phase that they laid down

    def __init__(self, game: Phase10, worker: Worker) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._game, self._worker, self._ordinary = game, worker, game.rules.cards == "ordinary"
        self._seen: list[PhaseCard] = []
        self._typed: list[PhaseCard] = []
        self._held = False  # a photograph's cards stay, whatever the camera sees
        self._phase = 0
        self._colours = [suit.name.lower() for suit in Suit] if self._ordinary else list(COLOURS.values())
        self.player, self.colour = combo("Whose cards", game.players), combo("Colour, for phase 8", self._colours)
        self.cards, self.verdict = Label(role="large"), Label()
        self.confirm, self.lay = button("", self._confirm, "main"), button("Mark the phase made", self._lay)
        self.player.currentIndexChanged.connect(self._show)
        keys = QGridLayout()
        keys.setSpacing(4)
        self.keys = {str(number): button(str(number), partial(self._press, number), "key") for number in NUMBERS}
        for number, key in enumerate(self.keys.values()):
            keys.addWidget(key, *divmod(number, 6))
        extras: dict[str, Act] = {
            "Wild": partial(self._add, WILD),
            "Joker" if self._ordinary else "Skip": partial(self._add, SKIP),
            "Back": self._back,
            "Clear": self.clear,
        }
        self.keys |= {text: button(text, act, "key") for text, act in extras.items()}
        parts = (
            row((self.player, 1), button("Photo…", self._ask_photo)),
            self.cards,
            keys,
            row(self.colour, *(self.keys[text] for text in extras)),
        )
        self.setLayout(column(*parts, self.confirm, self.verdict, self.lay, None, margin=12))
        self._show()

    @property
    def hand(self) -> list[PhaseCard]:
        return [*self._seen, *self._typed]

    def follow(self, game: Phase10) -> None:
        self._game = game
        self._show()

    def see(self, sightings: Sequence[Sighting], photographed: bool = False) -> None:
        cards = sorted(PhaseCard.of(seen.card) for seen in sightings)
        if photographed or (not self._held and cards != self._seen):
            self._seen, self._held = cards, photographed
            self._show()

    def read_photo(self, path: Path) -> None:
        self._worker.run(lambda: Reader().read(photos.load(path)), partial(self.see, photographed=True))

    def _ask_photo(self) -> None:
        if path := QFileDialog.getOpenFileName(self, "A photograph of the cards")[0]:
            self.read_photo(Path(path))

    def _press(self, number: int) -> None:
        self._add(PhaseCard(number, self.colour.currentText()))

    def _add(self, card: PhaseCard) -> None:
        self._typed += [card] * (len(self.hand) < MOST_CARDS)
        self._show()

    def _back(self) -> None:
        self._held |= not self._typed
        del (self._typed or self._seen)[-1:]
        self._show()

    def clear(self) -> None:
        self._seen, self._typed, self._held = [], [], False
        self._show()

    def _confirm(self) -> None:
        self.counted.emit(self.player.currentText(), sum(card.cost for card in self.hand))
        self.clear()
        self.player.setCurrentIndex((self.player.currentIndex() + 1) % self.player.count())

    def _lay(self) -> None:
        self.made.emit(self.player.currentText(), self._phase)
        self.clear()

    def _show(self) -> None:
        hand, player, rules = self.hand, self.player.currentText(), self._game.rules
        self.cards.say(
            f"{len(hand)} card{'s' * (len(hand) > 1)}: {' '.join(map(str, hand))}"
            if hand
            else "Spread, drop or key in the cards."
        )
        self.confirm.setText(f"{sum(card.cost for card in hand)} points for {literal(player, 16)}")
        open_ = self._game.remaining[player][: None if rules.progress == "any-order" else 1]
        checks = {
            phase: check_phase(phase, hand) for phase in open_ if 5 < len(hand) < 10 and rules.progress != "growing"
        }
        self._phase = next((phase for phase, check in checks.items() if check), 0)
        self.lay.setVisible(bool(self._phase))
        if self._phase:
            groups = (f"{group}; it {_hits(group, self._colours)}" for group in checks[self._phase].groups)
            self.verdict.say(
                f"✓ Phase {self._phase}.\n" + ".\n".join(text[0].upper() + text[1:] for text in groups) + "."
            )
        elif len(checks) == 1:
            self.verdict.say(f"Not phase {open_[0]}: {checks[open_[0]].reason}.")
        else:
            self.verdict.say("These make none of the phases that are left." if checks else "")
