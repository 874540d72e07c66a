"""The live table."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from companion.feed import FrameHandler, Preview
from companion.follower import Follower
from gui.pages.game import GamePage
from gui.tricks import forms, status
from gui.tricks.alert import Alert, suspected
from gui.tricks.corrections import correct
from gui.tricks.questions import Questions
from gui.tricks.tricks import DealGrid, TrickView, turn_of
from gui.widgets.controls import Form, Label, action, boxed, button, choose, column, row, sentence
from gui.widgets.picker import Keypad, Typing
from scorekeeper import Card, Deal, Hearts, Infraction
from scorekeeper.games import sheet
from scorekeeper.hearts.rules import pack_for
from vision.reader import Reader


class HeartsPage(GamePage[Hearts]):
    def build(self) -> None:
        link = self.link
        self._typing, self._paused, self._plays = Typing(), False, 0
        self._shelved: set[tuple[int, ...]] = set()
        self._reopened: Infraction | None = None
        self.trick, self.grid = TrickView(), DealGrid()
        self.alert = Alert(link, self._replay)
        self.questions = Questions(link, self._reopen, self.rescue if self.source_settings else None)
        self.keypad, self.clock = Keypad(self.play, upright=True), Label(role="heading", wrap=False)
        self.middle = QStackedWidget()
        for each in (self.trick, self.alert, self.sheet):
            self.middle.addWidget(each)
        self.pause = button("Pause", self.toggle_pause)
        self.pause.setCheckable(True)
        self.points = button("Type the points…", lambda: forms.points(self, link, link.game._open_deal()))
        self.trick.clicked.connect(self._seat_clicked)
        self.grid.clicked.connect(lambda number: self._correct(*divmod(number, len(self.grid.players))))
        self.alert.shelved.connect(self._shelve)
        self.sheet.chosen.connect(self.replay_wanted)
        self._build_commands()
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        side = boxed(column(self.camera, self.warning, (self.questions, 2), (self.keypad, 3), self.points), width=330)
        main = column((self.middle, 1), self.grid)
        top = row((self.status, 1), self.clock, self.pause, self.undo)
        self.setLayout(column(self.scores, top, (row((main, 1), side), 1), margin=12))
        self.pause.setVisible(bool(self.source_settings))

    def _build_commands(self) -> None:
        link = self.link
        self.earlier = action(self, "Show earlier &tricks", self.refresh, "Ctrl+T", False)
        self.voids = action(self, "Show who is &out of a suit", self.refresh, "", False)
        self.by_hand = action(self, "Play cards by &hand", self.refresh, "Ctrl+K", not self.source_settings)
        self.show_sheet = action(self, "Show the score &sheet", self.refresh, "Ctrl+L", False)
        seen = [
            action(self, "&Pause", self.toggle_pause, "Ctrl+P"),
            action(self, "Score from the &won cards…", self.rescue),
        ]
        self.commands = [
            *(seen if self.source_settings else []),
            action(self, "Type the deal's po&ints…", self.points.click, "Ctrl+D"),
            action(self, "&Claim the rest…", self.claim),
            action(self, "&Misdeal", lambda: link.do(Hearts.misdeal)),
            action(self, "&Dealer, first lead and pass…", lambda: forms.opening(self, link)),
            action(self, "P&layers and seats…", lambda: forms.players(self, link)),
            action(self, "&Rules…", lambda: forms.rules(self, link)),
            action(self, "&End the game as it stands", lambda: link.do(Hearts.end)),
            self.show_sheet,
            self.earlier,
            self.voids,
            self.by_hand,
        ]

    def handler(self) -> Callable[[Reader], FrameHandler]:
        return partial(Follower, self.link.sitting, shown=True)

    @property
    def _companion(self) -> Follower | None:
        handler = self.feed_link.feed and self.feed_link.feed.handler
        return handler if isinstance(handler, Follower) and handler.sitting is self.link.sitting else None

    def _replay(self, play: int | None) -> Sequence[bytes]:
        evidence = self._companion and self._companion.evidence
        return evidence.replays.get(play or 0, ()) if evidence else ()

    def _shown_deal(self) -> Deal | None:
        deal = self.link.game.deal
        return deal if deal and deal.players == self.link.game.players else None

    def refresh(self) -> None:
        super().refresh()
        game, deal, playing = self.link.game, self._shown_deal(), self.link.game._open_deal()
        pack, deals = pack_for(game.rules, len(game.players)), game.deals
        trick = playing.tricks[-1] if playing and playing.tricks else None
        out = playing.out_of if playing and self.voids.isChecked() else {}
        notes = {player: "no " + " ".join(suit.symbol for suit in suits) for player, suits in out.items() if suits}
        self.trick.show_trick(game.players, trick, status.first_leader(game), notes)
        self.grid.show_deal(
            game.players, deal.terms.each if deal else pack.each, deal, self.earlier.isChecked() or not playing
        )
        played = {play.card for play in playing.plays if not play.withdrawn} if playing else set()
        self.keypad.offer(() if game.winners else pack.cards - played)
        self.keypad.setVisible(self.by_hand.isChecked())
        self.points.setVisible(self.by_hand.isChecked())
        if len(played) > self._plays and self.source_settings:
            self.sounds.play("card")
        self._plays = len(played)
        waiting = [found for each in deals for found in suspected(each)]
        reopened = [x for each in deals[-1:] for x in each.infractions if x == self._reopened]
        raised = next(iter(reopened or [found for found in waiting if found.plays not in self._shelved]), None)
        # A finding that names nobody does not interrupt play, or hint at who holds what.
        others = [x for x in (deal.infractions if deal else ()) if (x.player or not playing) and x not in waiting]
        self.questions.show_deals(deals, [found for found in (*waiting, *others) if found != raised])
        self.questions.setVisible(not (self.questions.idle and self.by_hand.isChecked()))
        self._show_middle(raised, bool(deals) and (not trick or bool(game.winners)))
        self._tick()

    def _show_middle(self, raised: Infraction | None, between_deals: bool) -> None:
        if raised:
            if self.middle.currentWidget() is not self.alert:
                self.sounds.play("alert")
            self.alert.show_finding(raised)
            self.middle.setCurrentWidget(self.alert)
        elif between_deals or self.show_sheet.isChecked():
            self.sheet.show_sheet(sheet(self.link.game))
            self.middle.setCurrentWidget(self.sheet)
        else:
            self.middle.setCurrentWidget(self.trick)
        self.grid.setVisible(raised is None)

    def _tick(self) -> None:
        game, lost = self.link.game, self.source_settings and self.feed_link.preview.problem
        line = "Paused" if self._paused else "No camera" if lost and not game.winners else status.status(game)
        self.clock.say(status.time_left(game, self.link.sitting.clock))
        self.announce(status.tiles(game), line)

    def headline(self) -> str:
        return self.alert.headline.text() if self.middle.currentWidget() is self.alert else super().headline()

    def warnings(self, preview: Preview) -> list[str]:
        trouble = self._companion and self._companion.trouble
        return [*super().warnings(preview), *([sentence(trouble)] if trouble else [])]

    def see(self, preview: Preview) -> None:
        if self._companion:
            self._companion.paused = self._paused
        before = self.warning.text()
        super().see(preview)
        if self.warning.text() != before:
            self._tick()

    def toggle_pause(self) -> None:
        self._set_paused(not self._paused)

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        self.pause.setChecked(paused)
        self.link.sitting.stop_clock(paused)
        if self._companion:
            self._companion.paused = paused
        self._tick()

    def _shelve(self) -> None:
        self._shelved |= {found.plays for deal in self.link.game.deals for found in suspected(deal)}
        self._reopened = None
        self.refresh()

    def _reopen(self, found: Infraction) -> None:
        self._shelved.discard(found.plays)
        self._reopened = found
        self.refresh()

    def play(self, card: Card) -> None:
        def by(player: str | None) -> None:
            self.link.do(lambda game: game.play(card, player, time=self.link.sitting.clock))

        if status.first_leader(self.link.game) or self.link.worker.pending:
            by(None)
        else:
            choose(self, f"Who leads {card.symbol}?", self.link.game.players, by)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.by_hand.isChecked() and (card := self._typing.press(event)):
            self.play(card)
        else:
            super().keyPressEvent(event)

    def _correct(self, at: int, seat: int) -> None:
        deal = self._shown_deal()
        if deal and deal.tricks and (turn := turn_of(deal.tricks[at], deal.players[seat])):
            correct(self, self.link, deal, deal.tricks[at], turn)

    def _seat_clicked(self, seat: int) -> None:
        deal, player = self.link.game._open_deal(), self.link.game.players[seat]
        if deal and deal.tricks:
            self._correct(-1, seat)
        else:
            self.link.do(lambda game: game.set_opening(first=player))

    def claim(self) -> None:
        choose(
            self,
            "Who takes the rest?",
            self.link.game.players,
            lambda player: self.link.do(lambda game: game.claim(player)),
        )

    def rescue(self, id: int | None = None) -> Form:
        game, was, feed = self.link.game, self._paused, self.feed_link.feed
        deal = next((deal for deal in game.deals if deal.id == id), game._open_deal())

        def scanning(on: bool) -> None:
            self._set_paused(on or was)
            if feed:
                feed.scanning = on

        scanning(True)
        form = forms.show_piles(self, self.link, self.feed_link, deal)
        form.finished.connect(lambda: scanning(False))
        return form
