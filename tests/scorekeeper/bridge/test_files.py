"""Games from the records that other programs wrote, and what endplay makes of those that we write."""

import pytest

from datasets.bridge import checked, files_in, game_in
from scorekeeper import Bridge, InputError, export, read_notation, report
from scorekeeper.bridge.files import game_of, records_of
from scorekeeper.bridge.lin import read_lin, write_lin
from scorekeeper.bridge.pbn import read_pbn, write_pbn
from scorekeeper.bridge.record import card_text
from scorekeeper.bridge.seats import SEATS
from scorekeeper.formats import read_games
from scorekeeper.header import Overrides
from scorekeeper.text import read_text

FORMATS = {"pbn": (read_pbn, write_pbn), "lin": (read_lin, write_lin)}
RESULT = '[Board "2"]\n[Declarer "N"]\n[Contract "4S"]\n[Result "10"]\n\n'


@pytest.fixture
def folder(shared):
    return shared / "logs" / "bridge"


def from_pbn(text, **overrides):
    return game_of(read_pbn(text), Overrides(**overrides))


def test_every_file_opens_and_agrees_with_its_own_scores_and_results(folder):
    counts = checked(folder)
    assert (counts["files"], counts["scores that agree"], counts["results that agree"]) == (37, 480, 30)
    assert counts["records that are faulty or not sure"] == 0


def test_the_hands_prove_a_revoke_and_the_recorded_result_stands(folder):
    deals = report(game_in(folder / "match-02.pbn"))["deals"]
    (deal,) = [each for each in deals if each["board"] == 13 and each["infractions"]]
    (found,) = deal["infractions"]
    assert (found["player"], found["trick"], found["card"], found["proof"]["by"]) == ("North player", 8, "10C", "hand")
    assert (deal["made"], deal["score"], deal["sure"]) == (9, -110, True)


def test_a_faulty_record_leaves_a_deal_that_names_it():
    reported = report(from_pbn(RESULT + RESULT.replace("4S", "9S") + RESULT))
    assert [(deal["score"], deal["sure"]) for deal in reported["deals"]] == [(620, True), (None, False), (620, True)]
    assert reported["notes"][0].startswith("Deal 2: Record 2 (board 2, line 6) could not be read: '9S' is not a")
    assert reported["players"] == ["North", "East", "South", "West"]


def test_a_file_whose_every_record_is_faulty_is_refused():
    with pytest.raises(InputError, match=r"Record 1 .* not a contract"):
        from_pbn(RESULT.replace("4S", "9S"))


@pytest.mark.parametrize("form", FORMATS)
def test_a_record_whose_own_score_is_wrong_is_named_and_stays_unsure_when_written(form):
    read, write = FORMATS[form]
    game = from_pbn('[Score "NS 420"]\n' + RESULT)
    notes = ["Deal 1: The record scores 420 for North and South, but its contract and result give 620."]
    assert report(game)["notes"] == notes
    assert report(game_of(read(write(records_of(game))), Overrides()))["notes"] == notes


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n"])
def test_a_blank_line_parts_records_however_lines_end(tmp_path, ending):
    another_table = '[Declarer "E"]\n[Contract "1C"]\n[Result "7"]\n'
    (path := tmp_path / "two.PBN").write_bytes((RESULT + another_table).replace("\n", ending).encode())
    (incoming,) = read_games(path, Overrides())
    assert [deal["score"] for deal in report(incoming.game)["deals"]] == [620, -70]


def test_records_may_be_scored_as_a_rubber():
    assert from_pbn(RESULT * 2, rules="rubber").totals["North"] == 940


@pytest.mark.parametrize("name", ["match-06.pbn", "bigdeal.pbn", "reference-21.pbn", "online-12.lin", "endplay-1.lin"])
def test_a_game_reads_back_the_same_in_every_format(folder, name):
    game = game_in(folder / name)
    assert report(read_notation(export(game))) == report(game)
    for read, write in FORMATS.values():
        assert report(game_of(read(write(records_of(game))), Overrides())) == report(game)


def opened_in_endplay(form, records):
    parser = pytest.importorskip(f"endplay.parsers.{form}", reason="endplay has no wheel for this Python")
    return parser.loads(FORMATS[form][1](records))


def as_ours(card):
    return card.suit.name[0].upper() + card.rank.abbr


def same_contract(board, record):
    theirs, ours = board.contract, record.contract
    strain = ours.trump.plural if ours.trump else "nt"
    bid = (theirs.level, theirs.denom.name, int(theirs.penalty), theirs.declarer.abbr)
    return bid == (ours.level, strain, 2**ours.doubles, record.declarer) and theirs.result == record.made - ours.needs


@pytest.mark.parametrize("form", FORMATS)
def test_endplay_finds_the_same_hands_contract_play_and_result(folder, form):
    results = 0
    for path in files_in(folder):
        if path.name.startswith("match") and path.name not in ("match-06.pbn", "match-08.pbn"):
            continue
        records = FORMATS[path.suffix[1:]][0](read_text(path, 10**7))
        boards = opened_in_endplay(form, records_of(game_of(records, Overrides())))
        for board, record in zip(boards, records, strict=True):
            hands = {player.abbr: set(map(as_ours, hand)) for player, hand in board.deal}
            assert hands == {seat: set(map(card_text, record.hands[seat])) for seat in SEATS}
            play = [card_text(card) for trick in record.tricks for _, card in trick]
            if form == "lin" and record.made is None:
                play = play[: len(play) // 4 * 4]
            assert list(map(as_ours, board.play)) == play
            if record.made is not None:
                results += 1
                assert same_contract(board, record)
            elif record.contract and record.contract.passed_out:
                assert board.contract.is_passout()
    assert results > 130


def test_endplay_opens_a_game_that_was_kept_as_a_pad():
    game = Bridge(["Ann", "Ben", "Cat", "Dan"])
    game.set_contract("3NTX", "Ben")
    game.set_made(8)
    records = records_of(game)
    assert same_contract(opened_in_endplay("pbn", records)[0], records[0])
    assert len(opened_in_endplay("lin", records)[0].auction) == 6
