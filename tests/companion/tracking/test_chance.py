"""Each deal's chance: what it is, that it agrees with `sure`, and that it is kept without filling the ledger."""

import json
from dataclasses import replace

import pytest
from landed import POINTS
from tables import FOUR, LEGAL, SAMPLES, clicked, id_of
from watching import Table, after, laid

from companion.open_game import OpenGame
from companion.tracking import TrackedGame
from companion.views.questions import questions
from scorekeeper import Hearts, InputError, Play, Store, export, read_notation, report
from scorekeeper.history import steps
from scorekeeper.tricks.chance import SURE, UNWEIGHED, chance, rounded
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.records import Mark, Watch
from trickwatch.cli import main
from vision.tracker.deals import Tracker

# The ace of hearts and the ace of diamonds are each read as the other, a little more than as itself.
CONFUSED = {"AH": {"AD": 0.55, "AH": 0.44}, "AD": {"AH": 0.55, "AD": 0.44}}
DOUBT = Watch(doubts=("It is not clear how trick 3 went.",))


def seen(lines=LEGAL, source="camera", **details):
    """A game in which a search found these tricks, and says this of the deal."""
    game = Hearts(FOUR)
    turns = [turn for trick in clicked(*lines).deal.tricks for turn in trick.turns]
    game.set_plays([Play(turn.card, turn.player, source=source) for turn in turns])
    game.mark(game.deal.id, **details)
    return game


def reported(game):
    (deal,) = report(game)["deals"]
    return deal["sure"], deal["chance"]


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"chance": 0.998}, (True, 0.998)),
        ({"chance": 0.7, "watch": DOUBT}, (False, 0.7)),
        ({"chance": 0.7, "source": "photo", "caveats": ("The order is a guess.",)}, (False, 0.7)),
        ({"chance": 0.998, "watch": DOUBT}, (False, UNWEIGHED)),
        ({"chance": 0.7, "watch": DOUBT, "checked": True}, (True, SURE)),
        ({"chance": 0.9, "lines": LEGAL[:9], "claimed": True, "claimer": "Dan", "guessed": True}, (False, UNWEIGHED)),
        ({"chance": 0.998, "lines": LEGAL[:9]}, (False, 0)),
        ({"chance": 0.4, "watch": Watch(improbable=True)}, (False, 0)),
        ({}, (True, SURE)),
        ({"watch": DOUBT}, (False, UNWEIGHED)),
    ],
    ids=[
        "sure",
        "doubted",
        "photographs",
        "a doubt that was not weighed",
        "vouched for",
        "a guessed claim",
        "unfinished",
        "may be no deal",
        "sure in an earlier release",
        "doubted in an earlier release",
    ],
)
def test_the_chance_is_on_the_same_side_of_the_threshold_as_sure(details, expected):
    assert reported(seen(**details)) == expected


@pytest.mark.parametrize(
    ("weighed", "ending", "first_answer"),
    [
        (None, "went. Is the score right?", "Yes"),
        (0.9, "went. Is the score right?", "Yes"),
        (0.3, "went. The score may well be wrong. Is it right?", "Look through it"),
    ],
)
def test_the_table_is_told_in_words_and_is_not_led_to_accept_a_score_that_is_probably_wrong(
    weighed, ending, first_answer
):
    game = seen(chance=weighed, watch=DOUBT)
    (asked,) = questions(OpenGame(game), game.deals)
    assert asked.text.endswith(ending)
    assert [action.label for action in asked.actions if action.main] == [first_answer]
    assert "Yes" in [action.label for action in asked.actions]


@pytest.mark.parametrize(
    "details", [{}, {"chance": 0.998}, {"chance": 0.7, "watch": DOUBT}, {"chance": 0.998, "lines": LEGAL[:9]}]
)
def test_the_chance_is_exported_beside_plain_tricks_and_read_back(details):
    game = seen(**details)
    text = export(game)
    assert (reported(read_notation(text)), "exact" in text) == (reported(game), False)


def test_a_typed_chance_is_from_0_to_1_and_a_low_one_is_not_sure():
    text = export(clicked(*LEGAL))
    assert reported(read_notation(f"{text}\nchance: 0.6")) == (False, 0.6)
    with pytest.raises(InputError, match="from 0 to 1"):
        read_notation(f"{text}\nchance: 60")


def test_rounding_makes_no_deal_sure():
    assert rounded(SURE - 1e-6) < SURE == rounded(SURE)


