"""The chance of a score, the rivals behind it, and the question that is asked."""

import math
from dataclasses import replace

import pytest
from landed import changed, laid, landing_of, read, two_at_once, watch, without
from tables import FOUR, LEGAL, ROOT
from watching import Table

from datasets.landings import Habits, stage
from datasets.staged import follow, why
from scorekeeper import Card, Hearts
from trickwatch.cli import main
from vision.tracker import doubts, explain
from vision.tracker.budget import NO_LIMIT
from vision.tracker.constraints import Constraints, Led, Named, PlayedBy
from vision.tracker.decide.posterior import Posterior, Rival
from vision.tracker.model import rows
from vision.tracker.model.costs import fitted
from vision.tracker.model.hypothesis import Hypothesis
from vision.tracker.model.measures import HASTE, Moment, Turn
from vision.tracker.model.observations import Observer
from vision.tracker.result import Layout, Result, RivalExplanation
from vision.tracker.search.beam import _pruned
from vision.tracker.search.passes import Passes

TERMS = Hearts(FOUR).terms
CAT, DAN = 2, 3


def worked_example():
    """The parts of docs/tracker.md that have numbers."""
    costs, result = fitted(), read(two_at_once())
    observations = Observer(TERMS.cards, costs).observe(two_at_once(), (), (), Constraints())
    _, beam = Passes(costs).run(observations, Constraints(), TERMS, Layout(), NO_LIMIT)
    five, jack = (step.fits for step in beam[0].steps()[-3:-1])
    together, later = rows.Order(Moment.FOLLOW, HASTE(0.05)), rows.Order(Moment.FOLLOW, HASTE(2))
    behind = rows.Order(Moment.PASSED_OVER, HASTE(0.05))
    orders = [(together, Turn.IN_TURN), (together, Turn.ONE_PASSED_OVER), (later, Turn.IN_TURN), (behind, Turn.LATE)]
    a5, b5, aj, bj = (f"{turn}: {costs.of(row, turn):.2f}" for row, turn in orders)
    fits = five[CAT], five[DAN], jack[DAN], jack[CAT]
    fa5, fb5, faj, fbj = (f"fit {fit:.2f}: {-math.log(fit):.2f}" for fit in fits)
    each = [costs.of(*order) - math.log(fit) for order, fit in zip(orders, fits, strict=True)]
    a, b = each[0] + each[2], each[1] + each[3]
    table = [
        f"| 5♥ | {a5}; {fa5} | {b5}; {fb5} |",
        f"| J♥ | {aj}; {faj} | {bj}; {fbj} |",
        f"| Sum | {a:.2f} | {b:.2f} |",
    ]
    assert b - a == pytest.approx(beam[1].cost - beam[0].cost)
    summary = (
        f"B costs {b - a:.2f} more than A. Every card is a heart, so the suits add nothing, and no gather was seen.\n"
        f"B's odds against A are therefore {math.exp(a - b):.2f} to 1, and its share is {result.rivals[0].share:.0%}."
    )
    return "\n".join(table), summary, "\n".join(explain.why(result))


def test_the_worked_example_in_the_docs_has_the_real_numbers():
    page = (ROOT / "docs" / "tracker.md").read_text("utf-8")
    assert [part for part in worked_example() if part not in page] == []


def test_the_answer_to_the_question_makes_the_deal_sure():
    unsure, five = read(two_at_once()), landing_of(laid(), "5H")
    assert (unsure.sure, unsure.question) == (False, doubts.UnclearPlayer(13, "Cat"))
    assert [key for key, play in unsure.plays if play.asked] == [five.id]
    answered = read(two_at_once(), [Named(five.id, five.card), PlayedBy(five.id, "Cat")])
    assert (answered.sure, answered.question) == (True, None)


def test_a_tidy_deal_is_very_likely_right_and_never_certainly():
    assert 0.999 < read(laid()).chance < 1


