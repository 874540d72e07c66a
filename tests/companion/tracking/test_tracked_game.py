"""Edits as pins on the evidence, undo, resuming and problem reports. No picture is read here."""

import json
import sqlite3
import zipfile
from dataclasses import replace
from random import Random

import pytest
from open_hands import with_open_hand
from tables import FOUR, LEGAL, click, clicked, id_of
from watching import Table, after, follow_sightings, laid, landing, landings_of

from companion.tracking import TrackedGame
from datasets.games.dealing import NAMES, deal
from scorekeeper import Card, Hearts, InputError, Rules, Store, report
from scorekeeper.cards import DECK
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure, questions
from trickwatch.cli import main
from vision.tracker.records import Gap

POINTS = {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}
TWO_DEALS = [*laid(), *laid(start=120, first_id=53)]


@pytest.fixture(scope="module")
def unedited():
    return Table(laid()).finish().report()


def cards(game, deal=-1):
    return [" ".join(map(str, trick.cards)) for trick in game.deals[deal].tricks]


def at(game, landing):
    return next(play.id for deal in game.deals for play in deal.plays if play.landing == landing)


def test_a_deal_that_was_seen_plainly_is_sure(unedited):
    (only,) = unedited["deals"]
    assert (unedited["totals"], unedited["notes"], unedited["questions"]) == (POINTS, [], [])
    assert (only["sure"], only["tricks"]) == (True, report(clicked(*LEGAL))["deals"][0]["tricks"])


@pytest.mark.parametrize("kind", [name for name, kind in KINDS.items() if kind.tricks])
def test_every_game_is_followed_from_sightings_with_only_its_calls(kind):
    rules = KINDS[kind].rules()
    dealt = deal(Random(3), NAMES[: min(4, KINDS[kind].seats[1])], rules)
    landings = landings_of(dealt.game().deal, start=12, first_id=2)
    if dealt.terms.has_open_hand:
        landings = with_open_hand(landings)
    if dealt.details.turned:
        landings.insert(0, replace(landing(1, dealt.details.turned, 0, 1, 5), at=0.1j))
    game = follow_sightings(dealt.called(), landings, rate=5).game
    assert (game.totals, is_sure(game.deal)) == (dealt.game().totals, True)


@pytest.mark.parametrize(("made", "reversed_"), [(3, 4), (3, 6), (4, 12), (6, 7), (7, 14), (14, 14)])
def test_the_eight_of_spades_changed_to_the_king_and_back(unedited, made, reversed_):
    table = Table(laid()).until(after(made))
    eight = id_of(table.game, "8S")
    table.edit(lambda game: game.correct(eight, "KS"))
    assert table.game.deals[0].tricks[2].cards[3] == Card.parse("KS")
    table.until(after(reversed_)).edit(lambda game: game.correct(eight, "8S"))
    assert table.finish().report() == unedited


def an_edit(rng, table):
    """Makes one, and returns its reverse."""
    game = table.game
    play = rng.choice(game.deal.plays)
    match rng.choice(["card", "seat", "remove", "undo"]):
        case "card":
            game.correct(play.id, rng.choice([card for card in DECK if card != play.card]))
            return lambda: game.correct(at(game, play.landing), play.card)
        case "seat":
            game.move(play.id, rng.choice([player for player in FOUR if player != play.player]))
            return lambda: game.move(at(game, play.landing), play.player)
        case "remove":
            game.remove(play.id)
        case "undo":
            game.correct(play.id, rng.choice([card for card in DECK if card != play.card]))
    return game.undo


@pytest.mark.parametrize("seed", range(12))
def test_an_edit_and_its_reverse_at_any_two_moments_give_the_result_of_no_edit(unedited, seed):
    rng = Random(seed)
    made, reversed_ = sorted(rng.uniform(2, 100) for _ in range(2))
    table = Table(laid()).until(made)
    reverse = an_edit(rng, table)
    table.tracked.reconsider()
    table.until((made + reversed_) / 2).until(reversed_).edit(lambda _: reverse())
    assert table.finish().report() == unedited


def test_a_card_that_was_struck_out_is_not_played_again_and_may_be_put_back(unedited):
    table = Table(laid()).until(after(2)).edit(lambda game: game.remove(id_of(game, "4S"))).until(after(3))
    assert cards(table.game)[1] == "5S None 10S 6S"
    hole = table.game.deal.tricks[1].turns[1].id
    assert table.edit(lambda game: game.correct(hole, "4S")).finish().report() == unedited


