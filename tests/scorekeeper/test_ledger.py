from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from meddling import any_game, meddle, outcome
from tables import FOUR, LEGAL, click, clicked, id_of

from datasets.games.dealing import deal
from scorekeeper import Card, Hearts, InputError, Play, Rules, Store, export, read_notation, report
from scorekeeper.games import sheet
from scorekeeper.history import steps


def cards(trick):
    return " ".join(str(card or "?") for card in trick.cards)


def test_a_misread_in_trick_two_is_corrected_during_trick_five():
    game = clicked(LEGAL[0], "5S 4S 7S 6S", *LEGAL[2:4], "6D")
    game.correct(id_of(game, "7S"), "10S")
    click(game, "9D 2D KS", *LEGAL[5:])
    assert game.totals == {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}


def test_a_correction_that_changes_a_winner_reseats_what_follows():
    game = clicked("Ann: 2C 3C 4C 5C", "2D 3D")
    game.correct(id_of(game, "3C"), "AC")
    assert game.deal.tricks[1].leader == "Ben"


def test_a_card_corrected_to_one_already_played_makes_that_one_unknown():
    game = clicked("Ann: 2C 3C 4C 5C")
    game.correct(id_of(game, "3C"), "5C")
    assert cards(game.deal.tricks[0]) == "2C 5C 4C ?"


def test_one_unknown_card_is_found_by_elimination():
    game = clicked(*LEGAL)
    game.correct(id_of(game, "QS"), None)
    assert (game.totals["Ann"], game.deal.known) == (15, "51 seen, 1 inferred")


def test_two_unknown_cards_with_different_takers_are_asked_about():
    game = clicked(*LEGAL)
    for card in ("JC", "3H"):
        game.correct(id_of(game, card), None)
    assert game.deal.unplaced == (Card.parse("3H"),)
    assert report(game)["questions"][0]["question"] == "What did Ben play in trick 3?"


def test_a_play_is_inserted_and_removed():
    game = clicked("Ann: 2C 4C 5C 2D")
    game.insert("3C", before=id_of(game, "4C"))
    assert [cards(trick) for trick in game.deal.tricks] == ["2C 3C 4C 5C", "2D"]
    game.remove(id_of(game, "3C"))
    assert [cards(trick) for trick in game.deal.tricks] == ["2C 4C 5C 2D"]


def test_a_gathered_trick_keeps_later_cards_in_their_seats():
    game = clicked("Ann: 2C 3C 4C")
    game.gather()
    click(game, "Dan: 2D")
    assert (cards(game.deal.tricks[0]), game.deal.tricks[0].winner) == ("2C 3C 4C ?", "Dan")
    game.fill(game.deal.id, 1, "Dan", "AC")
    assert [cards(trick) for trick in game.deal.tricks] == ["2C 3C 4C AC", "2D"]


def test_a_play_is_moved_to_another_seat():
    game = clicked("Ann: 2C 3C AC 5C")
    game.move(id_of(game, "AC"), "Ben")
    assert (cards(game.deal.tricks[0]), game.deal.tricks[0].winner) == ("2C AC 3C 5C", "Ben")


def test_naming_another_first_leader_turns_the_whole_deal():
    game = deal(Random(1)).game()
    before = list(game.totals.values())
    leader = FOUR.index(game.deal.tricks[0].leader)
    game.set_opening(first=FOUR[(leader + 1) % 4], deal=game.deal.id)
    assert list(game.totals.values()) == before[-1:] + before[:-1]


def test_a_correction_that_ends_the_game_earlier_keeps_later_deals_uncounted():
    game = clicked(*LEGAL, target=25)
    game.enter_points({"Cat": 13, "Ben": 13})
    game.enter_points({"Ann": 25, "Ben": 1}, game.deals[0].id)
    assert ([each.counted for each in game.deals], game.winners) == ([True, False], ("Cat", "Dan"))
    game.undo()
    assert ([each.counted for each in game.deals], game.totals["Cat"]) == ([True, True], 13)


@pytest.mark.parametrize(
    ("card", "player", "cause"),
    [("2C", None, "already in"), ("3C", "Zed", "not a player"), ("3C", "Ann", "already played")],
)
def test_what_is_refused_changes_nothing(card, player, cause):
    game = clicked("Ann: 2C")
    before = report(game), game.next_undo
    with pytest.raises(InputError, match=cause):
        game.play(card, player)
    assert (report(game), game.next_undo) == before


