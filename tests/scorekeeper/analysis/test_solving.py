"""The tricks that were to be had, and the cards that cost some."""

import json
import subprocess
import sys
from random import Random

import pytest
from tables import FOUR, LEGAL, ROOT, SWEEP, play

from datasets.games.dealing import deal as dealt
from datasets.solved import check, played_out
from scorekeeper import Card, EuchreRules, Play, SpadesRules, Suit, Whist, WhistRules, export
from scorekeeper.analysis import solver
from scorekeeper.analysis.costs import solve, why_unsolved
from scorekeeper.analysis.hands import rebuilt_hands
from scorekeeper.analysis.line import recorded_line
from scorekeeper.analysis.verdict import verdict
from trickwatch.cli import main

needs_solver = pytest.mark.skipif(not solver.is_installed(), reason="endplay has no wheel for this Python")


def game_of(rules, seed, revoke=False):
    return dealt(Random(seed), FOUR, rules, revoke).game()


def best_play(line, side):
    """Tries every card, which only an ending allows."""
    if line.turn is None:
        return sum(line.taken[player] for player in side)
    choose = max if line.turn in side else min
    return choose(best_play(line.play(card), side) for card in line.legal)


@needs_solver
def test_peoples_play_adds_up(shared):
    for entry in played_out(shared / "logs" / "bridge_play.jsonl")[:4]:
        assert list(check(entry).values()) == [True, True, True, False]


@needs_solver
@pytest.mark.parametrize("seed", range(3))
def test_the_ending_agrees_with_trying_every_card(seed):
    (deal,) = game_of(WhistRules(), seed).deals
    solution, line = solve(deal), recorded_line(deal)
    assert list(solution.graph[40:]) == [best_play(line.after(step), solution.side) for step in range(40, 53)]
    for cost in (each for each in solution.costs if each.step > 40):
        before, side = line.after(cost.step - 1), deal.terms.side_of(cost.player)
        tricks = {card: best_play(before.play(card), side) for card in before.legal}
        assert set(cost.better) == {card for card in tricks if tricks[card] == tricks[cost.card] + cost.tricks}
        assert max(tricks.values()) == tricks[cost.better[0]]


@needs_solver
@pytest.mark.parametrize(("rules", "revoke"), [(SpadesRules(), False), (WhistRules(), True)])
def test_with_barred_leads_or_a_revoke_the_better_cards_are_legal_and_the_graph_ends_right(rules, revoke):
    (deal,) = game_of(rules, 1, revoke).deals
    solution, line = solve(deal), recorded_line(deal)
    assert solution.graph[-1] == deal.taken["Ann"] + deal.taken["Cat"]
    assert solution.costs and all(set(cost.better) <= set(line.after(cost.step - 1).legal) for cost in solution.costs)
    broken = 0 if revoke else next(step for step, card in enumerate(line.cards, 1) if card.suit == Suit.SPADES)
    assert [cost.exact for cost in solution.costs] == [cost.step > broken for cost in solution.costs]
    assert revoke or "lets spades be led at any time" in solution.notes[0]


@needs_solver
def test_whoever_holds_every_trump_makes_them_all():
    table = solver.makeable_tricks(rebuilt_hands(play(*SWEEP)))
    assert table["Ann"] == {Suit.CLUBS: 13, Suit.HEARTS: 13, Suit.DIAMONDS: 0, Suit.SPADES: 0, None: 0}
    assert table["Dan"][Suit.SPADES] == 13


def test_what_the_solver_cannot_take_is_said():
    assert "two pairs" in why_unsolved(play(*LEGAL))
    assert "two pairs" in why_unsolved(game_of(EuchreRules(), 0).deals[0])
    claimed = dealt(Random(0), FOUR, WhistRules()).game(tricks=9)
    claimed.claim("Ann")
    assert why_unsolved(claimed.deals[0]) == "not every hand is known"


@pytest.fixture
def whist(tmp_path):
    path = tmp_path / "whist.txt"
    path.write_text(export(game_of(WhistRules(), 1)), "utf-8")
    return str(path)


@needs_solver
def test_analyse_gives_the_costs_and_loads_no_plotting(whist):
    code = "import sys; from trickwatch.cli import main; main(sys.argv[1:]); sys.exit('matplotlib' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "analyse", whist, "--json"], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")
    (deal,) = json.loads(done.stdout)["deals"]
    cost = deal["costs"][0]
    assert list(cost) == ["trick", "player", "card", "tricks", "better"]
    assert {cost["card"], *cost["better"]} <= set(deal["hands"][cost["player"]])


def test_without_the_solver_the_rest_is_given(whist, monkeypatch, capsys):
    monkeypatch.setattr(solver, "_bindings", lambda: None)
    assert main(["analyse", whist, "--json"]) == 0
    (deal,) = json.loads(capsys.readouterr().out)["deals"]
    assert deal["costs"] is None and len(deal["hands"]["Ann"]) == 13
    assert main(["analyse", whist]) == 0
    text = capsys.readouterr().out
    assert text.startswith("Deal 1. No revoke: everyone followed suit.") and "the solver is not installed" in text
    assert Card.parse(deal["hands"]["Ann"][0]).suit.symbol in text


@needs_solver
def test_a_claimed_deal_is_solved_as_far_as_it_went_once_the_hands_are_known():
    whole = dealt(Random(1), FOUR, WhistRules())
    game = whole.game(tricks=9)
    game.claim("Ann")
    for player, hand in list(rebuilt_hands(whole.game().deals[0]).items())[:3]:
        game.show_hand(player, hand, game.deals[0].id)
    claimed, played_out = solve(game.deals[0]), solve(whole.game().deals[0])
    assert claimed.graph == played_out.graph[:37] and not claimed.played_out
    assert verdict(game.deals[0]).finding == "no revoke"


@needs_solver
def test_a_bridge_record_is_analysed_from_its_own_hands(shared, capsys):
    path = sorted((shared / "logs" / "bridge").glob("online-*.lin"))[0]
    assert main(["analyse", str(path), "--json"]) == 0
    (deal,) = json.loads(capsys.readouterr().out)["deals"]
    assert [len(hand) for hand in deal["hands"].values()] == [13] * 4
    assert len(deal["graph"]["tricks"]) == 1 + sum(len(trick["cards"]) for trick in deal["tricks"])


@needs_solver
def test_play_that_goes_anticlockwise_is_solved_as_its_mirror_is():
    (deal,) = game_of(WhistRules(), 1).deals
    mirror = Whist(("Ann", "Dan", "Cat", "Ben"), WhistRules().with_options({"direction": "anticlockwise"}))
    mirror.set_trump(deal.terms.trump)
    mirror.set_plays([Play(each.card, each.player) for each in deal.plays])
    assert solve(mirror.deals[0]).costs == solve(deal).costs
