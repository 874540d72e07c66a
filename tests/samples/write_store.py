"""Writes the sample store of today's format, which every later release must open whole.

    python tests/samples/write_store.py

Run it again whenever the format changes before its release, and never after.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.following import Seen
from companion.tracking import TrackedGame
from datasets.landings import stage
from datasets.landings.habits import Habits
from scorekeeper import Euchre, OhHell, Pad, Phase10, Spades, Store, read_notation
from scorekeeper.storage import VERSION

SAMPLES = Path(__file__).parent
FOUR = ["Ann", "Ben", "Cat", "Dan"]
SEED = 11  # of a staged deal that has every kind of record


def hearts():
    game = read_notation((SAMPLES / "hearts.txt").read_text(encoding="utf-8"))
    game.rename("Cat", "Cathy")
    game.undo()
    game.redo()
    return game


def spades():
    game = Spades(FOUR)
    game.adjust({"Ann": 118, "Ben": 52}, "from paper", first=True)
    for player in FOUR:
        game.bid(player, 2)
    game.enter_tricks({"Ann": 4, "Ben": 3, "Cat": 3, "Dan": 3})
    game.adjust({"Ben": -5}, "talking")
    return game


def euchre():
    game = Euchre(FOUR)
    game.set_trump("H")
    game.set_maker("Ann", alone=True)
    game.enter_tricks({"Ann": 5})
    return game


def phase10():
    game = Phase10(["Ann", "Ben"])
    game.score_hand({"Ann": 0, "Ben": 25}, ["Ann"])
    return game


def pad():
    game = Pad(["Ann", "Ben"])
    game.score_hand({"Ann": 12, "Ben": -3})
    game.end()
    return game


def bridge():
    header = ["game: bridge", f"players: {', '.join(FOUR)}", "rules: duplicate", "date: 2026-03-14"]
    typed = ["deal", "board: 7", "contract: 4HX Ann", "made: 10"]
    claimed = ["deal", "contract: 1NT Cat", "Dan: AC 2C 5C 8C", "claim: Cat 7"]
    return read_notation("\n".join([*header, *typed, *claimed]))


def oh_hell():
    game = OhHell(FOUR)
    game.set_opening(dealer="Dan")
    game.set_cards(4)
    for player in FOUR:
        game.bid(player, 0)
    return game


def watch(store):
    """A deal from the camera, with every kind of record, a correction, and another that can be redone."""
    records = stage(SEED, oh_hell, 1, Habits(hidden=0.1, poor=0.2, gap=1), frozen=False).records
    game = oh_hell()
    tracked = TrackedGame(game, store, store.add(game))
    tracked.update(Seen(0.0, first=True))
    tracked.update(Seen(max(record.time for record in records) + 30, records, last=True))
    lead = game.deal.plays[0]
    for edit in (lambda: game.correct(lead.id, lead.card), lambda: game.remove(lead.id), game.undo):
        edit()
        tracked.reconsider()


def write(target):
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder, "games.sqlite")) as store:
            for play in (hearts, spades, euchre, phase10, pad, bridge):
                store.add(play())
            store.delete(store.add(pad()))
            watch(store)
            store.add_picture(1, 2, b"picture")
            store.add_evidence(1, ["one", "two"])
        with closing(sqlite3.connect(store.path)) as database:
            lines = []
            for name in ("application_id", "user_version"):
                (value,) = database.execute(f"PRAGMA {name}").fetchone()
                lines.append(f"PRAGMA {name} = {value};")
            lines.extend(database.iterdump())
    target.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(SAMPLES / f"games-v{VERSION}.sql")
