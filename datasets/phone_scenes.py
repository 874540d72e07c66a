"""Leads a phone through every screen of a game, for the screenshots and for the test of accessibility.

Each tour yields a screen's name while that screen is shown. It knows no game: it presses what the state offers.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from companion.actions import Action, Form, Value
from companion.command import Command
from companion.commands.laptop import Leave, Start
from companion.commands.plays import Correct
from companion.commands.setup import CancelSetup, NewGame, SetPlayers
from companion.companion import Companion
from companion.state import Table
from datasets.board_scenes import BoardScenes
from datasets.playing import random_play
from datasets.seasons import store_seasons
from scorekeeper import Play
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame

if TYPE_CHECKING:
    from playwright.sync_api import Page

_BEGINNINGS = ("Christa", "Barthol", "Maximil", "Wilhelm", "Alessan", "Konstan", "Guiller")
_ENDINGS = ("bella", "omeus", "ianne", "ienna", "drina", "tinos")
DEALS = 3  # that are played before the sheet is looked at
MOST_CALLS = 30  # for one deal
# Counts the states that reach the page, so that a tour can wait for the newest to be drawn.
_NOTE_STATES = """{
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.state?.serial) window.serial = value.state.serial;
    return value;
  };
}"""


def long_names(count: int) -> list[str]:
    """Different names of twelve letters, up to 42."""
    return [_BEGINNINGS[n % len(_BEGINNINGS)] + _ENDINGS[n % len(_ENDINGS)] for n in range(count)]


class Tour:
    """One phone, and the companion that it shows. Make it before the phone joins."""

    def __init__(self, companion: Companion, page: "Page") -> None:
        self.companion, self.page, self._chance = companion, page, Random(1)
        page.add_init_script(_NOTE_STATES)

    @property
    def table(self) -> Table:
        assert self.companion.state.table
        return self.companion.state.table

    def do(self, command: Command | None) -> Form | None:
        assert command
        reply = self.companion.send(command).result()
        assert not reply.refusal, reply.refusal
        return reply.form

    def catch_up(self) -> None:
        self.page.wait_for_function("(serial) => window.serial >= serial", arg=self.companion.state.serial)

    def tap(self, *names: str) -> None:
        self.catch_up()
        for name in names:
            within = "dialog[open]" if self.page.locator("dialog[open]").count() else "body"
            self.page.locator(within).get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()

    def _in_dialog(self, screen: str) -> Iterator[str]:
        self.page.wait_for_selector("dialog[open]")
        yield screen
        self.tap("Cancel")

    def _any_of(self, actions: Sequence[Action]) -> Command | None:
        """One that may be pressed, and is neither among the lowest bids of many nor a high one."""
        commands = [action.command for action in actions if action.command]
        return self._chance.choice(commands[2:5] if len(commands) > 5 else commands[:4])

    def make_calls(self, most: int = MOST_CALLS) -> None:
        for _ in range(most):
            calling = self.table.calling
            if calling is None or calling.current is None:
                return
            form = self.do(self._any_of(calling.calls[calling.current].rows[0].actions))
            while form:
                form = self.do(self._any_of(form.groups[0].actions))

    def play(self, plays: Sequence[Play]) -> None:
        for play in plays:
            assert self.table.tricks and play.card
            if who_led := self.do(self.table.tricks.keypad.filled([play.card])):
                self.do(next(each.command for each in who_led.groups[0].actions if each.label == play.player))

    def set_up(self, kind: str, players: Sequence[str]) -> Iterator[str]:
        self.do(Leave())
        self.do(NewGame(kind))
        self.do(SetPlayers(tuple(players)))
        self.tap("Table", "Players")
        yield "players"
        self.tap("Rules")
        yield "rules"
        self.page.locator(".rules button").first.click()
        yield from self._in_dialog("rule")
        self.do(CancelSetup())

    def game(self, kind: str, players: Sequence[str]) -> Iterator[str]:
        game = KINDS[kind].start(players, KINDS[kind].rules())
        self.do(Start(game))
        self.tap("Table")
        if isinstance(game, TrickGame):
            yield from self._deals(game)
        else:
            yield from self._rounds()
        self.tap("Sheet")
        yield "sheet"
        self.tap("More", "Large scoreboard")
        yield "board"
        self.tap("Back to the table")

    def _deals(self, game: TrickGame) -> Iterator[str]:
        for _ in range(DEALS - 1):
            self.make_calls()
            self.play(random_play(game.current_deal.terms, self._chance)[0])
        calling = self.table.calling
        if calling and len(calling.calls) > len(game.players):
            self.make_calls(most=2)
        yield "calls"
        self.make_calls()
        self.tap("Type")
        yield from self._in_dialog("typing")
        plays, revoke = random_play(game.current_deal.terms, self._chance, revoke=True)
        first_few = len(game.players) - 1
        self.play(plays[:first_few])
        yield "trick"
        for play in plays[first_few:]:
            self.play([play])
            if revoke is not None and self.table.alert:
                yield "revoke"
                self.do(self.table.alert.actions[0].command)
                return

    def _rounds(self) -> Iterator[str]:
        for winner in range(DEALS):
            pad = self.table.pad
            assert pad
            went_out = self.table.players[winner % len(self.table.players)]
            values: list[Value] = []
            for field in pad.fields:
                if field.kind == "number":
                    values.append("0" if went_out in (field.key, field.row) else str(5 * self._chance.randint(1, 9)))
                elif field.kind == "tick":
                    values.append(went_out in (field.key, field.row))
                else:
                    values.append(field.value)
            self.do(pad.filled(values))
        yield "pad"

    def after_the_hand(self, folder: Path) -> Iterator[str]:
        """The board's screens. Their photographs are written to the folder."""
        self.tap("Photos")
        for screen in BoardScenes(self.companion, self.tap).every(long_names(7), folder):
            self.catch_up()
            if screen == "what-if":
                self.page.wait_for_selector(".open-table.imagined")
            self.page.wait_for_function("() => !document.querySelector('#photos img:not([src])')")
            yield screen

    def _question(self, game: TrickGame) -> Iterator[str]:
        """A question about a card that nobody saw, first in the dock and then among those that wait."""
        self.do(Correct(game.deals[0].plays[-1].id, ""))
        self.do(Correct(game.deals[0].plays[0].id, ""))
        assert self.table.question
        yield "question"
        self.tap("Later")
        self.page.locator(".waiting").click()
        yield "waiting"
        self.tap("Back to the table")
        self.do(self.table.undo.command)
        self.do(self.table.undo.command)

    def other_screens(self) -> Iterator[str]:
        """Those that are the same in every game. The last is the home screen."""
        game = KINDS["hearts"].start(long_names(4), KINDS["hearts"].rules())
        assert isinstance(game, TrickGame)
        self.do(Start(game))
        self.play(random_play(game.current_deal.terms, self._chance)[0])
        self.play(random_play(game.current_deal.terms, self._chance)[0][:6])
        self.tap("Table")
        yield from self._question(game)
        self.tap("Tricks so far")
        yield "tricks"
        self.tap("Back to the table")
        self.page.locator("#table .slot:enabled").first.click()
        yield from self._in_dialog("correct")
        self.tap("Camera")
        yield "camera"
        self.tap("Photos")
        yield "photos"
        self.tap("Sheet")
        self.page.locator("#sheet tbody th button").first.click()
        self.tap("Look through")
        self.page.wait_for_selector(".stepper")
        yield "review"
        self.tap("Close", "More")
        self.page.locator("#more summary").first.click()
        yield "more"
        store_seasons(long_names(4))
        self.tap("Standings")
        self.page.wait_for_selector("#standings table")
        yield "standings"
        self.page.locator(".ratings").scroll_into_view_if_needed()
        yield "ratings"
        self.do(Leave())
        self.do(NewGame("hearts"))
        self.tap("Table")
        self.page.get_by_role("group", name="Steps").get_by_role("button", name="Camera").click()
        yield "set-up-camera"
        self.do(CancelSetup())
        self.tap("Earlier games")
        yield "earlier"
        self.tap("Back to the table")
        yield "home"
