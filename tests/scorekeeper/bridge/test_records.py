"""PBN and LIN as plain records: what other programs write, and what we write."""

import re
from dataclasses import replace

import pytest

from scorekeeper import Card, InputError
from scorekeeper.bridge.contract import PASSED_OUT, Contract
from scorekeeper.bridge.lin import read_lin, write_lin
from scorekeeper.bridge.pbn import read_pbn, write_pbn
from scorekeeper.bridge.record import MOST_RECORDS
from scorekeeper.bridge.seats import SEATS

N, E, S, W = SEATS
PBN = """[Board "7"]
[North "Ann"]
[East "Ben"]
[South "Cat"]
[West "Dan"]
[Dealer "S"]
[Vulnerable "All"]
[Deal "N:AKQ2.432.432.432 JT9.AKQ5.765.765 876.JT9.AKQ8.T98 543.876.JT9.AKQJ"]
[Declarer "S"]
[Contract "1NTX"]
[Result "5"]
[Play "W"]
CA C2 C5 C8
H6 H2 HA H9
- - HK HT
*
"""
LIN = (
    "pn|Cat,Dan,Ann,Ben|st||md|1S876HJT9DAKQ8CT98,S543H876DJT9CAKQJ,SAKQ2H432D432C432,|rh||ah|Board 7|sv|b|"
    "mb|1N|mb|d|mb|p|mb|p|mb|p|pg||pc|CA|pc|C2|pc|C5|pc|C8|pg||pc|H6|pc|H2|pc|HA|pc|H9|pg||pc|HK|pc|HT|mc|5|\n"
)
(RECORD,) = read_pbn(PBN)


def test_a_line_of_play_begins_at_the_opening_leader_whoever_led():
    assert RECORD.tricks[2] == [(E, Card.parse("KH")), (S, Card.parse("10H"))]
    assert (RECORD.board, RECORD.contract, RECORD.declarer, RECORD.made) == (7, Contract(1, None, 1), S, 5)


def test_both_formats_give_the_same_record():
    assert read_lin(LIN) == [RECORD]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\n\n"),
        ("\n", "  \n  "),
        ("]\n[", "] ["),
        ("[Board", "My hands\n% PBN 2.1\n{ a comment\n\n[Board ]}\n[board"),
        ('"Ann"]', '"Ann"] ; a remark with a { in it'),
        ("C5 C8", "c5! =1= $2 c8 {late}"),
        ("JT9.AKQ5", "J109.AKQ5"),
        ("543.876.JT9.AKQJ", "-"),
        ('"All"', '"Both"'),
        ('"S"]\n[Contract', '"^S"]\n[Contract'),
        ('"5"', '"EW 8"'),
        ('[Declarer "S"]\n[Contract "1NTX"]', '[Auction "S"]\n1NT =1= X AP\n[Note "1:weak"]\n[Note "2:strong"]'),
        ("*\n", '*\n[ScoreTable "a;b"]\n1 2\n\nTotals: 3\n'),
    ],
)
def test_pbn_as_other_programs_write_it(old, new):
    assert old in PBN
    assert read_pbn(f"{PBN.replace(old, new)}\n" * 2) == [RECORD] * 2


def test_records_need_no_blank_line_between_them():
    assert read_pbn(PBN * 3) == [RECORD] * 3


def test_a_record_takes_what_it_repeats_from_the_one_before():
    repeated = re.sub(r'\[(North|Deal|Board) ".*"', r'[\1 "#"', PBN) + '[Section "#"]\n'
    same_board = re.sub(r"\[(Board|Dealer|Vulnerable|Deal) .*\n", "", PBN)
    assert read_pbn("\n".join([PBN, repeated, same_board])) == [RECORD] * 3


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("|pg||", "|pg||\nnt|a remark|pg||\n"),
        ("pn|", "My hands\nqx|o7|pn|"),
        ("pc|CA|", "PC|cA|"),
        ("mb|1N|mb|d|mb|p|mb|p|", "mb|1NT!|an|weak|mb|dpp|"),
        ("C432,|", "C432,SJT9HAKQ5\nD765C765|"),
    ],
)
def test_lin_as_other_programs_write_it(old, new):
    assert old in LIN
    assert read_lin(LIN.replace(old, new) * 2) == [RECORD] * 2


