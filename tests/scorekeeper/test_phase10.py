from functools import cache
from itertools import combinations_with_replacement
from random import Random

import pytest

from scorekeeper import InputError, Phase10, Phase10Rules, PhaseCard, Store, check_phase, export, read_notation, report
from scorekeeper.phase10.guide import slip
from scorekeeper.phase10.phases import COLOURS, PHASES, SKIP, WILD

THREE = ("Ann", "Ben", "Cat")


def pad(*lines, rules="standard"):
    return read_notation("\n".join(["game: phase10", "players: Ann, Ben, Cat", f"rules: {rules}", *lines]))


@cache
def every_way(phase):
    """All the sets of numbers that make the phase, with no Wild."""
    ways = {()}
    for kind, size in PHASES[phase]:
        groups = (
            [(n,) * size for n in range(1, 13)]
            if kind == "set"
            else [tuple(range(n, n + size)) for n in range(1, 14 - size)]
        )
        ways = {tuple(sorted(way + group)) for way in ways for group in groups}
    return ways


def brute_force(phase, hand):
    natural = [card for card in hand if card != WILD]
    if SKIP in hand or not natural:
        return False
    if phase == 8:
        return len({card.colour for card in natural}) == 1
    stand_ins = combinations_with_replacement(range(1, 13), len(hand) - len(natural))
    return any(
        tuple(sorted([*numbers, *(card.number for card in natural)])) in every_way(phase) for numbers in stand_ins
    )


@pytest.mark.parametrize("phase", PHASES)
def test_the_checker_agrees_with_brute_force(phase):
    rng, made = Random(phase), 0
    for _ in range(400):
        numbers = rng.choices(range(1, 13), k=7) if phase == 8 else rng.choice(sorted(every_way(phase)))
        hand = [PhaseCard(number, "red") for number in numbers]
        for _ in range(rng.randint(0, 5)):
            other = PhaseCard(rng.randint(1, 12), rng.choice(list(COLOURS.values())))
            hand[rng.randrange(len(hand))] = rng.choices([WILD, other, SKIP], [10, 8, 1])[0]
        rng.shuffle(hand)
        check = check_phase(phase, hand)
        assert bool(check) == brute_force(phase, hand), hand
        assert bool(check) != bool(check.reason)
        assert not check or sorted(card for group in check.groups for card in group.cards) == sorted(hand)
        made += bool(check)
    assert 50 < made < 350


def test_the_checker_says_how_cards_group_and_what_each_wild_stands_for():
    check = check_phase(2, ["7R", "4B", "wild", "7G", "6Y", "3R", "7B"])
    assert [str(group) for group in check.groups] == ["a set of 3: 7B, 7G, 7R", "a run of 4: 3R, 4B, wild as 5, 6Y"]


@pytest.mark.parametrize(
    ("phase", "cards", "reason"),
    [
        (1, "7R 7B 7G 2R 2B", "takes 6 cards, not 5"),
        (1, "W W W W W W", "at least one card that is not a Wild"),
        (1, "7R 7B 7G 2R 2B skip", "a Skip is never part"),
        (4, "10R 11R 12R 1R 2R 3R 4R", "lacks 5, 6, 7, 8 and 9"),
        (4, "1R 2R 2B 3R 4R 5R 6R", "cannot hold 2 twice"),
        (8, "1R 2R 3R 4R 5R 6R 7B", "blue and red"),
    ],
)
def test_the_checker_says_why_not(phase, cards, reason):
    assert reason in check_phase(phase, cards.split()).reason


def test_hitting():
    def takers(group):
        return [text for text in ("2B", "3B", "7B", "7R", "8R", "wild", "skip") if group.takes(PhaseCard.parse(text))]

    sevens, run = check_phase(2, ["7R", "7G", "7B", "3R", "4B", "W", "6Y"]).groups
    assert takers(sevens) == ["7B", "7R", "wild"]
    assert takers(run) == ["2B", "7B", "7R", "wild"]
    assert takers(check_phase(8, ["1R", "2R", "3R", "4R", "5R", "9R", "W"]).groups[0]) == ["7R", "8R", "wild"]


def test_a_run_takes_more_only_up_to_its_ends():
    (run,) = check_phase(6, [f"{n}R" for n in range(4, 13)]).groups
    assert not run.takes(PhaseCard.parse("1B"))
    for card in ("3B", "wild", "1B"):
        run = run.hit(PhaseCard.parse(card))
    assert run.stands_for == tuple(range(1, 13))
    assert not run.takes(WILD)


def test_cards_left_in_hand():
    assert [PhaseCard.parse(text).cost for text in ("1R", "9B", "10G", "12Y", "skip", "wild")] == [5, 5, 10, 10, 15, 25]


def test_ordinary_cards_stand_in():
    assert [PhaseCard.parse(text).cost for text in ("AS", "9H", "10D", "JC", "QS", "KH", "joker")] == [
        5,
        5,
        10,
        10,
        10,
        25,
        15,
    ]
    assert check_phase(4, ["AS", "2H", "3D", "KC", "5S", "6S", "7S"])
    assert check_phase(8, ["AS", "2S", "3S", "KH", "9S", "JS", "QS"])


