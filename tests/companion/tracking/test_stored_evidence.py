"""A camera's game that is stored or reported opens, resumes and replays, whichever release wrote it.

The release with format 2 wrote `samples/watched-v2`, from staged landings. It has one whole deal of Hearts and seven
tricks of the next, with edits, undos and a redo. The last edit, in trick 4, wrongly names the 5♦ as the 4♥.
`report.json` is what that release said of the game, and `later.jsonl` has the landings of the other six tricks.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from tables import FOUR, SAMPLES
from watching import Table, after, laid

from companion.commands.laptop import Resume
from companion.following import Seen
from companion.tracking import TrackedGame, problems
from companion.tracking.evidence import EvidenceLog
from scorekeeper import Hearts, Store, report
from scorekeeper.tricks.chance import SURE
from scorekeeper.tricks.game import TrickGame
from trickwatch.cli import main
from vision.tracker.deals import Tracker
from vision.tracker.records import Gap, Gather, Landing, UnreadCard, decode

OLD = SAMPLES / "watched-v2"
SAID_THEN = json.loads((OLD / "report.json").read_text(encoding="utf-8"))
LATER = [decode(line) for line in (OLD / "later.jsonl").read_text(encoding="utf-8").splitlines()]
FIRST, SECOND = {"Ann": 1, "Ben": 7, "Cat": 18, "Dan": 0}, {"Ann": 0, "Ben": 0, "Cat": 21, "Dan": 5}


def stored(sample, home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(home / "games.sqlite")) as database:
        database.executescript(sample.read_text(encoding="utf-8"))
    return home / "games.sqlite"


@pytest.fixture
def old_store(home):
    with Store(stored(OLD / "store.sql", home)) as store:
        yield store


def resumed(store):
    return Table(LATER, store.open(1), store, 1)


def cards(said):
    return [[trick["cards"] for trick in deal["tricks"]] for deal in said["deals"]]


def outcomes(said):
    return [(deal["points"], deal["sure"]) for deal in said["deals"]]


def test_an_old_game_opens_as_it_stood(old_store):
    table = resumed(old_store)
    said = table.report()
    for now, then in zip(said["deals"], SAID_THEN["deals"], strict=True):
        assert {key: now[key] for key in then} == then
    assert [deal["chance"] for deal in said["deals"]] == [SURE, 0]
    assert (said["totals"], table.game.next_undo, table.game.next_redo) == (FIRST, "correction", None)


def test_an_old_game_goes_on_with_further_landings_and_its_edits_still_bind(old_store):
    table = resumed(old_store).finish()
    said = table.report()
    assert cards(said)[1][:7] == cards(SAID_THEN)[1]
    assert (outcomes(said)[0], said["deals"][1]["complete"]) == ((FIRST, True), True)
    assert report(old_store.open(1)) == report(table.game)


@pytest.mark.parametrize("undone_first", [True, False], ids=["before the rest is played", "afterwards"])
def test_an_old_edit_is_undone_on_the_screens_and_the_deal_is_then_right(home, request, undone_first):
    stored(OLD / "store.sql", home)
    client = request.getfixturevalue("client")  # only now, since a companion opens the store as it starts
    client.companion.send(Resume(1)).result(60)
    camera = client.watch(LATER)
    if undone_first:
        client.press("undo")
    camera.finish()
    if not undone_first:
        client.press("undo")
    said = json.loads(client.companion.export("json").result())
    assert (cards(said)[1][3], outcomes(said)) == (["QD", "7D", "JD", "5D"], [(FIRST, True), (SECOND, True)])


def test_every_old_edit_can_be_undone_and_redone(old_store):
    table = resumed(old_store)
    opened, undone = table.report(), []
    while table.game.next_undo:
        undone.append(table.game.next_undo)
        table.edit(TrickGame.undo)
    assert undone == ["correction", "change of seat", "change of seat", "correction"]
    assert (outcomes(table.report())[0], cards(table.report())[1][3][3]) == ((FIRST, True), "5D")
    while table.game.next_redo:
        table.edit(TrickGame.redo)
    assert (cards(table.report()), outcomes(table.report())) == (cards(opened), outcomes(opened))


@pytest.mark.parametrize(
    "edit",
    [lambda game: game.rename("Ann", "Anne"), lambda game: game.remark("close", game.deals[0].id)],
    ids=["a new name", "a remark"],
)
def test_an_edit_that_bears_on_no_card_does_not_score_an_old_deal_anew(old_store, edit):
    game = resumed(old_store).edit(edit).game
    assert game.deals[0].details.chance is None  # which today's tracker would have given it


def test_an_old_problem_report_replays(capsys):
    assert main(["replay", str(OLD / "problem.zip"), "--json"]) == 0
    said = json.loads(capsys.readouterr().out)
    assert (cards(said), outcomes(said)) == (cards(SAID_THEN), outcomes(SAID_THEN))
    assert said["deals"][0]["chance"] >= SURE


def test_the_sample_of_format_3_has_every_kind_of_record_and_an_edit_to_redo(home):
    with Store(stored(SAMPLES / "games-v3.sql", home)) as store:
        (id,) = [game.id for game in store.games() if game.kind == "oh-hell"]
        records = [decode(text) for text in store.evidence(id)]
        game = store.open(id)
        tracked = TrackedGame(game, store, id)
        assert {type(record) for record in records} == {Landing, UnreadCard, Gather, Gap}
        assert any(isinstance(record, Landing) and record.second_look for record in records)
        assert 0 < tracked.report()["deals"][0]["chance"] <= 1
        assert (game.next_undo, game.next_redo) == ("correction", "removed play")


def with_later_evidence(landings):
    """One card is not read, one has a second look, and each trick is gathered toward whoever leads next."""
    hidden, looked_at = landings[5], landings[6]
    unread = UnreadCard(hidden.id, hidden.time, hidden.at, hidden.left, hidden.approach)
    records = [*landings[:5], unread, replace(looked_at, second_look=looked_at.cards), *landings[7:]]
    for trick, last in enumerate(landings[3::4], 1):
        taker = landings[4 * trick] if 4 * trick < len(landings) else landings[-2]
        way = taker.approach[0] / abs(taker.approach[0])
        records.append(Gather(100 + trick, last.left - 0.3, 0j, last.left, taker.approach, way))
    return records


def test_every_kind_of_record_is_stored_reported_and_replayed(tmp_path, capsys):
    records = with_later_evidence(laid())
    with Store(tmp_path / "games") as store:
        game = Hearts(FOUR)
        played = Table(records, game, store, store.add(game)).until(after(6)).finish().report()
    with Store(tmp_path / "games") as store:
        TrackedGame(store.open(1), store, 1).save_report(path := tmp_path / "problem.zip")
    _, reported = problems.load(path)
    assert {(type(each), each.id) for each in reported} == {(type(each), each.id) for each in records}
    assert [each.way for each in reported if isinstance(each, Gather)] == [each.way for each in records[52:]]
    assert [each.id for each in reported if isinstance(each, Landing) and each.second_look] == [7]
    assert main(["replay", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == played


def test_a_deal_that_is_worked_out_again_still_has_the_gather_of_its_last_trick(monkeypatch):
    table = Table([*with_later_evidence(laid()), *laid(start=120, first_id=200)[:4]]).finish()
    read, given = Tracker.read, []
    monkeypatch.setattr(Tracker, "read", lambda *arguments: given.append(arguments[1]) or read(*arguments))
    lead = table.game.deals[0].plays[0]
    table.edit(lambda game: game.correct(lead.id, lead.card))
    assert 52 + 13 in [len(records) for records in given]


def test_a_second_cameras_records_of_every_kind_follow_the_firsts():
    first, second = UnreadCard(1, 3, 0j), Gather(1, 2, 0j, 2.5)
    evidence = EvidenceLog([first])
    evidence.take(Seen(0.0, first=True), dealing=True)
    evidence.take(Seen(3.0, [second]), dealing=True)
    unread, gap, gather = evidence
    assert (unread.left, gap.id, gather) == (3, 2, replace(second, id=3, time=5.01, left=5.51))


def test_a_deal_that_a_program_has_ended_is_not_followed_further(old_store):
    old_store.open(1).misdeal()
    deal = resumed(old_store).finish().game.deals[1]
    assert (deal.void, len(deal.tricks)) == (True, 7)
