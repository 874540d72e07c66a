"""Standings over the results of games."""

from datetime import date
from xml.etree import ElementTree

from openskill.models import PlackettLuce

from scorekeeper.standings.chart import rating_chart
from scorekeeper.standings.page import as_page
from scorekeeper.standings.picture import chart_picture
from scorekeeper.standings.report import standings
from scorekeeper.standings.table import GameResult, HeadToHead, Partnership, as_json, chosen_results


def result(day, order, kind="hearts", **counts):
    """`order` is like "Ann > Ben = Cat+Dan". Each has their place as their total."""
    places = [[side.split("+") for side in place.split(" = ")] for place in order.split(" > ")]
    totals = {player: number for number, place in enumerate(places) for side in place for player in side}
    return GameResult(kind, date(2026, 3, day), totals, places, counts)


SEASON = [
    result(1, "Ann > Ben > Cat", Moons={"Ann": 1, "Ben": 0}),
    result(8, "Ann = Ben > Cat", Moons={"Ann": 2}),
    result(15, "Ben > Ann > Cat"),
]


def test_wins_are_outright_and_the_average_is_not_rounded():
    assert as_json(SEASON)[0] == {"player": "Ann", "games": 3, "wins": 1, "shared": 1, "average": 1 / 3}


def test_partners_win_outright_and_are_no_opponents():
    found = standings("Spades", [result(1, "Ann+Cat > Ben+Dan"), result(2, "Cat+Ann = Ben+Dan")])
    assert (found.players[0].wins, found.players[0].shared) == (1, 1)
    assert found.partnerships == [Partnership(("Ann", "Cat"), 2, 1), Partnership(("Ben", "Dan"), 2, 0)]
    assert found.head_to_head[0] == HeadToHead("Ann", "Ben", 1, 0, 1)
    assert len(found.head_to_head) == 4


def test_a_span_holds_both_its_ends_and_one_kind():
    games = [*SEASON[::-1], result(8, "Ann > Ben", "pad")]
    assert chosen_results(games, "hearts", date(2026, 3, 8), date(2026, 3, 15)) == SEASON[1:]


def test_names_that_differ_in_case_are_one_player():
    first, _ = as_json(chosen_results([result(1, "ANN > Ben"), result(2, "Ann > Ben")]))
    assert (first["player"], first["wins"]) == ("Ann", 2)


def test_form_and_counts_follow_the_games():
    found = standings("Hearts", SEASON)
    assert (found.players[0].recent, found.players[0].counts) == (("won", "shared", "lost"), {"Moons": 3})
    assert [day.day for day, _ in found.form["Cat"]] == [1, 8, 15]
    assert found.rating("Cat") < min(found.rating("Ann"), found.rating("Ben"))


def test_a_rating_is_openskills():
    model = PlackettLuce()
    teams = [[model.rating()] for _ in range(3)]
    for ranks in ([0, 1, 2], [0, 0, 1], [1, 0, 2]):
        teams = model.rate(teams, ranks=ranks)
    found = standings("Hearts", SEASON)
    assert [found.rating(player) for player in ("Ann", "Ben", "Cat")] == [rating.ordinal() for (rating,) in teams]


def test_the_page_needs_no_other_file_and_names_stay_text():
    found = standings("Hearts", [result(1, "<b>&Al > Ben"), result(2, "Ben > <b>&Al")])
    page = as_page([found])
    assert "<b>" not in page and "src=" not in page and "href=" not in page
    picture = ElementTree.fromstring(chart_picture(rating_chart(found)))
    assert len(picture.findall("{*}polyline")) == 2
    assert "<b>&Al" in [label.text for label in picture.findall("{*}text")]