def test_those_who_laid_their_phase_move_on_and_the_deal_passes_left():
    game = pad("0* 25* 60")
    assert {key: report(game)[key] for key in ("players", "totals", "winners", "phases")} == {
        "players": list(THREE),
        "totals": {"Ann": 0, "Ben": 25, "Cat": 60},
        "winners": [],
        "phases": {"Ann": 2, "Ben": 2, "Cat": 1},
    }
    assert (game.dealer, game.task("Ann")) == ("Ben", "a set of 3 and a run of 4")


def test_the_first_to_complete_phase_ten_wins_whatever_the_totals():
    game = pad("50* 0* 5", *["0* 5 5"] * 9)
    assert (game.winners, game.phases["Ann"]) == (("Ann",), None)


def test_of_several_who_finish_together_the_lowest_wins():
    assert pad(*["0* 5* 5"] * 9, "60* 0* 5").winners == ("Ben",)


def test_a_tie_replays_phase_ten_without_the_others():
    tied = [*["0* 5* 5"] * 9, "45* 0* 5"]
    game = pad(*tied)
    assert (game.winners, game.playing, game.phases["Ann"]) == ((), ("Ann", "Ben"), 10)
    assert pad(*tied, "30 0* -").winners == pad(*tied, "30 0*").winners == ("Ben",)


def test_ten_hands_moves_everyone_on():
    game = pad(*["0* 5 10"] * 9, rules="ten-hands")
    assert set(game.phases.values()) == {10}
    game.score_hand({"Ann": 60, "Ben": 0, "Cat": 5}, ["Ben"])
    assert game.winners == ("Ben",)


def test_chosen_phases():
    assert pad("0* 5 5", rules="even").phases == {"Ann": 4, "Ben": 2, "Cat": 2}
    assert pad(*["0* 5 5"] * 5, rules="first-five").winners == ("Ann",)
    assert pad("set: phases=9 3", "0* 5 5").phases["Ann"] == 3


def test_a_child_may_start_at_a_later_phase():
    assert pad("start: Cat 9", "5 5 0*", "5 5 0*").winners == ("Cat",)


def test_masters_choose_any_phase_that_they_have_not_made():
    game = pad("0*7 5*1 5", rules="masters")
    assert (7 in game.remaining["Ann"], len(game.remaining["Ann"])) == (False, 9)
    with pytest.raises(InputError, match="which phase Ann made"):
        game.score_hand(dict.fromkeys(THREE, 5), {"Ann": 7})
    assert pad(*(f"0*{phase} 5 5" for phase in range(10, 0, -1)), rules="masters").winners == ("Ann",)


def test_growing_hands_has_eleven_rounds_and_the_lowest_wins():
    game = pad(*["7 0 3"] * 10, rules="growing")
    assert (game.winners, game.task("Ann")) == ((), "a set or a run of 13")
    assert pad(*["7 0 3"] * 11, rules="growing").winners == ("Ben",)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0* 25", "line 4: give 3 scores"),
        ("0* 27 5", "cannot hold 27"),
        ("0* x 5", "'x' is not a score"),
        ("0* -5 5", "'-5' is not a score"),
    ],
)
def test_a_wrong_line_is_named(line, cause):
    with pytest.raises(InputError, match=cause):
        pad(line)


def test_a_hand_that_nobody_went_out_of_is_asked_about():
    assert "nobody has 0 points" in report(pad("5* 25* 60"))["questions"][0]["question"]


@pytest.mark.parametrize("preset", Phase10Rules.PRESETS)
def test_correction_undo_resume_and_export_work_as_for_hearts(tmp_path, preset):
    rng = Random(preset)
    with Store(tmp_path / "games.sqlite") as store:
        id = store.add(game := Phase10(["Ann", "B, C", "=D"], Phase10Rules.preset(preset)))
        game.set_dealer("=D")
        while not game.winners:
            made = {
                p: rng.choice(game.remaining[p][: None if preset == "masters" else 1])
                for p in game.playing
                if rng.random() < 0.7
            }
            game.score_hand({player: rng.choice([0, 5]) for player in game.playing}, made)
        before = report(game)
        game.score_hand(
            dict.fromkeys(game.players, 50), dict.fromkeys(game.players, game.rules.course[0]), game.hands[0].id
        )
        assert report(game) != before
        assert report(read_notation(export(store.open(id)))) == report(game)
        game.undo()
        assert report(store.open(id)) == before


def test_players_join_and_leave_and_a_forgotten_hand_goes_in_its_place():
    game = Phase10(["Ann", "Ben", "Cat"])
    last = game.score_hand({"Ann": 0, "Ben": 20, "Cat": 35}, ["Ann"])
    game.leave("Ben")
    game.join("Dan", 30)
    game.score_hand({"Ann": 5, "Cat": 10, "Dan": 0}, ["Ann", "Dan"])
    game.score_hand({"Ann": 0, "Ben": 5, "Cat": 5}, ["Ann", "Cat"], before=last)
    assert (game.totals, game.phases) == ({"Ann": 5, "Ben": 25, "Cat": 50, "Dan": 30}, {"Ann": 4, "Cat": 2, "Dan": 2})
    game.end()
    assert game.winners == ("Ann",)


def test_150_typed_for_15_is_queried():
    assert slip("Ann", 150, made=False).text == "150 is a very large hand. Did Ann hold 150, not 15?"
    assert slip("Ann", 95, made=False) is None
