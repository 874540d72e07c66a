"""An upheld revoke is the table's word on its cards, and stands until one of those is itself changed."""

from random import Random

import pytest
from revoking import REVOKE, doubt_every_card
from tables import FOUR, id_of
from watching import Table, after, laid, landings_of

from datasets.trumps import random_play
from scorekeeper import Card, Hearts, InputError, read_notation
from scorekeeper.games import export
from scorekeeper.tricks.game import TrickGame


def revokes(game):
    return [found for found in game.deals[0].infractions if found.kind == "revoke"]


def upheld(game):
    return [(found.player, found.card) for found in revokes(game) if found.status == "upheld"]


@pytest.fixture
def table():
    return Table(laid(REVOKE)).until(after(3)).edit(lambda game: game.rule(revokes(game)[0], "upheld"))


@pytest.mark.parametrize("seed", [2, 7])
def test_correcting_other_cards_leaves_the_penalty_and_changes_only_the_card_that_was_in_the_way(seed):
    rng, dealt = Random(seed), Hearts(FOUR)
    dealt.set_plays(random_play(dealt.terms, rng, revoke=True)[0])
    table = Table(landings_of(dealt.deal)).finish()
    game, found = table.game, revokes(table.game)[0]
    penalised = table.edit(lambda game: game.rule(found, "upheld")).game.totals
    others = [play for play in game.deal.plays if play.id not in {id for id, _, _ in found.basis}]
    for _ in range(4):
        edited, in_the_way = rng.sample(others, 2)
        game.correct(edited.id, in_the_way.card)
        table.tracked.reconsider()
        changed = {play.id for play in others} - {x.id for x in game.deal.plays if (x.id, x.card) in named(others)}
        assert (game.totals, changed) == (penalised, {edited.id, in_the_way.id})
        table.edit(TrickGame.undo)


def named(plays):
    return {(play.id, play.card) for play in plays}


def test_no_later_doubt_lifts_it_in_the_game_or_in_its_notation(table, monkeypatch):
    before = upheld(table.game)
    doubt_every_card(monkeypatch)
    game = table.until(after(4), last=True).game
    assert all(play.doubted for play in game.deal.plays)
    assert upheld(game) == upheld(read_notation(export(game))) == before != []


def test_the_tracker_does_not_read_its_cards_anew():
    lines = [*REVOKE, "KD JD 8D 6H"]
    table = Table(laid(lines, misread={"6H": {"4H": 0.999}, "4H": {"4H": 0.999, "4S": 0.001}})).until(after(3))
    table.edit(lambda game: game.rule(revokes(game)[0], "upheld")).finish()
    assert [card for _, card in upheld(table.game)] == [Card.parse("4H")]


def test_an_edit_that_would_take_one_of_its_cards_or_seats_is_refused_with_the_reason(table):
    game, (found,) = table.game, revokes(table.game)
    with pytest.raises(InputError, match=r"upheld a revoke that rests on .* having played 4♥"):
        game.correct(id_of(game, "3C"), "4H")
    with pytest.raises(InputError, match="upheld a revoke"):
        game.move(id_of(game, "6S"), found.player)


def test_it_lapses_when_one_of_its_own_cards_is_corrected(table):
    assert not revokes(table.edit(lambda game: game.correct(id_of(game, "4H"), "4S")).game)


def test_once_it_is_dismissed_its_cards_are_as_any_others(table):
    table.edit(lambda game: game.rule(revokes(game)[0], "dismissed"))
    table.edit(lambda game: game.correct(id_of(game, "3C"), "4H"))
    assert table.game.deal.plays[1].card == Card.parse("4H")
