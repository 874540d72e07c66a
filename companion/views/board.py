"""One deal on the board: its verdict, its hands, its tricks, and what could have been."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.actions import Action
from companion.board import BoardStep, BoardTrick, DealBoard, Graph, HeldCard, Moment, OpenHand, PlayedCard, SideScore
from companion.commands.board import TryLine
from companion.commands.plays import Correct, Fill
from companion.open_game import OpenGame
from companion.reviews import Reviews
from companion.views import status
from companion.views.makeable import with_makeable
from companion.views.what_if import what_if
from scorekeeper import Deal, Trick
from scorekeeper.analysis.costs import ALL_HANDS_OPEN, Solution, solve, suits_the_solver, why_unsolved
from scorekeeper.analysis.hands import doubted_cards, in_order, rebuilt_hands, should_have_played, turns_of
from scorekeeper.analysis.line import LineOfPlay, recorded_line, why_no_line
from scorekeeper.analysis.report import cost_in_words, solution_in_words, turning_points
from scorekeeper.analysis.verdict import standing_revokes, verdict
from scorekeeper.players import counted, listed
from scorekeeper.tricks.questions import is_sure

STILL_IN_PLAY = "The hands are shown once the deal is over."
SOLVING = "Working out what was to be had…"


def _scores(deal: Deal) -> tuple[SideScore, ...]:
    has_points = not (deal.missing_calls or deal.awaits_confirmation or deal.unplayed)
    sides = dict.fromkeys(deal.terms.side_of(player) for player in deal.players)
    return tuple(SideScore(listed(side), str(deal.points[side[0]]) if has_points else "?") for side in sides)


def _how_sure(deal: Deal) -> str:
    if deal.void or deal.unplayed:
        return "It has no points."
    if is_sure(deal):
        return f"Sure: {deal.known}."
    return f"Not sure: {deal.known}." if deal.complete else f"Unfinished: {deal.known}."


def _story(trick: Trick) -> str:
    if trick.winner:
        return f"Trick {trick.number}: {trick.leader} led, and {trick.winner} took it."
    return f"Trick {trick.number}: {trick.leader} led."


def _running(deal: Deal, trick: Trick) -> str:
    taken = dict.fromkeys(deal.players, 0)
    for earlier in deal.tricks[: trick.number]:
        if earlier.winner:
            taken[earlier.winner] += deal.terms.stake(earlier.cards)
    return "So far: " + ", ".join(f"{player} {count}" for player, count in taken.items())


def _tricks(open_game: OpenGame, deal: Deal) -> Iterator[BoardTrick]:
    cards: dict[int, list[PlayedCard]] = {trick.number: [] for trick in deal.tricks}
    for step, (trick, turn) in enumerate(turns_of(deal), 1):
        correct = Correct(turn.id) if turn.play else Fill(deal.id, trick.number, turn.player)
        took = turn.player == trick.winner
        cards[trick.number].append(PlayedCard(turn.player, turn.card, step, took, not turn.sure, correct))
    for trick in deal.tricks:
        latest_first = (open_game.picture(turn.id) for turn in reversed(trick.order))
        picture = next(filter(None, latest_first), None)
        yield BoardTrick(trick.number, tuple(cards[trick.number]), _story(trick), _running(deal, trick), picture)


def _steps(deal: Deal, can_try_others: bool) -> Iterator[BoardStep]:
    def trying(step: int) -> Action | None:
        return Action("What if…", TryLine(deal.id, step), name="what-if") if can_try_others else None

    if deal.tricks:
        yield BoardStep(1, None, f"{deal.tricks[0].leader} is to lead.", trying(0))
    for before, (trick, turn) in enumerate(turns_of(deal)):
        verb = "leads" if turn is trick.turns[0] else "plays"
        card = turn.card.symbol if turn.card else "a card that nobody saw"
        text = f"Trick {trick.number}: {turn.player} {verb} {card}."
        if turn.card and not turn.sure:
            text += " That is not sure."
        yield BoardStep(trick.number, turn.player, text, trying(before))


def _hands(deal: Deal) -> tuple[OpenHand, ...]:
    known, doubted = rebuilt_hands(deal), doubted_cards(deal)
    if not (deal.tricks or any(known.values())):
        return ()
    steps = {turn.card: step for step, (_, turn) in enumerate(turns_of(deal), 1)}
    hands = []
    for player in deal.players:
        cards = in_order([*known[player], *doubted[player]])
        note = ""
        if player in deal.terms.sitting_out:
            note = "sits out"
        elif len(cards) < deal.terms.each:
            note = f"{counted(deal.terms.each - len(cards), 'card')} unknown"
        held = tuple(HeldCard(card, steps.get(card), card in doubted[player]) for card in cards)
        hands.append(OpenHand(player, held, note))
    return tuple(hands)


def _moments(deal: Deal) -> list[Moment]:
    """The revokes and the turning points."""
    turns = list(enumerate(turns_of(deal), 1))
    by_play = {turn.id: step for step, (_, turn) in turns}
    by_card = {turn.card: step for step, (_, turn) in turns}
    ends = {trick.number: step for step, (trick, _) in turns}
    moments = []
    for revoke in standing_revokes(deal):
        if revoke.player and revoke.trick and revoke.plays[0] in by_play:
            better = should_have_played(deal, revoke)
            text = f"{revoke.player} revokes."
            if better:
                text = f"{revoke.player} revokes, and should have played {listed((c.symbol for c in better), 'or')}."
            moments.append(Moment(by_play[revoke.plays[0]], "revoke", text, better))
    for point in turning_points(deal):
        moments.append(
            Moment(by_card[point.card] if point.card else ends[point.trick], "turning point", f"{point.text}.")
        )
    return moments


def _record(deal: Deal) -> LineOfPlay | None:
    return None if why_no_line(deal) else recorded_line(deal)


def _with_solution(board: DealBoard, open_game: OpenGame, deal: Deal, reviews: Reviews) -> DealBoard:
    solution: Solution | str | None = open_game.once(why_unsolved, deal)
    if not solution:
        work = partial(solve, deal)
        solution = reviews.solving.answer(("deal", open_game.once(_record, deal)), work)
    if solution is None:
        return replace(board, solving=True, notes=(SOLVING,))
    if isinstance(solution, str):
        return replace(board, notes=(f"There is no graph of the tricks to be had: {solution}.",))
    others = listed(player for player in deal.players if player not in solution.side)
    graph = Graph(listed(solution.side), others, solution.graph, deal.terms.each, solution_in_words(solution))
    costs = (Moment(cost.step, "cost", cost_in_words(cost), cost.better) for cost in solution.costs)
    return replace(board, graph=graph, moments=(*board.moments, *costs), notes=(ALL_HANDS_OPEN, *solution.notes))


def _opened(board: DealBoard, open_game: OpenGame, deal: Deal, reviews: Reviews) -> DealBoard:
    """The board of a deal that is over, with all that must wait until then."""
    moments, points = open_game.once(_moments, deal), open_game.once(turning_points, deal)
    board = replace(
        board,
        highlight=points[0].text if points else "",
        start=next((moment.step for moment in moments if moment.kind == "revoke"), 0),
        hands=open_game.once(_hands, deal),
        moments=tuple(moments),
    )
    if suits_the_solver(deal.terms) and board.hands and not (deal.void or deal.unplayed):
        board = _with_solution(board, open_game, deal, reviews)
    board = with_makeable(board, deal, reviews.solving)
    other = reviews.other_lines.get(open_game)
    if other and other.record == open_game.once(_record, deal):  # a correction ends it
        board = replace(board, what_if=what_if(other, deal, reviews.solving))
    return replace(board, moments=tuple(sorted(board.moments, key=lambda moment: moment.step)))


def board(open_game: OpenGame, deal: Deal, reviews: Reviews, gap_known: bool = True) -> DealBoard:
    closed = DealBoard(
        id=f"{open_game.id}-{deal.id}",
        title=f"Deal {deal.number}",
        verdict=verdict(deal, gap_known),
        highlight="",
        scores=_scores(deal),
        sure=is_sure(deal),
        how_sure=_how_sure(deal),
        players=deal.players,
        trumps=status.trumps(deal),
        tricks=tuple(_tricks(open_game, deal)),
        steps=tuple(_steps(deal, can_try_others=open_game.once(_record, deal) is not None)),
    )
    if deal.finished:
        return _opened(closed, open_game, deal, reviews)
    return replace(closed, notes=(STILL_IN_PLAY,))