@pytest.mark.parametrize(
    "by_hand",
    [
        lambda game, id: game.enter_points(POINTS, id),
        lambda game, id: game.write_points(POINTS, id),
        lambda game, id: game.misdeal(id),
    ],
)
def test_a_persons_figures_have_no_chance_until_they_are_undone(by_hand):
    game = seen(chance=0.7, watch=DOUBT)
    by_hand(game, game.deal.id)
    assert reported(game) == (True, None)
    game.undo()
    assert reported(game) == (False, 0.7)


def test_cards_that_were_clicked_have_none():
    assert reported(clicked(*LEGAL)) == (True, None)


@pytest.mark.parametrize("command", ["score", "analyse"])
def test_every_deal_of_a_file_has_the_key(command, capsys):
    assert main([command, str(SAMPLES / "hearts.txt"), "--json"]) == 0
    assert {deal["chance"] for deal in json.loads(capsys.readouterr().out)["deals"]} == {None}


@pytest.mark.parametrize("typed", [False, True], ids=["tricks", "won piles"])
def test_a_reviewed_deal_brings_its_chance_into_the_game(typed):
    reviewed = Hearts(FOUR) if typed else seen(source="photo")
    if typed:
        reviewed.enter_points(POINTS)
    reviewed.mark(reviewed.deal.id, caveats=("The order is a guess.",), chance=0.7)
    game = Hearts(FOUR)
    game.adopt(reviewed.deal)
    assert reported(game) == (False, 0.7)


def test_a_cameras_chance_outlasts_a_restart_and_rises_with_an_answer(tmp_path):
    with Store(tmp_path / "games") as store:
        game = Hearts(FOUR)
        Table(laid(misread=CONFUSED), game, store, store.add(game)).finish()
    doubted = chance(game.deal)
    assert not is_sure(game.deal) and 0.2 < doubted < 0.9
    with Store(tmp_path / "games") as store:
        tracked = TrackedGame(game := store.open(1), store, 1)
        assert reported(game) == (False, doubted)
        game.correct(game.deal.tricks[6].turns[3].id, "AH")
        tracked.reconsider()
    assert (game.totals, is_sure(game.deal)) == (POINTS, True)
    assert game.deal.details.chance >= SURE


@pytest.fixture
def weigh(monkeypatch):
    """Has the tracker give a chance that depends on the time, and go on watching the deal."""
    read = Tracker.read

    def weigh(chance_at):
        def weighing(tracker, records, constraints, terms, now, *more):
            result = read(tracker, records, constraints, terms, now, *more)
            return replace(result, chance=chance_at(now), ends=None)

        monkeypatch.setattr(Tracker, "read", weighing)

    return weigh


def stored_chances(game):
    marks = [event for step in steps(game) for event in step.events if isinstance(event, Mark)]
    return list(dict.fromkeys(mark.details.chance for mark in marks))


def test_a_chance_that_drifts_is_written_as_the_deal_is_complete_and_as_the_camera_stops(weigh):
    weigh(lambda now: 0.9 - now / 1000)
    table = Table(laid()).until(after(11)).until(after(12)).until(100)
    written = len(steps(table.game))
    for now in range(101, 108):
        table.until(now)
    assert len(steps(table.game)) == written
    assert stored_chances(table.until(108, last=True).game) == [None, 0.8, 0.792]


def test_a_deal_that_is_short_of_sure_says_so_even_with_nothing_to_ask(weigh):
    weigh(lambda now: 0.9)
    said = Table(laid()).finish().report()
    assert [(deal["sure"], deal["chance"]) for deal in said["deals"]] == [(False, 0.9)]
    assert said["notes"]


def test_a_deal_that_a_person_claims_is_asked_about_like_one_that_is_played_out():
    table = Table(laid(LEGAL[:11], misread=CONFUSED)).until(after(11)).edit(lambda game: game.claim("Ann"))
    sure, claimed = reported(table.game)
    assert not sure and 0.2 < claimed < 0.9
    asked = {play.id for play in table.game.deal.plays if play.asked}
    assert asked and asked <= {id_of(table.game, "AH"), id_of(table.game, "AD")}


def test_a_player_may_still_be_called_chance():
    game = read_notation("players: Chance, Ben, Cat, Dan\ndeal\nChance: 2C 5C KC 9C")
    assert game.deal.tricks[0].leader == "Chance"
