"""The tricks that were to be had with all hands open after every card, and the cards that lost some."""

from dataclasses import dataclass

from scorekeeper.analysis import solver
from scorekeeper.analysis.hands import in_order
from scorekeeper.analysis.line import LineOfPlay, recorded_line, why_no_line
from scorekeeper.cards import DECK, Card
from scorekeeper.errors import InputError
from scorekeeper.players import counted
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.terms import Terms

ALL_HANDS_OPEN = "The solver sees all four hands, as no player could. It counts tricks, and not points, bags or nils."


@dataclass(frozen=True)
class Cost:
    """A card that lost tricks for its side."""

    step: int  # how many cards had been played once it was
    trick: int
    player: str
    card: Card
    tricks: int
    better: tuple[Card, ...]  # the best of the cards that the rules allowed
    exact: bool = True  # False while the solver may count on a lead that is not allowed yet


@dataclass(frozen=True)
class Solution:
    """One deal as the solver sees it."""

    side: tuple[str, ...]  # whose tricks the graph counts; the other side has the rest
    graph: tuple[int, ...]  # the tricks that the side ends with at best play: before the first card, and after each
    costs: tuple[Cost, ...]
    notes: tuple[str, ...]  # where the figures are not exact, or the graph moves at no card's cost
    played_out: bool


def suits_the_solver(terms: Terms) -> bool:
    """Whether two pairs play for tricks with the whole pack, in its usual order."""
    pairs = {frozenset(terms.playing[::2]), frozenset(terms.playing[1::2])}
    two_sides = len(terms.playing) == solver.SEATS and set(map(frozenset, terms.sides)) == pairs
    usual_order = all((terms.suit_of(card), terms.rank_of(card)) == (card.suit, card.rank) for card in terms.cards)
    whole_pack = terms.cards == set(DECK) and not terms.unplayed
    return two_sides and whole_pack and usual_order and not terms.values


def why_unsolved(deal: Deal) -> str:
    """Return why the solver cannot say what was to be had in a deal, or nothing if it can."""
    if not suits_the_solver(deal.terms):
        return "the solver is for two pairs who play for tricks with the whole pack"
    if why := why_no_line(deal):
        return why
    line = recorded_line(deal)
    for step, card in enumerate(line.cards):
        if line.holders[card] != line.after(step).turn:
            return f"trick {step // solver.SEATS + 1} was played out of turn"
    return ""


def _total_for(side: tuple[str, ...], line: LineOfPlay, more: int) -> int:
    """A side's tricks at the end, if the side that is to play takes so many more."""
    taken = sum(line.taken[player] for player in side)
    if line.turn in side:
        return taken + more
    return taken + line.terms.each - len(line.tricks) - more


def outlook(line: LineOfPlay, side: tuple[str, ...]) -> int:
    """Return the tricks that a side ends with if everyone plays their best from here."""
    return _total_for(side, line, solver.most_tricks(line) if line.turn else 0)


def outlook_by_card(line: LineOfPlay) -> dict[Card, int]:
    """Return, for each legal card, the tricks that its player's side ends with at best play after it."""
    if line.turn is None:
        return {}
    side, more = line.terms.side_of(line.turn), solver.tricks_by_card(line)
    return {card: _total_for(side, line, more[card]) for card in line.legal}


def _note_of_bars(line: LineOfPlay) -> list[str]:
    """DDS cannot be told that a suit may not be led yet."""
    notes = []
    for bar in line.terms.bars:
        breaking = [number for number, trick in enumerate(line.tricks, 1) if not bar.broken_by.isdisjoint(trick)]
        figures = f"its figures up to trick {breaking[0]}, when they were broken," if breaking else "its figures"
        notes.append(f"Looking ahead, the solver lets {bar.name} be led at any time, so {figures} may be wrong.")
    return notes


def solve(deal: Deal) -> Solution:
    """Raises InputError with `why_unsolved`, and TrickwatchError where the solver is not installed."""
    if why := why_unsolved(deal):
        raise InputError(why)
    line, side, all_tricks = recorded_line(deal), deal.terms.side_of(deal.players[0]), deal.terms.each
    graph = [outlook(line.after(step), side) for step in range(len(line.cards) + 1)]
    costs, notes = [], _note_of_bars(line)
    for step, card in enumerate(line.cards, 1):
        before, after = graph[step - 1], graph[step]
        if before == after:
            continue
        player, trick = line.holders[card], (step - 1) // solver.SEATS + 1
        if player not in side:
            before, after = all_tricks - before, all_tricks - after
        options = outlook_by_card(line.after(step - 1))
        best = max(options.values())
        if best > after:
            better = in_order(each for each, tricks in options.items() if tricks == best)
            exact = not any(bar.broken_by.isdisjoint(line.cards[: step - 1]) for bar in line.terms.bars)
            costs.append(Cost(step, trick, player, card, best - after, better, exact))
        if after > best:
            gained = counted(after - best, "trick")
            notes.append(f"{player}'s {card.symbol} in trick {trick} was against the rules, and gained {gained}.")
        elif before > best:
            notes.append(f"{player}'s best lead to trick {trick} was not allowed yet, which is no fault of theirs.")
    return Solution(side, tuple(graph), tuple(costs), tuple(notes), played_out=line.turn is None)
