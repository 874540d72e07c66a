import codecs
import csv
import io

import pytest
from tables import FOUR, LEGAL, SAMPLES, clicked, written

from scorekeeper import Hearts, InputError, export, read_notation, report
from scorekeeper.exchange import LARGEST_FILE
from scorekeeper.formats import read_games
from scorekeeper.header import Overrides

CLEAN = "players: Ann, Ben, Cat, Dan\nrules: standard\n\ndeal\nAnn: 2C 5C KC 9C\n4D JD 10D 8D   # Cat leads\n"


def from_bytes(tmp_path, data):
    (tmp_path / "game.txt").write_bytes(data)
    return report(read_games(tmp_path / "game.txt", Overrides())[0].game)


def test_the_report_has_the_documented_shape():
    found = report(read_notation(CLEAN))
    assert found["deals"][0]["tricks"] == [
        {"leader": "Ann", "cards": ["2C", "5C", "KC", "9C"], "winner": "Cat"},
        {"leader": "Cat", "cards": ["4D", "JD", "10D", "8D"], "winner": "Dan"},
    ]
    assert (found["players"], found["winners"], found["questions"]) == (list(FOUR), [], [])
    assert found["deals"][0]["complete"] is False


@pytest.mark.parametrize(
    "text",
    [
        "Friday night: at Gran's\n\n" + CLEAN,
        CLEAN.upper().replace("ANN, BEN, CAT, DAN", "Ann; Ben; Cat; Dan"),
        CLEAN.replace("deal", "Deal 1:").replace("Ann: ", "ann : "),
        CLEAN.replace("4D JD 10D 8D", "2. d4,\tj♦\ufe0f; td\u00a08♦"),
        CLEAN.replace("4D JD", "Trick 2: Cat: 4D JD"),
        CLEAN.replace("Ann, Ben, Cat, Dan", "Ann Ben Cat Dan").replace("deal\n", ""),
        CLEAN.replace("Ann:", "Ann："),
        "".join(f'"{line}",,\n' for line in CLEAN.splitlines()),
        CLEAN.replace("standard", "ｓｔａｎｄａｒｄ"),
        CLEAN + "\n-----\ndeal 2\n",
    ],
)
def test_notation_is_read_as_people_type_it(text):
    assert report(read_notation(text)) == report(read_notation(CLEAN))


@pytest.mark.parametrize("text", [f"```text\n{CLEAN}```\n", CLEAN.replace("players:", "\x1b[1;32mplayers:\x1b[0m")])
def test_text_pasted_from_a_chat_or_a_terminal_reads_the_same(tmp_path, text):
    assert from_bytes(tmp_path, text.encode()) == report(read_notation(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, newline):
    text = CLEAN.replace("Ann", "Zoë").replace("Ben", "Ben" if encoding == "cp1252" else "S♦e")
    assert from_bytes(tmp_path, text.replace("\n", newline).encode(encoding)) == report(read_notation(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN + "2C 3S 4S 5S", "line 7: 2C is played twice: it is also on line 5"),
        (CLEAN + "2X 3S 4S 5S", "line 7: '2X' is not a card"),
        (CLEAN + "2S 3S 4S\n5S 6S 7S 8S", "line 7: this trick has 3 cards"),
        (CLEAN + "2S 3S 4S 5S 6S", "line 7: this trick has 5 cards"),
        (CLEAN + "Zed: 2S 3S 4S 5S", "line 7: 'Zed' is not a player"),
        (CLEAN + "deal\nAnn: 2C", "line 4: this deal has 2 of its 13 tricks"),
        (CLEAN.replace("Ann: ", ""), "line 5: name who makes the first lead"),
        (CLEAN.replace("standard", "stranded"), "line 2: no rules are called 'stranded'"),
        (CLEAN.replace("KC", "?"), "line 6: name who leads"),
        (CLEAN + "upheld: Ben", "line 7: the cards prove no such fault"),
        ("players: Ann, Ben, Cat\nAnn: 2C 2D 3C", "line 2: 2D is not in the deck for 3 players"),
        ("players: Ann, ann", "line 1: two players are called"),
        ("game: poker\nplayers: A, B", "line 1: 'poker' is not hearts, spades"),
        ("", "no players are named"),
    ],
)
def test_an_error_gives_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_notation(text)


def test_a_deal_after_the_end_suggests_a_higher_target():
    with pytest.raises(InputError, match=r"line 15: .*--set target="):
        written(*LEGAL, "deal", *LEGAL, target=10)


def test_the_command_line_overrides_the_header():
    game = read_notation(CLEAN, players=["W", "X", "Y", "Z"], rules="omnibus", options={"target": "50"})
    assert (game.deal.points["Z"], game.rules.target) == (-10, 50)


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"PK\x03\x04\0",
        codecs.BOM_UTF16 + b"a",
        codecs.BOM_UTF16 + b"a\0b",
        b"{\\rtf1 players}",
    ],
)
def test_a_file_that_is_not_text_is_refused(tmp_path, data):
    with pytest.raises(InputError, match="not plain text"):
        from_bytes(tmp_path, data)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with pytest.raises(InputError, match="limit of 10 MB"):
        from_bytes(tmp_path, b"#" * (LARGEST_FILE + 1))


def test_the_sample_with_every_kind_of_line_scores_as_it_always_has():
    game = read_notation((SAMPLES / "hearts.txt").read_text(encoding="utf-8"))
    assert (game.totals, game.winners) == (
        {"Ann": -11, "Ben": 2, "Cat": 0, "Dan": 9, "Eve": 33, "Fay Lee": 15},
        ("Ann",),
    )


def test_names_stay_text_in_a_page_and_a_spreadsheet():
    names = ["<script>x</script>", "=SUM(A1)", 'a,"b"', "007"]
    game = Hearts(names)
    game.enter_points({names[0]: 26})
    page = export(game, "html")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    heading, deal, total = csv.reader(io.StringIO(export(game, "csv").removeprefix("\ufeff")))
    assert heading[1:5] == [names[0], "'=SUM(A1)", names[2], "'007"]
    assert deal[1:5] == total[1:5] == ["0", "26", "26", "26"]


def test_the_page_holds_its_evidence_pictures():
    page = export(clicked("Ann: 2C 9D KC 9C", "AC 3C 4C 5C"), "html", lambda play: b"JPEG")
    assert page.count("data:image/jpeg;base64,SlBFRw==") == 4
    assert "http" not in page