def test_undo_takes_back_the_edit_and_not_the_cards_since_and_redo_brings_it_back():
    table = Table(laid()).until(after(1))
    with pytest.raises(InputError, match="nothing to undo"):
        table.edit(TrickGame.undo)
    table.edit(lambda game: game.correct(id_of(game, "3C"), "9H")).until(after(2))
    table.edit(lambda game: game.correct(id_of(game, "4S"), "2H")).until(after(3))
    edited, plain = ["2C 9H 4C 5C", "5S 2H 10S 6S", "QS JC 2S 8S"], ["2C 3C 4C 5C", "5S 4S 10S 6S", "QS JC 2S 8S"]
    assert (cards(table.game), table.game.next_undo) == (edited, "correction")
    for _ in range(2):
        table.edit(TrickGame.undo)
    assert (cards(table.game), table.game.next_undo, table.game.next_redo) == (plain, None, "correction")
    table.until(after(4))
    for _ in range(2):
        table.edit(TrickGame.redo)
    assert (cards(table.game), table.game.next_redo) == ([*edited, "KD JD 8D 6H"], None)
    assert table.tracked.picture(id_of(table.game, "KD")) == b"KD"


@pytest.mark.parametrize("seed", range(10))
def test_a_correction_in_a_finished_deal_leaves_each_trick_to_its_best_card_or_says_otherwise(seed):
    rng, table = Random(seed), Table(TWO_DEALS).until(after(2, start=120))
    play, second = rng.choice(table.game.deals[0].plays), table.game.deals[1].plays
    card = rng.choice([card for card in DECK if card.suit == play.card.suit and card != play.card])
    first = table.edit(lambda game: game.correct(play.id, card)).game.deals[0]
    best = [trick.turns[first.terms.taker(trick.cards)].player for trick in first.tricks]
    assert card in [each.card for each in first.plays if each.id == play.id]
    assert best == [trick.winner for trick in first.tricks] or not is_sure(first)
    assert [each.card for each in table.game.deals[1].plays] == [each.card for each in second]


def confused(*pairs):
    """Each card of a pair is read as the other, a little more than as itself."""
    return {one: {other: 0.55, one: 0.44} for pair in pairs for one, other in (pair, pair[::-1])}


def test_answering_one_question_leaves_the_other_doubts_open_and_answering_all_gives_the_truth():
    truth = {id: turn.card for id, turn in enumerate((t for x in clicked(*LEGAL).deal.tricks for t in x.turns), 1)}
    table = Table(laid(misread=confused(("6H", "4D"), ("AH", "AD")))).finish()
    wrong = [sum(play.card != truth[play.landing] for play in table.game.deal.plays)]
    assert table.game.totals != POINTS
    while asked := questions(table.game.deal):
        play = next(play for play in table.game.deal.plays if play.id == asked[0].play)
        table.edit(lambda game, play=play: game.correct(play.id, truth[play.landing]))
        wrong.append(sum(play.card != truth[play.landing] for play in table.game.deal.plays))
    assert list(dict.fromkeys(wrong)) == [4, 2, 0]
    assert (wrong, table.game.totals, is_sure(table.game.deal)) == (sorted(wrong, reverse=True), POINTS, True)


def test_a_card_played_by_hand_is_the_same_play_when_it_then_lands(unedited):
    table = Table(laid()).until(after(1) + 1).edit(lambda game: game.play("4S"))
    assert table.finish().report() == unedited


def test_a_deal_begun_by_hand_goes_on_by_camera():
    rest = [replace(each, time=each.time - 17, left=each.left - 17) for each in laid()[10:]]
    table = Table(rest, clicked(*LEGAL[:2], "QS JC")).finish()
    assert (table.game.totals, cards(table.game)) == (POINTS, cards(clicked(*LEGAL)))


def test_a_deal_by_hand_is_left_alone_by_a_camera_that_sees_no_play():
    table = Table([landing(1, {"9H": 0.35}, 0, 1, 1.2)]).finish().edit(lambda game: click(game, *LEGAL))
    assert table.until(40).report() == report(clicked(*LEGAL))


@pytest.mark.parametrize("when", [0, 1.5, 30, 110])
def test_naming_the_first_leader_moves_everyone_round_for_good(when):
    table = Table(TWO_DEALS).until(when)
    table.edit(lambda game: game.set_opening(first="Ben", deal=game.deal and game.deal.id)).finish()
    assert [each.points for each in table.game.deals] == [{"Cat": 15, "Dan": 1, "Ann": 0, "Ben": 10}] * 2


@pytest.mark.parametrize(
    "end",
    [
        lambda game: game.misdeal(),
        lambda game: game.claim("Ann"),
        lambda game: game.enter_points(POINTS),
        lambda game: game.end_deal(),
        lambda game: game.remove_deal(game.deal.id),
    ],
)
def test_a_deal_that_a_person_ends_stays_ended_until_that_is_undone(end):
    table = Table([*laid(LEGAL[:5]), *laid(start=60, first_id=21)]).until(after(5)).edit(end)
    before = table.report()["deals"]
    *others, last = table.finish().report()["deals"]
    assert (others, last["points"], last["sure"]) == (before, POINTS, True)
    table.edit(TrickGame.undo)
    assert [(len(each.tricks), each.complete) for each in table.game.deals] == [(5, False), (13, True)]


