"""Nothing in a name or a remark turns the words after it round."""

import pytest

from scorekeeper import Hearts, Pad, export, history, read_notation
from scorekeeper.ledger import Adjustment, Renaming
from scorekeeper.pad.game import RoundRecord
from scorekeeper.rounds import Joining


@pytest.mark.parametrize("control", "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_direction_controls_are_dropped_on_every_way_in(control):
    game = Hearts([f"Ann{control}", "Ben", "Cat"])
    game.rename("Ben", f"B{control}ob")
    game.reseat(["Ann", "Bob", f"{control}Eve"])
    game.adjust({f"Ann{control}": 1}, f"a{control}b")
    pad = read_notation(f'game: pad\nplayers: "Ann{control}", Ben\njoin: "Cat{control}"\n{control}1 2 3')
    assert (game.players, pad.totals) == (("Ann", "Bob", "Eve"), {"Ann": 1, "Ben": 2, "Cat": 3})
    assert control not in export(game) + export(pad, "html")


@pytest.mark.parametrize("text", ["דנה", "ليلى", "علی\u200cرضا", "👩\u200d🍳"])
def test_other_scripts_and_their_joiners_stay(text):
    game = Pad([text, "Ben"])
    game.adjust({}, text)
    assert game.players[0] == text
    assert f'adjust: "{text}"' in export(read_notation(export(game)))


def test_a_stored_game_with_controls_in_its_names_opens_without_them():
    game = Pad(["Ann\u202e", "Ben", "Ben\u202e"])
    events = [
        RoundRecord(1, (("Ann\u202e", 1), ("Ben", 2), ("Ben\u202e", 3))),
        Joining(2, "\u202eCat", 4),
        Renaming(3, "\u202eCat", "Eve\u2067"),
        Adjustment(4, (("Eve\u2067", 10),)),
    ]
    history.replay(game, [history.Step("change", (event,)) for event in events])
    assert game.totals == {"Ann": 1, "Ben": 2, "Ben\ufffd": 3, "Eve": 14}