def test_a_match_has_two_rooms_and_a_list_of_results():
    deal = LIN.partition("st||")[2]
    text = f"vg|Cup,1,I,7,7,A,0,B,0|rs|1NSx-2,1NSx=|pn|a,b,c,d,e,f,g,h|qx|o7|{deal.replace('mc|5|', '')}qx|c7|{deal}"
    opened, closed = read_lin(text)
    assert (opened.players[S], opened.made, opened.doubts) == ("a", 5, ())
    assert (closed.players[S], closed.made) == ("e", 5)
    assert "list of results has 1NTX by South, 7 tricks" in closed.doubts[0]


@pytest.mark.parametrize(
    ("read", "text", "old", "new", "cause"),
    [
        (read_pbn, PBN, "AKQ2.", "AKQ.", "North has 12 cards"),
        (read_pbn, PBN, "AKQ2.", "AKQ3.", "3♠ is dealt twice"),
        (read_pbn, PBN, "1NTX", "9NT", "not a contract"),
        (read_pbn, PBN, '"5"', '"14"', "not a number of tricks"),
        (read_pbn, PBN, "CA C2 C5 C8", "CA C2 C5", "trick 1 does not have four cards"),
        (read_pbn, PBN, "CA C2", "C2 CA", "West plays 2♣ in trick 1, but was not dealt it"),
        (read_pbn, PBN, "HK", "HA", "A♥ is played again"),
        (read_pbn, PBN, '"1NTX"]', '"1NTX]', "is not a tag"),
        (read_lin, LIN, "pc|C2|", "", "North plays 5♣ in trick 1"),
        (read_lin, LIN, "mb|1N|", "mb|1Z|", "not a call"),
        (read_lin, LIN, "sv|b|", "sv|q|", "who is vulnerable"),
    ],
)
def test_a_faulty_record_is_named_and_the_rest_are_read(read, text, old, new, cause):
    first, bad, last = read("\n".join([text, text.replace(old, new), text]))
    assert first == last == RECORD
    assert bad.fault.startswith(f"Record 2 (board 7, line {text.count(chr(10)) + 2})")
    assert cause in bad.fault


def test_a_file_that_was_cut_within_a_claim_gives_no_result():
    assert read_lin(LIN.replace("mc|5|\n", "mc|1"))[0].fault


@pytest.mark.parametrize("read", [read_pbn, read_lin])
def test_a_file_with_no_record_is_refused(read):
    with pytest.raises(InputError, match="holds no"):
        read("players: Ann, Ben\n[")


@pytest.mark.parametrize(("read", "text"), [(read_pbn, '[Board "1"]\n'), (read_lin, "md|1|")])
def test_too_many_records_are_refused(read, text):
    with pytest.raises(InputError, match="limit of 20,000 records"):
        read(text * (MOST_RECORDS + 1))


@pytest.mark.parametrize(("read", "write"), [(read_pbn, write_pbn), (read_lin, write_lin)])
def test_what_is_written_reads_back_the_same(read, write):
    unplayed = replace(RECORD, contract=None, declarer=None, tricks=[], made=None)
    records = [
        RECORD,
        replace(RECORD, players=dict(RECORD.players) | {N: 'Zoë "Z" {\\;'}),
        replace(RECORD, made=None),
        replace(RECORD, hands={}, tricks=[]),
        unplayed,
        replace(unplayed, contract=PASSED_OUT),
    ]
    assert read(write(records)) == records


@pytest.mark.parametrize("line", ["H2 HA H9 H6", "HA H9 H6 H2"])
def test_a_line_of_play_that_begins_at_the_wrong_seat_is_put_right_and_remarked_on(line):
    (record,) = read_pbn(PBN.replace("H6 H2 HA H9", line))
    assert record == replace(RECORD, remark="the file begins trick 2 at the wrong seat, which the hands put right")
