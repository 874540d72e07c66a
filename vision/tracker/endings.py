"""Tells when a deal begins, and when it is over without being played out: thrown in, or overtaken by the next."""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise

from scorekeeper.cards import Card, Suit
from vision.tracker.arrivals import BUNCHES_APART, Arrival
from vision.tracker.search import AT_ONCE, DEALING, Laid

QUIET = 2.5  # seconds of bare table after a throw-in before it is believed
PAUSE = 5.0  # seconds of bare table that may part two deals
FLURRY = 0.55  # seconds a card, over three cards or more, that is quicker than play


def hurried(trick: Sequence[Laid]) -> bool:
    """Whether cards came so fast that they may yet turn out to be a throw-in."""
    times = [laid.arrival.time for laid in trick if laid.arrival]
    return len(times) > 1 and times[-1] - times[0] < (len(times) - 1) * FLURRY


def together(arrivals: Sequence[Arrival], now: float) -> frozenset[int]:
    """Cards that have just landed at once, and may be the first hand of a throw-in."""
    recent = [each for each in arrivals if each.central and now - each.time < QUIET]
    return frozenset(each.id for pair in pairwise(recent) if pair[1].time - pair[0].time < AT_ONCE for each in pair)


def throw_in(
    arrivals: Sequence[Arrival], laid: Sequence[Laid], played: Collection[Card], seats: int, now: float
) -> float | None:
    """When the rest of the cards began to be thrown in, if that is the last thing that happened."""
    names, new = set(played), []
    plays = {x.arrival.id for x in laid if x.arrival and not x.withdrawn}
    for each in arrivals:
        if each.central and each.card not in names and (each.id in plays or (each.bunched and each.belief > 0.6)):
            new.append(each)
            names |= {each.card} if each.id in plays else set()
    if not new or now - max(each.last for each in new[-2 * seats :]) < QUIET:
        return None
    runs = [[new[0]]]
    for before, each in pairwise(new):
        if each.time - before.time > BUNCHES_APART or before.last < each.time - 0.9:
            runs.append([])
        runs[-1].append(each)
    tricks = {x.arrival.id: x.trick for x in laid if x.arrival and not x.withdrawn}
    thrown = None
    # Won cards may be spread to be counted afterwards, so look back past every such flurry.
    for run in reversed(runs):
        start = _flurry(run, tricks, new)
        thrown = thrown if start is None else run[start].time
        if any(each.id in tricks for each in run[:start]):
            break
    return thrown


def _flurry(run: Sequence[Arrival], tricks: Mapping[int, int], new: Sequence[Arrival]) -> int | None:
    """Where a run of cards becomes too quick to be play. `tricks` numbers those taken for plays."""
    for start in range(len(run) - 2):
        tail, number = run[start:], tricks.get(run[start].id)
        if number and any(tricks.get(each.id) == number for each in new[: new.index(tail[0])]):
            continue  # the middle of a trick that was begun in the ordinary way
        strays = any(each.id not in tricks for each in tail)
        if tail[-1].time - tail[0].time < (len(tail) - 1) * FLURRY * (1 if strays else 0.7):
            return start
    return None


def preamble(arrivals: Sequence[Arrival], seats: int, openings: Collection[Card]) -> float | None:
    """When play began, if the cards before a pause were only a cut or exposed in dealing."""
    lone = [each for each in arrivals if each.lone]
    found, seen = None, -float("inf")
    for at, each in enumerate(lone[: seats + 4]):
        if at and each.time - seen > PAUSE:
            before = [other.card for other in lone[:at]]
            unopened = openings and (before[0] not in openings or each.card == min(openings))
            again = {other.card for other in lone[at:]}.intersection(before)
            if unopened or (not openings and again and len(set(before) - again) < seats):
                found = each.time - 2.0
        seen = max(seen, each.last)
    return found


def maybe_cut(laid: Sequence[Laid], openings: Collection[Card]) -> frozenset[int]:
    """The first cards, unless the opening card was led or play has gone straight on, with no time to deal."""
    early = [x.arrival for x in laid if x.arrival]
    if not early or laid[0].card in openings:
        return frozenset()
    most = sum(x.trick == 1 for x in laid) + 2  # a card each, and two exposed in dealing
    if len(early) <= most:
        return frozenset(each.id for each in early)
    pauses = (n for n in range(1, most + 1) if early[n].time - early[n - 1].time > DEALING)
    return frozenset(each.id for each in early[: max(pauses, default=0)])


def next_deal(arrivals: Sequence[Arrival], laid: Sequence[Laid], played: Collection[Card]) -> float | None:
    """When a new deal began, if after a pause cards come that this deal has already had."""
    lone = [each for each in arrivals if each.lone]
    lasts = list(accumulate((each.last for each in lone), max, initial=-float("inf")))
    for at, each in reversed(list(enumerate(lone))):
        seen = lasts[at]
        if each.time - seen < PAUSE:
            continue
        before = [x for x in laid if x.arrival and x.arrival.time < each.time and not x.withdrawn]
        # The last trick may be shown again, one card at a time.
        old = {*played, *(x.card for x in before if x.trick < before[-1].trick)}
        repeats = {other.card for other in lone[at:] if other.card in old}
        opening = min((card for card in old if card and card.suit == Suit.CLUBS), default=None)
        if (
            len(repeats) >= 3
            or (len(repeats) == 2 and opening in repeats)
            or (each.card == opening and each.time - seen > 2 * PAUSE and lone[at + 1 :])
        ):
            return each.time - 0.01
    return None
