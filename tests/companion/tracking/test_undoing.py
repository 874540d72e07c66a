"""In a game that the camera feeds, undo and redo give back exactly what there was."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from meddling import meddle
from revoking import REVOKE, doubt_every_card
from tables import FOUR, LEGAL, id_of
from watching import Table, after, laid, landing

from companion.tracking import TrackedGame
from datasets.landings import stage
from scorekeeper import Hearts, InputError, Store, codec, report
from scorekeeper.history import opening, steps
from scorekeeper.tricks.game import TrickGame
from scorekeeper.undo import DERIVED


def mend_a_card(game, rng):
    plays = [play for deal in game.deals[-2:] for play in deal.plays]
    if not plays:
        return
    play, card, player = rng.choice(plays).id, rng.choice(sorted(game.terms.cards)), rng.choice(game.players)
    edits = [
        lambda: game.correct(play, card),
        lambda: game.move(play, player),
        lambda: game.remove(play),
        lambda: game.insert(None, play),
    ]
    with suppress(InputError):
        rng.choice(edits)()


def edit(table, rng):
    """Any one thing that a table might do."""
    count = len(steps(table.game))
    while len(steps(table.game)) == count:
        rng.choice([meddle, meddle, mend_a_card])(table.game, rng)
    table.tracked.reconsider()


def reopened(game):
    players, rules = opening(game)
    plain_steps = [codec.plain_step(step) for step in steps(game)]
    return codec.replayed(codec.PlainGame(game.kind, list(players), rules.options(), plain_steps))


def inexact(seed, kind, deals, moments):
    """At random moments of an evening, makes some edits, undoes them, redoes them and undoes them again.

    Yields, for each undo and redo, and for reopening the game at the end, whether it failed to give back the report.
    """
    rng, evening = Random(seed), stage(seed, kind, deals)
    table = Table(evening.records, evening.deals[0].start())
    times = sorted(rng.choice(evening.records).time + rng.uniform(0, 5) for _ in range(moments - 1))
    for time in [*times, evening.end + 30]:
        table.until(time - 1.5).until(time, last=time > evening.end + 10)
        reports = [table.report()]
        for _ in range(rng.choice([1, 1, 2])):
            edit(table, rng)
            reports.append(table.report())
        back = [(TrickGame.undo, said) for said in reversed(reports[:-1])]
        forth = [(TrickGame.redo, said) for said in reports[1:]]
        for travel, said in back + forth + rng.choice([back, back, []]):
            table.edit(travel)
            yield travel.__name__, table.report() != said
    yield "reopening", report(reopened(table.game)) != report(table.game)


@pytest.mark.parametrize(("seed", "kind"), [(17, "euchre"), (18, "oh-hell"), (20, "hearts")])
def test_any_edit_at_any_moment_is_undone_and_redone_exactly(seed, kind):
    assert not any(failed for _, failed in inexact(seed, kind, deals=2, moments=5))


def assert_exact(tracked, change):
    before = tracked.report()
    change(tracked.game)
    tracked.reconsider()
    edited = tracked.report()
    tracked.game.undo()
    tracked.reconsider()
    assert tracked.report() == before != edited
    tracked.game.redo()
    tracked.reconsider()
    assert tracked.report() == edited


def penalty(game):
    game.adjust({"Ann": 5})


def test_a_revoke_that_stood_through_a_passing_doubt_stands_again_after_an_undo(monkeypatch):
    table = Table(laid(REVOKE)).until(after(1)).edit(lambda game: game.correct(id_of(game, "2C"), "2C")).until(after(3))
    doubt_every_card(monkeypatch)
    assert table.until(after(3) + 0.1).game.deal.infractions
    assert_exact(table.tracked, lambda game: game.correct(id_of(game, "3C"), "6C"))


def test_an_undo_in_a_game_that_was_just_opened_does_not_work_its_deal_out_anew():
    cards = laid(REVOKE)
    table = Table(cards).until(cards[-2].time + 0.1)  # the card that proves the revoke is too new to prove it
    table.until(cards[-1].time + 0.1)
    assert_exact(TrackedGame(table.game, records=[*cards, landing(99, "9H", 3, 30, 31)]), penalty)


def test_where_the_evidence_is_lost_an_undo_still_takes_back_the_edit_and_not_the_cameras_cards():
    game = Table(laid(LEGAL[:2])).finish().game
    table = Table([replace(each, id=each.id + 100) for each in laid()[8:]], game).until(after(3))
    table.edit(penalty).until(after(4))
    table.edit(TrickGame.undo)
    assert (len(game.deal.tricks), game.totals["Ann"]) == (4, 0)


def test_redo_outlasts_later_cards_and_a_restart(tmp_path):
    with Store(tmp_path / "games") as store:
        table = Table(laid(), game := Hearts(FOUR), store, store.add(game)).until(after(1))
        table.edit(lambda game: game.correct(id_of(game, "3C"), "9H")).edit(TrickGame.undo).until(after(3))
    with Store(tmp_path / "games") as store:
        game = store.open(1)
        assert game.next_redo is None  # with no tracker to bring them back, the later cards would be lost
        Table([], game, store, 1).edit(TrickGame.redo)
        assert (str(game.deal.plays[1].card), len(game.deal.tricks)) == ("9H", 3)
        assert report(store.open(1)) == report(game)


def test_a_program_that_opens_a_cameras_game_undoes_one_step_at_a_time(tmp_path):
    with Store(tmp_path / "games") as store:
        table = Table(laid(), game := Hearts(FOUR), store, store.add(game)).until(after(1))
        table.edit(penalty).until(after(2)).until(after(3))
        game = store.open(1, saving=False)
    game.undo()
    assert (len(game.deal.tricks), game.totals["Ann"]) == (2, 5)


def test_with_no_evidence_redo_does_not_take_the_place_of_the_cameras_cards():
    table = Table(laid()).until(after(1)).edit(penalty).edit(TrickGame.undo).until(after(3))
    game = reopened(table.game)
    with game.step(DERIVED):  # as when its evidence was first found damaged
        game.set_plays([replace(play, landing=0) for play in game.deal.plays])
    TrackedGame(game)
    assert (table.game.next_redo, game.next_redo) == ("penalty", None)
