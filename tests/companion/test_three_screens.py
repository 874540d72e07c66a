"""The window and two phones at one table, with repeated and stale commands, in every kind of game."""

import os
from random import Random

import pytest
from clients import Client
from tables import FOUR
from three_screens import (
    Screen,
    any_kind_of,
    check_announced,
    check_one_thing_asks,
    check_reopens_and_exports_the_same,
    commands_of,
    exported,
    offered_in_setup,
    play_an_evening,
    totals,
)
from watching import after, laid

from companion import camera
from companion.commands.laptop import Resume
from companion.commands.setup import AddPlayers, ChangeCamera
from companion.companion import Companion
from scorekeeper.games import KINDS

STEPS = int(os.environ.get("STEPS", 120))
SEEDS = range(int(os.environ.get("SEEDS", 1)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_an_evening_of_taps_from_three_screens(client, kind, seed):
    play_an_evening(client, kind, seed, STEPS)
    check_reopens_and_exports_the_same(client)


@pytest.mark.parametrize("seed", SEEDS)
def test_three_screens_set_games_up_and_no_game_is_lost_or_left_unasked(client, seed, monkeypatch):
    monkeypatch.setattr(camera, "list_cameras", list)
    rng, companion = Random(f"set-up {seed}"), client.companion
    screens = [Screen(is_phone, companion.state) for is_phone in (False, True, True)]
    started = set()
    for _ in range(2 * STEPS):
        screen = rng.choice(screens)
        if rng.random() < 0.8:
            screen.state = companion.state
        seen, before = screen.state, companion.state
        if screen.form and rng.random() < 0.8:
            command = screen.answer(screen.form, rng)
        elif seen.setup and seen.setup.players and len(seen.setup.players.seats) < len(FOUR) and rng.random() < 0.6:
            command = AddPlayers(rng.choice(FOUR))
        elif seen.setup:
            command = any_kind_of(offered_in_setup(seen.setup), rng)
        else:
            ways = commands_of(*seen.home.actions, *seen.home.games, *(game.open for game in seen.home.earlier))
            command = any_kind_of([*ways, ChangeCamera()], rng)
        reply = client.send(command)
        screen.form, now = reply.form, companion.state
        if reply.refusal or reply.form:
            assert now.table == before.table, command
        if before.table and (not now.table or now.table.id != before.table.id):
            assert command.leaving == before.table.id, command
        if now.table:
            started.add(now.table.stored)
        if now.setup:
            assert bool(now.setup.start.command) != any(step.problem for step in now.setup.steps)
            assert [choice.checked for choice in now.setup.camera.choices].count(True) == 1
        assert {game.id for game in now.home.earlier} | {now.table and now.table.stored} >= set(sorted(started)[-10:])
    assert len(started) >= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_three_screens_tap_while_the_camera_follows_a_deal(client, seed):
    rng, companion = Random(f"camera {seed}"), client.companion
    watching = client.start().watch(laid())
    screens = [Screen(is_phone, companion.state) for is_phone in (False, True, True)]
    for trick in range(1, 14):
        before = companion.state
        watching.until(after(trick))
        check_announced(before, companion.state)
        for _ in range(3):
            screen = rng.choice(screens)
            if rng.random() < 0.7:
                screen.state = companion.state
            before, report_before = companion.state, exported(client)
            reply = client.send(screen.next_command(rng))
            screen.form = reply.form
            check_announced(before, companion.state)
            check_one_thing_asks(client.table)
            if reply.refusal or reply.form:
                assert exported(client) == report_before
    watching.finish()
    played, stored = totals(companion.state), client.table.stored
    companion.close()
    with Companion() as again:
        Client(again).do(Resume(stored))
        assert totals(again.state) == played
