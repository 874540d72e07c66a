"""The window and two phones at one table, with repeated and stale commands, in every kind of game."""

import json
import os
from dataclasses import dataclass, replace
from random import Random

import pytest
from clients import Client
from tables import FOUR

from companion.actions import Form
from companion.commands import Command
from companion.commands.laptop import Resume
from companion.commands.table import Redo, Rematch, Undo
from companion.companion import Companion
from companion.state import State
from scorekeeper import read_notation, report
from scorekeeper.games import KINDS

STEPS = int(os.environ.get("STEPS", 120))
SEEDS = range(int(os.environ.get("SEEDS", 1)))
TYPED = {"number": ["", "0", "0", "1", "2", "3", "5", "13"], "text": ["Eve", "a remark"], "tick": [True, False]}


def offered(state):
    """Every command that a screen in this state has a button, a cell or a place for."""
    table = state.table
    parts = [*table.menu, *table.questions, *table.calls, *filter(None, [table.alert, table.counter])]
    actions = [table.undo, table.redo, *table.buttons, *(action for part in parts for action in part.actions)]
    cells = [*table.sheet.players, *(cell for row in table.sheet.rows for cell in (row.label, *row.cells))]
    places = [*table.tricks.lying, *(place for trick in table.tricks.grid for place in trick)] if table.tricks else []
    commands = [each.command for each in (*actions, *cells, *places)]
    return [command for command in commands if command and not isinstance(command, Rematch)]


@dataclass
class Screen:
    """It acts on the state that it last heard of, which may be old, and on the form that it has open."""

    is_phone: bool
    state: State
    form: Form | None = None

    def next_command(self, rng) -> Command:
        table = self.state.table
        form = self.form
        if form is None and rng.random() < 0.4:
            form = table.pad or (table.tricks.keypad if table.tricks and not table.winners else None)
        if form is None:
            commands = offered(self.state)
            kind = rng.choice(sorted({type(command).__name__ for command in commands}))
            return rng.choice([command for command in commands if type(command).__name__ == kind])
        choices = [action.command for group in form.groups for action in group.actions if action.command]
        if form.fields and (not choices or rng.random() < 0.8):
            return form.filled([self.typed(field, rng) for field in form.fields])
        return rng.choice(choices)

    @staticmethod
    def typed(field, rng):
        if field.kind == "players":
            return tuple(rng.sample(field.value, len(field.value)))
        if field.name == "options" or (field.kind == "choice" and rng.random() < 0.5):
            return field.value
        return rng.choice(TYPED.get(field.kind) or field.cards or field.choices or [field.value])


def exported(client, form="json"):
    return client.companion.export(form).result()


def totals(state):
    sheet = state.table.sheet
    return {player.text: total.text for player, total in zip(sheet.players, sheet.totals, strict=True)}


def check_announced(before, after):
    last_heard = before.cues[-1].id if before.cues else 0
    notices = " ".join(cue.notice for cue in after.cues if cue.id > last_heard)
    for player, total in totals(after).items():
        earlier = totals(before).get(player, total)
        if earlier != total:
            assert player in notices and f"{earlier} → {total}" in notices


def check_undo_is_exact(client, report_before):
    report_after = exported(client)
    client.press("undo")
    assert exported(client) == report_before
    client.press("redo")
    assert exported(client) == report_after


def check_reopens_and_exports_the_same(client):
    forms = ("json", "notation", "csv")
    before, stored = [exported(client, form) for form in forms], client.table.stored
    read_back, as_played = report(read_notation(before[1])), json.loads(before[0])
    assert (read_back["totals"], read_back["winners"]) == (as_played["totals"], as_played["winners"])
    client.companion.close()
    with Companion() as companion:
        again = Client(companion)
        again.do(Resume(stored))
        assert [exported(again, form) for form in forms] == before


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_an_evening_of_taps_from_three_screens(client, kind, seed):
    rng, companion = Random(f"{kind} {seed}"), client.companion
    client.start(kind, FOUR[: KINDS[kind].seats[1]])
    screens = [Screen(is_phone, companion.state) for is_phone in (False, True, True)]
    carried_out, edits = [], 0

    def send(screen, command):
        return client.send(command) if screen.is_phone else companion.send(command).result(60)

    for step in range(STEPS):
        screen = rng.choice(screens)
        if rng.random() < 0.7:
            screen.state = companion.state
        command = screen.next_command(rng)
        if not command.id:
            command = replace(command, id=f"tap {step}")
        before, report_before = companion.state, exported(client)
        reply = send(screen, command)
        screen.form = reply.form
        check_announced(before, companion.state)
        if reply.refusal or reply.form:
            assert exported(client) == report_before, command
            continue
        carried_out.append((screen, command))
        if exported(client) != report_before and not isinstance(command, Undo | Redo):
            edits += 1
            check_undo_is_exact(client, report_before)
        if companion.state.table.winners and rng.random() < 0.8 and client.table.undo.command:
            client.press("undo")  # or little more could be done
        for repeated in (carried_out[-1], rng.choice(carried_out)):
            state = companion.state
            send(*repeated)
            assert companion.state is state, repeated
    assert edits >= STEPS // 10
    check_reopens_and_exports_the_same(client)