def test_of_two_doubts_the_weightier_is_asked_first_and_the_other_next():
    faint = changed(laid(LEGAL[:8]), "6H", chances={"6H": 0.95, "6D": 0.04})
    cards = changed(without(faint, "6D"), "AH", chances={"AH": 0.55, "AD": 0.44})
    ace = landing_of(cards, "AH")
    first, second = read(cards), read(cards, [Named(ace.id, ace.card), PlayedBy(ace.id, "Ben")])
    assert [sum(play.asked for _, play in each.plays) for each in (first, second)] == [1, 1]
    assert (first.question.trick, second.chance > first.chance) == (7, True)


def test_rivals_of_one_trick_exclude_each_other_and_those_of_two_are_independent():
    def chance(*tricks):
        return Posterior(Rival(doubts.UnclearTrick(trick), 1.0, trick=trick) for trick in tricks).chance_of_score

    assert (chance(3, 3), chance(3, 7)) == pytest.approx((1 / 3, 1 / 4))


def test_paths_that_meet_are_summed_and_the_less_likely_is_remembered():
    likelier, other = (
        Hypothesis(-math.log(chance), Layout(), (0.0,), signature=n) for n, chance in [(1, 0.3), (2, 0.1)]
    )
    (summed,) = _pruned([other, likelier])
    assert (math.exp(-summed.cost), summed.signature) == (pytest.approx(0.4), 1)
    assert [(merge.hypothesis, math.exp(merge.margin)) for merge in summed.merged()] == [(other, pytest.approx(3))]


def test_the_nearer_two_seats_are_to_a_tie_for_the_bottom_the_lower_the_chance():
    tables = [laid(seats=[seat + turn for seat in (90, 180, 270, 0)]) for turn in (0, 36, 42)]
    chances = [read(cards).chance for cards in tables]
    assert chances == sorted(chances, reverse=True)
    assert (read(tables[-1]).question, read(tables[-1], [Led("Dan")]).sure) == (doubts.SeatsUnclear("Dan"), True)


@pytest.mark.parametrize(("delay", "faults"), [(0.4, []), (1.5, []), (4.0, ["out-of-turn"])])
def test_play_out_of_turn_is_reported_only_if_the_other_card_cannot_have_shown_late(delay, faults):
    *earlier, lead, second, third, last = laid()
    late = [replace(second, time=third.time + delay), replace(last, time=third.time + delay + 1)]
    watched = watch([*earlier, *(replace(each, left=82) for each in (lead, third, *late))])
    assert [found.kind for found in watched.deal.infractions] == faults


def test_every_kind_of_doubt_has_a_sentence():
    examples = {
        doubts.Misfit: doubts.Misfit.LOST_PATH,
        int: 3,
        str: "Ann",
        Card: Card.parse("QS"),
        Card | None: None,
        tuple[Card, ...]: (Card.parse("QS"),),
    }
    for kind in doubts.Doubt.__args__:
        doubt = kind(*(examples[field.type] for field in kind.__dataclass_fields__.values()))
        assert explain.sentence(doubt).endswith(".")


def test_replay_shows_why_each_deal_of_a_problem_report_is_unsure(tmp_path, capsys):
    Table(two_at_once()).finish().tracked.save_report(report := tmp_path / "report.zip")
    assert main(["replay", str(report), "--why"]) == 0
    heading, *lines = capsys.readouterr().out.splitlines()
    assert (heading, lines[:4]) == ("Deal 1", [f"  {line}" for line in explain.why(read(two_at_once()))])
    assert "  74.05 to 77.50 s, J♥ 1.00, at (-0.1, 0.1), no arm, Dan's play" in lines


def test_a_staged_deal_shows_its_records_with_their_truth():
    outcomes = (
        (evening, *follow(evening)) for evening in (stage(n, deals=1, habits=Habits(hidden=0.1)) for n in range(9))
    )
    evening, outcome, *_ = next(each for each in outcomes if any(play.asked for _, play in each[1].result.plays))
    assert any("'s play. Really" in line for line in why(evening, outcome))


def test_every_misfit_is_put_into_words():
    rivals = [RivalExplanation(0.1, doubts.NoneOfThese(cause), True) for cause in doubts.Misfit]
    assert len(set(explain.why(Result(rivals=tuple(rivals)))[2:])) == len(doubts.Misfit)
