"""Nothing in a name or a remark turns the words after it round."""

import pytest

from scorekeeper import Hearts, Pad, export, read_notation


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
