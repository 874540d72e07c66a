"""Screens that tap at random, on states that may be old, and the checks that must hold whatever they tap."""

import json
from dataclasses import dataclass, replace
from random import Random

from clients import Client
from tables import FOUR

from companion.actions import Form
from companion.commands import Command
from companion.commands.laptop import Resume
from companion.commands.setup import ChangeCamera, NewGame, SameAgain
from companion.commands.table import Redo, Rematch, Undo
from companion.companion import Companion
from companion.state import State
from scorekeeper import read_notation, report
from scorekeeper.games import KINDS

LEAVING = Rematch, NewGame, SameAgain, ChangeCamera  # for another game or the set-up
TYPED = {"number": ["", "0", "0", "1", "2", "3", "5", "13"], "text": ["Eve", "a remark"], "tick": [True, False]}


def commands_of(*things):
    return [each.command for each in things if each and each.command]


def offered_at_table(table):
    """Every command of this game that a screen has a button, a cell or a place for."""
    calls = table.calling.calls if table.calling else ()
    keys = [row for call in calls for row in (*call.rows, *call.switched_rows)]
    parts = [*table.menu, *table.waiting, *keys, *filter(None, [table.question, table.alert, table.counter])]
    actions = [table.undo, table.redo, table.main, *table.beside, table.question and table.question.later]
    actions += [action for part in parts for action in part.actions]
    cells = [row.label for row in table.grid.rows]
    cells += [cell for row in table.grid.rows for group in row.cells for cell in group]
    places = [*table.tricks.lying, *table.tricks.strip] if table.tricks else []
    commands = commands_of(*actions, *table.grid.groups, *cells, *places)
    return [command for command in commands if not isinstance(command, LEAVING)]


def offered_in_setup(setup):
    actions = [*setup.games, setup.start, setup.cancel, *setup.camera.choices]
    if setup.players:
        actions += [*setup.players.known, *(action for seat in setup.players.seats for action in seat.actions)]
        actions += [*setup.rules.presets, *(rule.change for rule in setup.rules.rules)]
    return commands_of(*actions)


def any_kind_of(commands, rng):
    kind = rng.choice(sorted({type(command).__name__ for command in commands}))
    return rng.choice([command for command in commands if type(command).__name__ == kind])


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
            return any_kind_of(offered_at_table(table), rng)
        return self.answer(form, rng)

    def answer(self, form, rng) -> Command:
        choices = [action.command for group in form.groups for action in group.actions if action.command]
        if form.fields and (not choices or rng.random() < 0.8):
            return form.filled([self.typed(field, rng) for field in form.fields])
        return rng.choice(choices)

    @staticmethod
    def typed(field, rng):
        if field.kind == "players":
            return tuple(rng.sample(field.value, len(field.value)))
        if field.kind == "choice" and rng.random() < 0.5:
            return field.value
        return rng.choice(TYPED.get(field.kind) or field.cards or field.choices or [field.value])


def exported(client, form="json"):
    return client.companion.export(form).result()


def totals(state):
    return {player: group.total for group in state.table.grid.groups for player in group.players}


def check_one_thing_asks(table):
    assert bool(table.question) == (table.asking == "question")
    assert not table.asking or (getattr(table, table.asking) and not table.main)
    assert not table.alert or table.asking in ("alert", "counter")
    assert sorted(player for side in table.sides for player in side.players) == sorted(table.players)
    assert all(not slot.card for trick in (table.tricks.grid if table.tricks else ()) for slot in trick if slot.hidden)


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


def play_an_evening(client, kind, seed, steps, draw=lambda: None):
    """Random taps, each checked. `draw` is called after each, for a real screen to catch up."""
    rng, companion = Random(f"{kind} {seed}"), client.companion
    client.start(kind, FOUR[: KINDS[kind].seats[1]])
    screens = [Screen(is_phone, companion.state) for is_phone in (False, True, True)]
    carried_out, edits = [], 0

    def send(screen, command):
        return client.send(command) if screen.is_phone else companion.send(command).result(60)

    for step in range(steps):
        screen = rng.choice(screens)
        if rng.random() < 0.7:
            screen.state = companion.state
        command = screen.next_command(rng)
        if not command.id:
            command = replace(command, id=f"tap {step}")
        before, report_before = companion.state, exported(client)
        reply = send(screen, command)
        draw()
        screen.form = reply.form
        check_announced(before, companion.state)
        check_one_thing_asks(client.table)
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
    assert edits >= steps // 10