def test_one_more_play_works_out_only_its_own_deal(monkeypatch):
    game = Hearts(FOUR, Rules(target=None))
    for _ in range(30):
        game.enter_points({"Ann": 13, "Ben": 13})
    game.play("2C", "Ann")
    assert game.totals["Ann"] == 390
    worked, evaluate = [], game._evaluate
    monkeypatch.setattr(game, "_evaluate", lambda entry, before: worked.append(entry.id) or evaluate(entry, before))
    game.play("3C")
    assert (game.totals["Ann"], set(worked)) == (390, {game.deal.id})


@settings(max_examples=200)
@given(st.integers(0, 2**32), st.integers(1, 25))
@example(seed=371596325, count=21)  # a ruling on a play that came before its trick's lead
def test_whatever_is_done_to_any_game_it_is_stored_and_exported_whole(tmp_path_factory, seed, count):
    rng = Random(seed)
    game = any_game(rng)
    for _ in range(count):
        meddle(game, rng)
    with Store(tmp_path_factory.getbasetemp() / "exported.sqlite") as store:
        stored = store.open(store.add(game))
    assert report(stored) == report(game)
    assert outcome(read_notation(export(stored))) == outcome(game)


@settings(max_examples=50)
@given(st.integers(0, 2**32))
def test_undo_restores_any_earlier_state_and_redo_any_later_one(seed):
    rng = Random(seed)
    game = any_game(rng)
    states = [report(game)]
    for _ in range(20):
        before = len(steps(game))
        meddle(game, rng)
        if len(steps(game)) > before:
            states.append(report(game))
        assert report(game) == states[-1]
    for state in states[-2::-1]:
        game.undo()
        assert report(game) == state
    assert game.next_undo is None
    for state in states[1:]:
        game.redo()
        assert report(game) == state


@pytest.mark.parametrize(("name", "cards"), [("claim-then-insert", 52), ("takeback-then-move", 3)])
def test_what_the_first_release_exported_is_read(shared, name, cards):
    deal = read_notation((shared / "cases" / "files" / f"{name}.txt").read_text()).deals[-1]
    assert sum(len(trick.order) for trick in deal.tricks) == cards


def test_a_trick_whose_only_card_was_taken_back_cannot_be_filled():
    game = clicked("Ann: 2C")
    game.take_back(id_of(game, "2C"))
    with pytest.raises(InputError, match="no card yet"):
        game.fill(game.deal.id, 1, "Ann", "3C")


def test_a_correction_that_changes_who_took_a_trick_says_that_the_next_lead_disagrees():
    game = Hearts(FOUR)
    turns = [turn for trick in clicked(*LEGAL).deal.tricks for turn in trick.turns]
    game.set_plays([Play(turn.card, turn.player, source="camera", doubted=str(turn.card) == "5C") for turn in turns])
    assert report(game)["deals"][0]["sure"]
    game.correct(id_of(game, "3C"), "6C")
    told = report(game)
    assert not told["deals"][0]["sure"]
    assert "Ann's 6♣ is the best card of trick 1, but Cat led next" in told["notes"][0]
    assert "Deal 1 is not sure" in export(game, "csv")
    assert not report(read_notation(export(game)))["deals"][0]["sure"]
    game.vouch(game.deal.id)
    assert report(game)["deals"][0]["sure"]


def test_any_cell_can_be_written_over_and_the_cards_are_kept():
    game = clicked(*LEGAL)
    game.write_points({"Ann": 40}, game.deal.id)
    assert (game.totals["Ann"], game.totals["Dan"], len(game.deal.plays)) == (40, 10, 52)
    assert sheet(game).rows[0].written == ("Ann",)
    game.write_points({"Ann": None}, game.deal.id)
    assert game.totals["Ann"] == 15


def test_a_forgotten_deal_a_penalty_and_totals_from_paper_take_their_places():
    game = clicked(*LEGAL)
    game.enter_points({"Cat": 20, "Ben": 6}, game.insert_deal(game.deal.id))
    game.adjust({"Ann": 5}, "talking")
    game.adjust({"Ann": 80, "Cat": 3}, "from paper", first=True)
    assert [(row.label, row.totals["Ann"]) for row in sheet(game).rows] == [
        *[("Extra", 80), ("Deal 1", 80), ("Deal 2", 95), ("Extra", 100)]
    ]
    assert game.winners == ("Ben",)


def test_a_new_name_holds_all_through_the_game_even_one_that_is_also_a_word_of_the_ledger():
    game = clicked("click: 2C 9D KC 9C", "AC 3C 4C 5C", players=("click", "left", "Cat", "Dan"))
    game.rule(game.deal.infractions[0], "waived")
    game.rename("click", "Ann")
    game.rename("left", "Ben")
    (revoke,) = game.deal.infractions
    assert (revoke.player, revoke.status, game.passing, game.deal.plays[0].source) == ("Ben", "waived", "left", "click")
    with pytest.raises(InputError, match="two players"):
        game.rename("Ann", "ben")
