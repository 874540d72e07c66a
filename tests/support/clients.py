"""A client of the companion that does only what a person could: it presses what is offered, and fills in forms."""

import json
import threading
from types import SimpleNamespace

import watching
from tables import FOUR

from companion.commands.laptop import Start
from companion.commands.scores import EditDeal
from companion.plain import command_from, to_plain
from scorekeeper.games import KINDS


def labelled(actions, label):
    found = [each for each in actions if label in (each.name, each.label)]
    found = found or [each for each in actions if each.label.startswith(label)]
    assert found, f"no {label!r} among {[each.label for each in actions]}"
    return found[0]


def labelled_row(rows, label):
    return next(row for row in rows if row.label == (label or ""))


class Client:
    def __init__(self, companion):
        self.companion = companion

    @property
    def table(self):
        return self.companion.state.table

    @property
    def setup(self):
        return self.companion.state.setup

    @property
    def totals(self):
        totals = {player: float(group.total) for group in self.table.grid.groups for player in group.players}
        return [totals[player] for player in self.table.players]

    @property
    def rows(self):
        """The sheet's rows, without the blank one for a deal that has not begun."""
        return [row for row in self.table.grid.rows if not row.current or isinstance(row.label.command, EditDeal)]

    @property
    def questions(self):
        """The question that asks, and then all that wait."""
        return [*filter(None, [self.table.question]), *self.table.waiting]

    @property
    def calls(self):
        return self.table.calling.calls if self.table.calling else ()

    def start(self, kind="hearts", players=FOUR, preset="standard", camera=None, **options):
        rules = KINDS[kind].rules.preset(preset).with_options({name: str(value) for name, value in options.items()})
        self.do(Start(KINDS[kind].start(players, rules), camera))
        return self

    def send(self, command):
        """What a phone may send goes as a phone's would."""
        if not command.laptop_only:
            command = command_from(json.loads(json.dumps(to_plain(command))))
        return self.companion.send(command).result(60)

    def do(self, command):
        reply = self.send(command)
        assert not reply.refusal, reply.refusal
        return reply.form

    def press(self, label, among=None):
        """`among` is a list of actions, a form or anything else that has some; by default, the buttons and menus."""
        if among is None:
            table = self.table
            buttons = [table.undo, table.redo, *filter(None, [table.main]), *table.beside]
            actions = [*buttons, *(a for group in table.menu for a in group.actions)]
        elif isinstance(among, list | tuple):
            actions = among
        else:
            groups = getattr(among, "groups", ()) or getattr(among, "keys", ())
            actions = [*getattr(among, "actions", ()), *(a for group in groups for a in group.actions)]
        return self.do(labelled(actions, label).command)

    def filled(self, form, *numbers, **named):
        """The numbers go into its number fields in turn, and the rest by a field's name, or its name and key."""
        numbers, values = list(numbers), []
        for field in form.fields:
            given = named.get(f"{field.name}_{field.key}", named.get(field.name, field.value))
            if field.name in ("choices", "ticks"):  # the part of a call goes by its own name
                given = named.get(field.key, given)
            values.append(str(numbers.pop(0)) if field.kind == "number" and numbers else given)
        return form.filled(values)

    def fill(self, form, *numbers, **named):
        return self.do(self.filled(form, *numbers, **named))

    def type(self, *numbers, **named):
        return self.fill(self.table.pad or self.press("points"), *numbers, **named)

    def cell(self, row, seat=None):
        """Tap a row's label, or the points of the side in this place on the sheet."""
        row = self.rows[row]
        return self.do((row.label if seat is None else self.points(row)[seat]).command)

    def points(self, row):
        """Each side's cell for its points in a row of the sheet."""
        cells = []
        for group, own in zip(self.table.grid.groups, row.cells, strict=True):
            cells += [cell for column, cell in zip(group.columns, own, strict=True) if column.kind == "points"]
        return cells

    def call(self, label, choice, row=None):
        """Press a key of a call. Where two calls are made at one tap, `row` is the label of the key's row."""
        call = next(each for each in self.calls if label in each.label)
        return self.press(choice, labelled_row(call.rows, row))

    def call_alone(self, maker, suit):
        """Tick Alone, and press a suit in the maker's row."""
        call = next(each for each in self.calls if each.switch)
        return self.press(suit, labelled_row(call.switched_rows, maker))

    def play(self, *lines):
        for line in lines:
            leader, _, cards = line.rpartition(":")
            for card in cards.split():
                if who := self.do(self.table.tricks.keypad.filled([card])):
                    self.press(leader, who)

    def watch(self, records):
        """Put a camera over the table that sees these landings. Its `until` and `finish` let time pass."""
        workspace = self.companion._workspace
        open_game = workspace.table
        open_game.watched = True

        def update(seen):
            reply = self.companion._post(lambda: workspace._follow(open_game, seen)).result(60)
            assert not reply.refusal, reply.refusal

        camera = watching.Table(records)
        camera.tracked = SimpleNamespace(update=update)
        return camera

    def until(self, condition, seconds=60):
        met = threading.Event()
        stop = self.companion.subscribe(lambda state: condition(state) and met.set())
        assert met.wait(seconds)
        stop()
