"""A game that nothing else knows of needs only its own module, and one entry among the kinds."""

import re
from pathlib import Path

import pytest
from low_cards import LowCards, add_low_cards
from tables import FOUR

from datasets.landings import Habits, stage
from datasets.staged import follow
from scorekeeper import InputError, Store, export, read_notation, report

ROOT = Path(__file__).parents[2]
# The lowest trump takes the second trick, and the third shows that Ben and Cat had clubs.
BEGUN = "game: low-cards\nplayers: Ann, Ben, Cat\n\ndeal\ntrump: H\nAnn: 2C 3D 4C\nAnn: 5C 7H 6H\nCat: 6C 7C 3C\n"
TYPED = "game: low-cards\nplayers: Ann, Ben, Cat\n\ndeal\nwager: Ben 3 doubled\ntaken: 2 4 1\n"


@pytest.fixture(autouse=True)
def known(monkeypatch):
    add_low_cards(monkeypatch)


def test_it_is_refereed():
    (deal,) = report(read_notation(BEGUN))["deals"]
    assert [trick["winner"] for trick in deal["tricks"]] == ["Ann", "Cat", "Ben"]
    assert {(found["player"], found["card"]) for found in deal["infractions"]} == {
        ("Ben", "3D"),
        ("Ben", "7H"),
        ("Cat", "6H"),
    }


@pytest.mark.parametrize("text", [BEGUN, TYPED])
def test_it_is_stored_and_written_as_notation(text, tmp_path):
    game = read_notation(text)
    with Store(tmp_path / "games.sqlite") as store:
        number = store.add(game)
    with Store(tmp_path / "games.sqlite") as store:
        assert report(store.open(number)) == report(read_notation(export(game))) == report(game)


def test_it_is_followed():
    outcomes = list(follow(stage(1, lambda: LowCards(FOUR[:3]), deals=3, habits=Habits())))
    assert [(each.right, each.sure) for each in outcomes] == [(True, True)] * 3


def test_its_own_call_is_scored_reported_and_follows_a_renaming():
    game = read_notation(TYPED)
    game.rename("Ben", "Mary Ann")
    assert game.totals == {"Ann": 2, "Mary Ann": 4 + 6, "Cat": 1}
    assert report(game)["deals"][0]["wager"] == "Mary Ann 3 doubled"
    assert 'wager: "Mary Ann" 3 doubled' in export(game)
    assert read_notation(export(game)).totals == game.totals


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wager: Ben", "line 5: the wager needs its tricks"),
        ("wager: Ben 9", "line 5: choose 2, 3 or 4"),
        ("wager: Eve 3", "line 5: 'Eve' is not a player"),
        ("wager: Ben 3 twice", "line 5: 'twice' is no part of the wager"),
        ("maker: Ben", "line 5: Low cards has no maker to call"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(line, cause):
    with pytest.raises(InputError, match=cause):
        read_notation(TYPED.replace("wager: Ben 3 doubled", line))


def test_its_own_column_is_on_the_exported_sheet():
    assert "Took, Ben: 4" in export(read_notation(TYPED), "csv")


def test_no_game_has_its_own_words_in_the_core_or_the_companion():
    own_words = re.compile(
        r"(?<![a-z])(moons?|shooter|bonus|nils?|bags?|makers?|bowers?|hook|quotas?|(goes|gone|went)[ _]alone)(?![a-z])",
        re.IGNORECASE,
    )
    shared = [ROOT / "scorekeeper" / name for name in ("ledger.py", "lines.py", "rounds.py", "sheet.py")]
    paths = [*shared, *(ROOT / "scorekeeper" / "tricks").rglob("*.py"), *(ROOT / "companion").rglob("*.py")]
    found = {(path.name, word[0]) for path in paths for word in own_words.finditer(path.read_text("utf-8"))}
    assert len(paths) > 50
    assert found == set()


def test_no_command_or_view_asks_which_game_it_is():
    classes = re.compile(r"isinstance\(.*\b(Hearts|Spades|Whist|OhHell|Euchre|SergeantMajor|Phase10|Pad)\b")
    paths = [path for folder in ("commands", "views") for path in (ROOT / "companion" / folder).glob("*.py")]
    assert len(paths) > 10
    assert [path.name for path in paths if classes.search(path.read_text("utf-8"))] == []


def test_the_example_in_the_docs_is_a_whole_game():
    section = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## How to add a game")[2]
    example = {}
    exec(section.partition("```python\n")[2].partition("```")[0], example)
    game = example["Sevens"](FOUR[:3])
    game.call("wager", {"wagerer": "Ben", "tricks": "3"})
    game.enter_tricks({"Ann": 2, "Ben": 4, "Cat": 1})
    assert game.totals == {"Ann": 2, "Ben": 4 + 3, "Cat": 1}
