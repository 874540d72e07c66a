"""Tells when a deal is over without being played out: thrown in, or overtaken by the next."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from scorekeeper.cards import Card, Suit
from vision.arrivals import Arrival
from vision.order import Laid

QUIET = 2.5  # seconds of bare table after a throw-in before it is believed
PAUSE = 5.0  # seconds of bare table that may part two deals
FLURRY = 0.55  # seconds a card, over three cards or more, that is quicker than play


def hurried(trick: Sequence[Laid]) -> bool:
    """Whether cards came so fast that they may yet turn out to be a throw-in."""
    times = [laid.arrival.time for laid in trick if laid.arrival]
    return len(times) > 1 and times[-1] - times[0] < (len(times) - 1) * FLURRY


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
    first = len(new) - 1
    while first and new[first].time - new[first - 1].time < 1.3 and new[first - 1].last > new[first].time - 0.9:
        first -= 1
    tricks = {x.arrival.id: x.trick for x in laid if x.arrival and not x.withdrawn}
    for start in range(first, len(new) - 2):
        tail = new[start:]
        number = tricks.get(tail[0].id)
        if number and any(tricks.get(each.id) == number for each in new[:start]):
            continue  # the middle of a trick that was begun in the ordinary way
        strays = sum(each.id not in plays for each in tail)
        if tail[-1].time - tail[0].time < (len(tail) - 1) * FLURRY * (1 if strays else 0.7):
            return tail[0].time
    return None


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
        if len(repeats) >= 3 or (len(repeats) == 2 and opening in repeats) or (each.card == opening and each.time - seen > 2 * PAUSE and lone[at + 1 :]):
            return each.time - 0.01
    return None
