"""Which plays of the best account a rival would change, and which of them to ask about."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from scorekeeper.cards import ALL_CARDS
from vision.tracker.accounts import Account, Step
from vision.tracker.beam import DEPTH, MARGIN, Beam
from vision.tracker.clues import UNKNOWN
from vision.tracker.costs import FOLLOW, LEAD
from vision.tracker.moves import Moves
from vision.tracker.outline import STOPPED, Outline, Slot
from vision.tracker.reseating import reseatings
from vision.tracker.suits import REVOKE

PROOF = 4.5  # a play that a rival within this cost would change proves nothing against anyone
MOST_RIVALS = 24
LOOKED_INTO = 2.0  # a revoke that is within this cost of being the best account is asked about, and not explained away
MOST_GUESSES = 4  # cards that an unseen one may be, beyond which none is named
ABANDONED = 8.0  # the further cost of a deal's being given up, where nothing but that it stopped says so

Rivals = list[tuple[float, Outline]]


@dataclass
class Doubts:
    doubted: set[Slot] = field(default_factory=set)
    asked: set[Slot] = field(default_factory=set)
    unknown: set[Slot] = field(default_factory=set)  # unseen cards that may be too many others to be worth a guess
    unaskable: int | None = None  # the first trick whose score is in a doubt that no one card would settle
    more: bool = False  # whether tricks that score may have been played after the last
    odds: float = 0.0  # of the rivals that score otherwise


def _twice(moves: Moves, steps: Sequence[Step], since: int) -> float:
    """What it costs that cards from this step on have been played before."""
    cost, seconds = 0.0, dict[int, float]()
    for n, step in enumerate(steps):
        if step.role in (LEAD, FOLLOW) and (reading := moves.clues[step.place].reading).card != UNKNOWN:
            second = reading.options[1][1]
            cost += min(second, seconds.get(reading.card, 0.0)) * (n >= since)
            seconds[reading.card] = second
    return cost


def _with_turned(moves: Moves, deal: Account, turned: int | None) -> tuple[float, Account]:
    """The same deal with another card turned up for trumps, or none, and how much worse its play then fits."""
    if turned == deal.turned:
        return 0.0, deal
    old, new = moves.trumps_shown(deal.turned), moves.trumps_shown(turned)
    costs = [cost - (was - min(old)) + (now - min(new)) for cost, was, now in zip(deal.trumps, old, new, strict=True)]
    return max(min(costs), 0.0), deal._replace(turned=turned, trumps=tuple(cost - min(costs) for cost in costs))


def _others(moves: Moves, beam: Beam, within: float) -> Iterator[tuple[float, Account, list[Step]]]:
    """The other deals that the search has kept, each with its margin, the closest first."""
    best, own = beam[0], beam[0].deal.steps()
    found: list[tuple[float, Account, bool]] = [(each.cost - best.cost, each, False) for each in beam[1:]]
    found += [(rival.margin, rival.account, True) for rival in best.merged()]
    known = {(best.story, best.deal.turned, False)}
    for margin, rival, merged in sorted((each for each in found if each[0] < within), key=lambda each: each[0]):
        if (key := (rival.story, rival.deal.turned, merged)) in known:
            continue
        known.add(key)
        deal, steps = rival.deal, rival.deal.steps()
        if merged and not rival.ended:  # from there on it is the best account
            since, steps = len(steps), steps + own[len(steps) :]
            margin += max(_twice(moves, steps, since) - _twice(moves, own, since), -margin)
            extra, deal = _with_turned(moves, best.deal, deal.turned)
            margin += extra
        if margin < within:
            yield margin, deal, steps


def _reseated(steps: Sequence[Step], seats: Mapping[int, int]) -> list[Step]:
    return [step._replace(seat=seats[step.place]) if step.place in seats else step for step in steps]


def _plays(steps: Sequence[Step], number: int) -> list[tuple[int, int, int]]:
    return [(step.place, step.leader, step.seat) for step in steps if step.number == number and step.odds]


def contenders(moves: Moves, beam: Beam, over: bool) -> tuple[Outline, Rivals]:
    """The best deal, and the others that are still in the running.

    Where it is unclear whose each card of a trick was, they go to those who could have played them.
    """
    deal = beam[0].deal
    best = Outline(moves, deal, deal.steps(), over)
    revokes = best.revokes()
    near = _others(moves, beam, DEPTH if revokes else MARGIN + over * LOOKED_INTO)
    others = list(islice(near, MOST_RIVALS * (1 + bool(revokes))))
    settled: set[int] = set()  # no trick is shared out twice
    while True:
        closed = best.tricks if over else best.tricks[:-1] if revokes else []
        ways = list(reseatings(moves, best, closed, MARGIN + LOOKED_INTO + REVOKE * min(revokes, 2)))
        own = best.strangeness() if ways else 0.0
        weighed = [(way.cost + best.strangeness(way.cards) - own, way) for way in ways]
        gains = [(cost + LOOKED_INTO * (best.revokes(way.cards) < revokes), way) for cost, way in weighed if cost < 0]
        gains = [(cost, way) for cost, way in gains if way.number not in settled]
        cost, way = min(gains, key=lambda each: each[0], default=(0.0, None))
        if way is None or cost > -1e-6:
            break
        settled.add(number := way.number)
        old = _plays(best.steps, number)
        others = [
            (margin, its, _reseated(steps, way.seats))
            if _plays(steps, number) == old
            else (margin - way.cost, its, steps)
            for margin, its, steps in others
        ]
        best = Outline(moves, deal, _reseated(best.steps, way.seats), over)
        if best.strangeness() + way.cost > own:  # the cards have been named otherwise
            break
        revokes = best.revokes()
    close = sorted((each for each in weighed if each[0] < MARGIN + LOOKED_INTO), key=lambda each: each[0])
    others += [(way.cost, deal, _reseated(best.steps, way.seats)) for _, way in close[:MOST_RIVALS]]
    rivals = [(margin, Outline(moves, its, steps, over, best)) for margin, its, steps in others]
    return _overturned(best, rivals) if over else (best, rivals)


def _overturned(best: Outline, rivals: Rivals) -> tuple[Outline, Rivals]:
    """A rival that only shares the same cards out otherwise comes first, if its players could have played them."""
    own, revokes, cards = best.strangeness(), best.revokes(), sorted(best.cards.values())
    rivals = [(margin + other.unforeseen() - best.unforeseen(), other) for margin, other in rivals]
    gains = [
        (margin + other.strangeness() - own + LOOKED_INTO * (other.revokes() < revokes), margin, other)
        for margin, other in rivals
        if (len(other.tricks), other.terms, sorted(other.cards.values())) == (len(best.tricks), best.terms, cards)
    ]
    gain, lead, first = min(gains, key=lambda each: each[0], default=(0.0, 0.0, best))
    if gain > -1e-6:
        return best, rivals
    return first, [(margin - lead, other) for margin, other in [(0.0, best), *rivals] if other is not first]


def _choices(best: Outline, rivals: Rivals, over: bool) -> Iterator[tuple[float, Outline, dict[Slot, int]]]:
    """Each close rival, under each set of names that it may have. A card that was read clearly is believed."""
    named = [(x.cost, best, x.cards) for x in best.changes(MARGIN)]
    for margin, other in rivals:
        named += [(margin, other, {})]
        named += [(margin + max(x.cost, 0), other, x.cards) for x in other.changes(MARGIN - margin, other.guessed)]
    own, finished = best.strangeness() if named else 0.0, over and best.may_stop()
    for margin, other, cards in named:
        if len(other.tricks) == len(best.tricks):
            margin += other.strangeness(cards) - own
        else:
            margin += REVOKE * (other.revokes(cards) - best.revokes())
        if margin + (STOPPED if other is best else ABANDONED) * (finished and not other.may_stop(cards)) < MARGIN:
            yield margin, other, cards


def weigh(moves: Moves, best: Outline, rivals: Rivals, over: bool) -> Doubts:
    """Nothing is asked until the deal is `over`, since later cards settle most doubts."""
    doubts, parts, stakes = Doubts(), best.parts(), best.stakes()
    told = {slot for slot in parts if is_told(moves, best, slot)}
    guesses = {slot: {best.cards[slot]} for slot in best.guessed}
    for margin, other, cards in sorted(_choices(best, rivals, over), key=lambda choice: choice[0]):
        theirs = set(other.parts(cards).values())
        if other is best:
            for slot in guesses.keys() & cards:
                guesses[slot].add(cards[slot])
        if margin < PROOF:
            proving = {part[:-1] for part in theirs}
            doubts.doubted.update(slot for slot, part in parts.items() if part[:-1] not in proving)
        differ = [slot for slot, part in parts.items() if part not in theirs]
        moves_stakes = over and other.stakes(cards, best.terms) != stakes
        if moves_stakes:
            doubts.odds += math.exp(-margin)
        if moves_stakes and doubts.asked.isdisjoint(differ):
            # An answer names a card and its player, so ask where one of those differs.
            plays = {part[:2] for part in theirs}
            open_to = sorted((slot for slot in differ if slot not in told), key=lambda slot: parts[slot][:2] in plays)
            if open_to:
                doubts.asked.add(open_to[0])
            elif differ and doubts.unaskable is None:
                doubts.unaskable = differ[0][0]
            elif not differ and (loose := _loose(best, theirs, told)):
                doubts.asked.add(loose)
            elif not differ and best.laid:
                doubts.more |= any(best.terms.stake(row) for row in other.rows(cards)[len(best.tricks) :])
    if over:
        doubts.asked |= _shaky_jokers(best, doubts.doubted) - told
    doubts.unknown = {slot for slot, cards in guesses.items() if len(cards) > MOST_GUESSES}
    doubts.doubted |= {slot for slot in parts if slot[0] in best.clashes} | best.guessed
    if best.revokes() > 1:  # tables make two revokes in a deal more seldom than the search loses its way
        doubts.doubted |= parts.keys()
    broken = {number for number, _ in parts if _half_unseen(best, number)}
    doubts.doubted |= {slot for slot in parts if slot[0] - 1 in broken or slot[0] + 1 in broken}
    doubts.doubted = (doubts.doubted | doubts.asked) - told | {slot for slot in parts if slot[0] in broken}
    return doubts


def _shaky_jokers(best: Outline, doubted: Collection[Slot]) -> set[Slot]:
    """The jokers that were only guessed, where the play does not bear out whose they were.

    The reader misses a joker far more often than the costs allow, and whoever played it took the trick. So the other
    cards of its trick must be beyond doubt, and so must all those of the next trick, which shows who led.
    """
    in_doubt = best.seen.keys() & doubted
    shaky = {number for number, _ in in_doubt}
    shaky |= {number - 1 for number, _ in in_doubt | best.unseen}
    shaky |= {trick.number for trick in best.tricks[-1:]}  # no lead follows it
    guessed = {slot: best.cards[slot] for slot in best.guessed if slot[0] in shaky}
    return {slot for slot, card in guessed.items() if card != UNKNOWN and ALL_CARDS[card].is_joker}


def _half_unseen(best: Outline, number: int) -> bool:
    """With two cards missing, a trick may be the ends of two, or have had another lead."""
    return any(
        trick.number == number and sum((number, seat) in best.unseen for seat in trick.turns) > 1
        for trick in best.tricks[:-1]
    )


def _loose(best: Outline, theirs: set[tuple[object, ...]], told: set[Slot]) -> Slot | None:
    """Where the same plays are split into other tricks, a card that was not seen."""
    unseen = (slot for slot in best.parts() if slot in best.unseen or best.cards[slot] == UNKNOWN)
    unseen = (slot for slot in unseen if slot not in told)
    return next(unseen, None) if len(theirs) == len(set(best.parts().values())) else None


def is_told(moves: Moves, outline: Outline, slot: Slot) -> bool:
    """Whether a person has said both the card and its player."""
    pin = moves.clues[step.place].pin if (step := outline.seen.get(slot)) else None
    return slot in moves.said.added or bool(pin and pin.named and pin.seat is not None)
