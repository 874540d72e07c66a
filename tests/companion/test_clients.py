"""Any number of clients share one table, and a stale or malformed command changes nothing."""

import json
import os
import subprocess
import sys
import threading
from dataclasses import fields
from pathlib import Path
from random import Random
from typing import get_type_hints

import pytest
from tables import FOUR, LEGAL, ROOT, play

from companion import log
from companion.commands import FOR_PHONES
from companion.commands.laptop import Leave
from companion.commands.table import Adjust
from companion.plain import command_from, to_plain
from scorekeeper import InputError, Store
from scorekeeper.games import KINDS


def test_a_whole_deal_with_two_subscribers_a_stale_command_and_no_qt():
    script = Path(__file__).with_name("without_qt.py")
    path = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests" / "support")])}
    run = subprocess.run([sys.executable, script], env=os.environ | path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    seen = json.loads(run.stdout)
    assert seen.pop("states") > 52
    assert seen == {
        "agree": True,
        "unchanged": True,
        "refusal": "That has been answered already, or the game has moved on.",
        "totals": list(play(*LEGAL).points.values()),
    }


@pytest.mark.parametrize("kind", ["hearts", "phase10", "pad"])
def test_two_people_who_type_the_same_round_score_it_once(client, kind):
    client.start(kind)
    forms = [client.table.pad or client.press("points") for _ in range(2)]
    typed = [client.filled(form, 0, 5, 5, 16 if kind == "hearts" else 15) for form in forms]
    replies = [client.companion.send(each) for each in typed]
    assert [bool(reply.result().refusal) for reply in replies] == [False, True]
    assert len(client.rows) == 1


def test_a_command_from_the_last_game_is_refused(client):
    old = client.start().press("penalty")
    client.start()
    assert client.send(client.filled(old, 5)).refusal == "That game is no longer on the table."
    client.do(Leave())
    assert client.table is None


def test_only_one_thread_writes_whoever_sends(client, monkeypatch):
    writers, save = set(), Store.save
    monkeypatch.setattr(Store, "save", lambda *given: writers.add(threading.current_thread().name) or save(*given))
    client.start()
    senders = [threading.Thread(target=client.do, args=(Adjust({"Ann": "1"}),)) for _ in range(8)]
    for act in (threading.Thread.start, threading.Thread.join):
        list(map(act, senders))
    assert (client.totals, len(writers)) == ([8, 0, 0, 0], 1)


def test_a_subscriber_that_fails_or_has_left_holds_up_no_other(client, monkeypatch):
    errors, left, stayed = [], [], []
    monkeypatch.setattr(log, "unexpected", errors.append)
    client.companion.subscribe(lambda _: 1 / 0)
    client.companion.subscribe(left.append)()
    client.companion.subscribe(stayed.append)
    client.start().type(26 - 9, 3, 3, 3)
    assert stayed[-1] is client.companion.state and errors and not any(state.table for state in left)


def test_what_was_sent_before_closing_is_done_and_later_commands_are_refused(client):
    penalty = client.filled(client.start().press("penalty"), 7)
    another = client.filled(client.press("penalty"), 8)
    reply = client.companion.send(penalty)
    client.companion.close()
    assert not reply.result().refusal and client.send(another).refusal == "Trickwatch is closing."


WORDS = [*FOUR, "", "—", "nobody", "2C", "QS", "5", "13", "-3", "nil", "H", "upheld", "left", "next", "card", "seats"]


def _anything(rng, hint, ids):
    """A random value of the type `hint`."""
    text = str(hint)

    def one(words):
        if "bool" in text:
            return rng.random() < 0.5
        return rng.choice(words)

    if "None" in text and rng.random() < 0.4:
        return None
    if "Mapping" in text:
        return {name: one(WORDS[-12:]) for name in rng.sample(WORDS[:5], 3)}
    choices = ids if "int" in text else WORDS
    if "int, int" in text:
        return [one(choices) for _ in range(4)]
    if "tuple" in text:
        return [one(choices) for _ in range(rng.randrange(5))]
    return one(choices)


def _offered(plain):
    """Every command in a state or a form, as JSON."""
    if isinstance(plain, dict) and "do" in plain:
        yield plain
    elif isinstance(plain, dict):
        yield from _offered(list(plain.values()))
    elif isinstance(plain, list):
        for part in plain:
            yield from _offered(part)


@pytest.mark.parametrize("kind", KINDS)
def test_no_command_offered_or_made_up_breaks_it_and_a_refusal_changes_nothing(client, kind):
    rng, form = Random(kind), None
    client.start(kind, FOUR[: KINDS[kind].seats[1]])
    for _ in range(int(os.environ.get("COMMANDS", 70))):
        before = client.companion.state
        if form and form.fields and rng.random() < 0.7:
            ways = {"number": ["", "0", "5", "1", "13"], "text": ["Eve", "none"], "tick": [True, False]}
            sent = form.filled(
                [
                    rng.choice(ways.get(f.kind) or f.cards or (f.kind == "choice" and f.choices) or [f.value])
                    for f in form.fields
                ]
            )
        elif rng.random() < 0.3:
            made = rng.choice(list(FOR_PHONES.values()))
            parts = {part.name: get_type_hints(made)[part.name] for part in fields(made) if not part.kw_only}
            sent = command_from({"do": made.__name__} | {k: _anything(rng, v, range(-1, 12)) for k, v in parts.items()})
        else:
            offered = list(_offered(to_plain(form if form and form.groups else (before.table, before.review))))
            name = rng.choice(sorted({each["do"] for each in offered}))
            sent = command_from(rng.choice([each for each in offered if each["do"] == name]))
        reply = client.send(sent)
        if client.companion.state.setup:
            client.press("cancel", [client.companion.state.setup.cancel])
        keypad = client.table.tricks and client.table.tricks.keypad
        form = reply.form or client.table.pad or rng.choice([None, keypad])
        assert not reply.refusal or client.table == before.table, sent


@pytest.mark.parametrize(
    "plain",
    [{"do": "Export", "path": "x"}, {"do": "Correct"}, {"do": "Correct", "play": "1"}, {"do": "Undo", "x": 1}, []],
)
def test_a_phone_cannot_send_what_is_malformed_or_for_the_laptop(plain):
    with pytest.raises(InputError):
        command_from(plain)
