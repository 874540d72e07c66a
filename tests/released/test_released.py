"""A program that follows the user docs, and worked with 9607c24, keeps working. Later releases may only add."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest
import surface
from evenings import EVENINGS
from scenes import photographed, save_all

import scorekeeper
from scorekeeper import Store, check_phase, read_notation, report

PINS = Path(__file__).parent / "9607c24"


def pinned(name):
    return json.loads((PINS / f"{name}.json").read_text())


def as_far_as(pin, value):
    """The value without the keys and members that were added after the pin."""
    if isinstance(pin, dict) and isinstance(value, Mapping):
        named = {str(key): each for key, each in value.items()}
        return {key: as_far_as(pin[key], named[key]) for key in pin if key in named}
    if isinstance(pin, dict) and value is not None:
        return {key: as_far_as(each, getattr(value, key[1:])) for key, each in pin.items()}
    if isinstance(pin, list) and isinstance(value, list | tuple) and len(pin) == len(value):
        return [as_far_as(*pair) for pair in zip(pin, value, strict=True)]
    return surface.plain(value)


def check(pin, value):
    assert as_far_as(pin, value) == pin


@pytest.fixture
def old_store(home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "games.sqlite")) as database:
        database.executescript((PINS / "store.sql").read_text("utf-8"))
    return home / "games.sqlite"


def test_every_documented_call_still_binds():
    for name, old in pinned("signatures").items():
        new = surface.parameters(reduce(getattr, name.split("."), scorekeeper))
        by_place = [each for each in old if each[1] != "KEYWORD_ONLY"]
        assert new[: len(by_place)] == by_place, name
        assert {(each[0], each[2]) for each in old} <= {(each[0], each[2]) for each in new}, name
        added = [each for each in new if each[0] not in {was[0] for was in old}]
        assert all(default or kind.startswith("VAR_") for _, kind, default in added), name


@pytest.mark.parametrize("name", EVENINGS)
def test_a_program_reads_the_same_values(name):
    check(pinned("values")[name], EVENINGS[name]())


def test_the_phase_checker_gives_the_same_values():
    check(pinned("values")["laid"], check_phase(2, ["7R", "7B", "wild", "2G", "3Y", "4R", "5R"]))
    check(pinned("values")["not laid"], check_phase(1, ["7R"]))


def test_every_flag_and_choice_is_still_there():
    check(pinned("flags"), surface.flags())


def test_score_prints_the_same():
    check(pinned("score"), json.loads(surface.printed("score", surface.SAMPLE, "--json")))


def test_demo_review_and_read_print_the_same(tmp_path, demo_run):
    photographs = save_all(photographed("seats", revoke=True)[1], tmp_path / "photos")
    check(pinned("seen"), surface.seen_reports(photographs, demo_run["out"]))


def test_its_store_lists_and_exports_the_same(old_store):
    check(pinned("stored"), surface.stored_reports(len(EVENINGS)))


def test_its_store_opens_whole_and_can_be_undone_to_the_start(old_store):
    with Store(old_store) as store:
        assert store.picture(1, 2) == surface.PICTURE
        for id, (name, play) in enumerate(EVENINGS.items(), 1):
            stored, played = store.open(id), play()
            check(pinned("values")[name], stored)
            while played.next_undo:
                stored.undo(), played.undo()
                assert report(stored) == report(played)


@pytest.mark.parametrize("name", EVENINGS)
def test_its_notation_gives_the_same_totals(name):
    assert read_notation(pinned("notation")[name]).totals == pinned("values")[name][".totals"]
