"""What `trickwatch analyse` says of a game, as JSON values and as text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from scorekeeper import games
from scorekeeper.analysis.costs import ALL_HANDS_OPEN, Cost, Solution, solve, suits_the_solver
from scorekeeper.analysis.hands import SUITS, doubts_of_play, rebuilt_hands
from scorekeeper.analysis.makeable import makeable_lines, makeable_report
from scorekeeper.analysis.verdict import Verdict, verdict
from scorekeeper.cards import Card
from scorekeeper.errors import InputError, TrickwatchError
from scorekeeper.ledger import Game
from scorekeeper.players import counted, listed
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.turning_points import TurningPoint


@dataclass(frozen=True)
class Analysis:
    deal: Deal
    verdict: Verdict
    solution: Solution | None
    unsolved: str = ""  # why there is no solution


def turning_points(deal: Deal) -> list[TurningPoint]:
    """Return those of a deal that is over, the most telling first. There are none while its order is in doubt."""
    if deal.void or not deal.finished or deal.awaits_confirmation or doubts_of_play(deal):
        return []
    if len(deal.possible_trumps) > 1:
        return []
    return list(deal.variant.turning_points(deal.scoring.played))


def analysed(deal: Deal) -> Analysis:
    """It waits for the solver, so keep it off a thread that must answer at once."""
    try:
        return Analysis(deal, verdict(deal), solve(deal))
    except TrickwatchError as error:
        return Analysis(deal, verdict(deal), None, str(error))


def _deals(game: Game) -> tuple[Deal, ...]:
    if not isinstance(game, TrickGame):
        raise InputError("this game has no tricks to analyse; trickwatch score gives its score")
    return game.deals


def cost_in_words(cost: Cost) -> str:
    better = listed((card.symbol for card in cost.better), "or")
    lost = counted(cost.tricks, "trick")
    played = f"{cost.player}'s {cost.card.symbol} in trick {cost.trick}"
    if cost.exact:
        return f"{played} cost {lost}; {better} was better."
    return f"{played} may have cost {lost}; the solver prefers {better}."


def solution_in_words(solution: Solution) -> str:
    first, last = solution.graph[0], solution.graph[-1]
    had = f"With all hands open, {listed(solution.side)} could take {counted(first, 'trick')}"
    if solution.played_out:
        return f"{had}. They took {last}."
    return f"{had}, and {last} when play stopped."


def hand_in_words(cards: Iterable[Card]) -> str:
    """Such as "♠K 9  ♥Q J 4  ♦—  ♣8 7", of cards that are in order."""
    ranks: dict[str, list[str]] = {suit.symbol: [] for suit in SUITS}
    for card in cards:
        ranks[card.suit.symbol].append(card.symbol.removesuffix(card.suit.symbol))
    return "  ".join(symbol + (" ".join(held) or "—") for symbol, held in ranks.items())


def _cost(cost: Cost) -> dict[str, Any]:
    better = [str(card) for card in cost.better]
    return {"trick": cost.trick, "player": cost.player, "card": str(cost.card), "tricks": cost.tricks, "better": better}


def _keys(analysis: Analysis) -> dict[str, Any]:
    points = sorted(turning_points(analysis.deal), key=lambda point: point.trick)
    keys: dict[str, Any] = {
        "verdict": analysis.verdict.sentence,
        "turning_points": [{"trick": point.trick, "text": point.text} for point in points],
    }
    solution = analysis.solution
    if solution is None:
        return keys | {"costs": None, "graph": None, "solver_notes": [f"Not solved: {analysis.unsolved}."]}
    graph = {"side": list(solution.side), "tricks": list(solution.graph)}
    return keys | {"costs": [_cost(cost) for cost in solution.costs], "graph": graph, "solver_notes": [*solution.notes]}


def report(game: Game) -> dict[str, Any]:
    """Return the game's report, with the analysis's keys added to each deal. A game without tricks has no deals."""
    whole = games.report(game)
    if isinstance(game, TrickGame):
        for entry, deal in zip(whole["deals"], game.deals, strict=True):
            entry |= _keys(analysed(deal)) | makeable_report(deal)
    return whole


def _lines(analysis: Analysis) -> Iterator[str]:
    deal, solution = analysis.deal, analysis.solution
    if analysis.verdict.reason:
        yield analysis.verdict.reason
    hands, width = rebuilt_hands(deal), max(map(len, deal.players))
    if (deal.finished or deal.unplayed) and any(hands.values()):
        for player in deal.terms.playing:
            unknown = deal.terms.each - len(hands[player])
            rest = f"  and {unknown} unknown" if unknown > 0 else ""
            yield f"{player:{width}}  {hand_in_words(hands[player])}{rest}"
        yield from makeable_lines(deal)
    for point in sorted(turning_points(deal), key=lambda point: point.trick):
        yield f"{point.text}."
    if solution:
        yield solution_in_words(solution)
        yield from map(cost_in_words, solution.costs)
        yield from solution.notes
    elif suits_the_solver(deal.terms) and deal.tricks and not deal.void:
        yield f"Not solved: {analysis.unsolved}."


def as_text(game: Game) -> str:
    analyses = [analysed(deal) for deal in _deals(game)]
    parts = []
    for analysis in analyses:
        heading = f"Deal {analysis.deal.number}. {analysis.verdict.sentence}."
        parts.append("\n  ".join([heading, *_lines(analysis)]))
    if any(analysis.solution for analysis in analyses):
        parts.append(ALL_HANDS_OPEN)
    return "\n\n".join(parts or ["This game has no deals."]) + "\n"
