from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import FOUR, LEGAL, click, clicked, id_of

from datasets.games.dealing import NAMES, deal
from scorekeeper import Card, Hearts, InputError, Play, Rules, Store, export, read_notation, report
from scorekeeper.cards import DECK
from scorekeeper.tricks.findings import VERDICTS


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


ODD_NAMES = [
    "Ann",
    "deal",
    "O'Neil, Jr.",
    'the "Q"',
    "#1",
    "小明",
    "a: b",
    "=2+2",
    "7",
    "<b>",
    "Mary Ann",
    "claim",
    "2C",
]


def meddle(game, rng):
    """One thing that a table might do, at random."""
    chosen = rng.choice(game.deals) if game.deals else None
    some = rng.choice(chosen.plays).id if chosen and chosen.plays else 0
    player, card = rng.choice(game.players), rng.choice(DECK)
    found = [each for one in game.deals for each in one.infractions]

    def play_on():
        dealt = deal(rng, game.players, game.rules, revoke=rng.random() < 0.6).plays()
        plays = [
            Play(p.card, p.player if rng.random() < 0.5 or not n else None, doubted=rng.random() < 0.01)
            for n, p in enumerate(dealt)
        ]
        game.set_plays(plays[: rng.choice([99, 99, rng.randrange(1, len(plays))])])

    acts = [
        *[play_on] * 4,
        *[lambda: game.rule(rng.choice(found), rng.choice(VERDICTS)) if found else None] * 4,
        lambda: game.play(rng.choice([card, None]), rng.choice([player, None]), time=rng.uniform(0, 900)),
        lambda: game.correct(some, rng.choice([card, None])),
        lambda: game.move(some, player),
        lambda: game.insert(card, some),
        lambda: game.remove(some),
        lambda: game.take_back(game.deal.plays[-1].id) if game.deal and game.deal.plays else None,
        game.gather,
        lambda: game.claim(player),
        lambda: game.show_kitty([card]),
        lambda: game.misdeal(rng.choice([None, chosen and chosen.id])),
        lambda: game.enter_points({player: 13, rng.choice(game.players): 13}),
        lambda: game.enter_points({player: 26}),
        lambda: game.choose_moon("shooter", chosen.id) if chosen else None,
        lambda: game.set_opening(dealer=player, passing=rng.choice(["left", "hold", None])),
        lambda: game.set_opening(first=player),
        lambda: game.reseat(
            names := rng.sample(ODD_NAMES, rng.randint(2, 7)), {n: rng.choice([5, player]) for n in names[::2]}
        ),
        lambda: game.reseat(rng.sample(game.players, len(game.players))),
        lambda: game.change_rules(any_rules(rng)),
        lambda: game.remove_deal(chosen.id) if chosen else None,
        game.end_deal,
        lambda: game.end() if rng.random() < 0.2 else None,
    ]
    with suppress(InputError):
        rng.choice(acts)()


def any_rules(rng):
    options = {name: rng.choice(option.choices) for name, option in Rules.described().items() if option.choices}
    return Rules().with_options(options | rng.choice([{"target": "40"}, {"deals": "3"}, {"minutes": "10"}, {}]))


def any_game(rng):
    return Hearts(rng.sample(ODD_NAMES, rng.randint(2, len(NAMES))), any_rules(rng))


def outcome(game):
    deals = [
        (d.counted, d.complete, dict(d.points), [(x.kind, x.player, x.trick, x.status) for x in d.infractions])
        for d in game.deals
    ]
    return game.players, game.totals, game.winners, deals


@settings(max_examples=250)
@given(st.integers(0, 2**32), st.integers(1, 25))
def test_any_stored_game_exported_and_scored_again_gives_the_same_totals_and_rulings(tmp_path_factory, seed, count):
    rng = Random(seed)
    game = any_game(rng)
    for _ in range(count):
        meddle(game, rng)
    with Store(tmp_path_factory.getbasetemp() / "exported.sqlite") as store:
        stored = store.open(store.add(game))
    assert report(stored) == report(game)
    assert outcome(read_notation(export(stored))) == outcome(game)


@settings(max_examples=80)
@given(st.integers(0, 2**32))
def test_undo_restores_any_earlier_state_and_redo_any_later_one(seed):
    rng = Random(seed)
    game = any_game(rng)
    states = [report(game)]
    for _ in range(20):
        steps = len(game._history)
        meddle(game, rng)
        if len(game._history) > steps:
            states.append(report(game))
        assert report(game) == states[-1]
    for state in states[-2::-1]:
        game.undo()
        assert report(game) == state
    assert game.next_undo is None
    for state in states[1:]:
        game.redo()
        assert report(game) == state