def test_cards_after_the_games_end_are_no_deal_but_get_a_note():
    said = Table(TWO_DEALS, Hearts(FOUR, Rules(target=10))).finish().report()
    assert (len(said["deals"]), said["notes"][0][:48]) == (1, "Cards were seen after the game's end: 2♣, 3♣, 4♣")


def test_cards_played_in_a_pause_are_asked_about_and_the_games_clock_stands_still():
    game = Table([*laid(), Gap(53, after(2), after(3), "paused")]).finish().game
    assert (game.totals, {each.trick for each in questions(game.deal)}, is_sure(game.deal)) == (POINTS, {3}, False)
    assert game.clock == pytest.approx(laid()[-1].time - 7)


@pytest.mark.parametrize("seed", [0, 1, 44, 27, 47], ids=["cut", "tricks", "cut, tricks", "shuffle, pile", "shuffle"])
def test_cards_that_cannot_be_followed_are_said_to_be_so_with_the_ways_back(seed):
    """Cards from random seats, whatever they pass for."""
    rng = Random(seed)
    table = Table([landing(n, card, rng.randrange(4), n, n + 2) for n, card in enumerate(DECK[20:32], 1)]).until(13)
    assert table.tracked.trouble.text.startswith("I see cards being played but cannot follow")
    assert table.tracked.trouble.offers == ("first-lead", "won-cards")
    assert table.finish().report()["notes"]


def resumed(path, records, since):
    """A new process: it knows only the store, and its follower's ids and clock begin again."""
    store = Store(path)
    later = [each for each in records if each.left > since]
    again = [replace(x, id=n, time=max(x.time - since, 0.1), left=x.left - since) for n, x in enumerate(later, 1)]
    return Table(again, store.open(1), store, 1), store


@pytest.mark.parametrize("killed", [after(4), after(4) + 2.5, after(15)])
def test_after_a_kill_the_game_goes_on_from_the_same_evidence(tmp_path, killed):
    records = [*laid(misread={"3C": {"3S": 0.6, "3C": 0.39}}), *laid(start=120, first_id=53)]
    with Store(tmp_path / "games") as store:
        first = Table(records, game := Hearts(FOUR), store, store.add(game)).until(killed)
        first.edit(lambda game: game.correct(id_of(game, "JC"), "JS"))
    table, store = resumed(tmp_path / "games", records, killed)
    with store:
        table.finish().edit(TrickGame.undo)
        assert [(each.points, is_sure(each)) for each in table.game.deals] == [(POINTS, True)] * 2
        assert cards(table.game, 0) == cards(clicked(*LEGAL))
        assert store.picture(1, id_of(table.game, "2S", 0)) == b"2S"


def test_damaged_evidence_loses_no_play_and_the_deal_is_not_sure(tmp_path):
    with Store(tmp_path / "games") as store:
        Table(laid(), game := Hearts(FOUR), store, store.add(game)).until(after(4))
    with sqlite3.connect(tmp_path / "games") as db:
        db.execute("UPDATE evidence SET body = replace(body, '2C', '3C')")
    db.close()
    table, store = resumed(tmp_path / "games", laid(), after(4))
    with store:
        said = table.finish().report()
    assert (said["totals"], said["deals"][0]["sure"], "could not be read back" in said["notes"][0]) == (
        POINTS,
        False,
        True,
    )


@pytest.mark.parametrize("pictures", [False, True])
def test_a_problem_report_replays_to_the_same_game_and_has_pictures_only_if_asked(tmp_path, capsys, pictures):
    table = Table(TWO_DEALS).until(after(3)).edit(lambda game: game.correct(id_of(game, "JC"), "KH")).finish()
    table.tracked.save_report(path := tmp_path / "problem.zip", pictures)
    with zipfile.ZipFile(path) as packed:
        assert len(packed.namelist()) > 100 if pictures else packed.namelist() == ["report.json"]
    assert main(["replay", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == table.report()


def test_a_replay_runs_the_tracker_again_and_does_not_copy_what_it_said_then(tmp_path, capsys):
    TrackedGame(Hearts(FOUR), records=laid()).save_report(tmp_path / "unread.zip")
    assert main(["replay", str(tmp_path / "unread.zip"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["totals"] == POINTS


@pytest.mark.parametrize(
    "contents",
    [None, "{", "[]", '{"format": 2, "game": "hearts"}', '{"game": "pad", "players": ["A", "B"], "rules": {}}'],
)
def test_what_is_no_problem_report_gets_one_line(tmp_path, capsys, contents):
    (path := tmp_path / "problem.zip").write_text("no zip")
    if contents:
        with zipfile.ZipFile(path, "w") as packed:
            packed.writestr("report.json", contents)
    assert main(["replay", str(path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "problem.zip" in line
    assert "damaged" in line
