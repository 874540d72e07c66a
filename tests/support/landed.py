"""Landings placed exactly, and the games that the tracker makes of them."""

import cmath
from dataclasses import dataclass, replace
from functools import cache

from tables import FOUR, LEGAL, ROOT, clicked

from datasets.staged import as_of
from scorekeeper import Card, Hearts
from scorekeeper.tricks.questions import doubts, questions
from vision.tracker import Tracker
from vision.tracker.explain import sentences
from vision.tracker.records import Landing, decode
from vision.tracker.result import Layout

POINTS = {"Ann": 15, "Ben": 1, "Cat": 0, "Dan": 10}
PACE = 6  # seconds a trick
SQUARE = (90, 180, 270, 0)  # degrees clockwise from the right of the picture


def lying(card, seat, start, end, distance=1.0, chances=None, seats=SQUARE):
    """A card before a seat, between two times. Its id follows from when it came."""
    toward = cmath.exp(1j * cmath.pi * seats[seat] / 180)
    at = toward * distance + complex(start * 7 % 23 - 11, start * 11 % 19 - 9) / 110
    cards = tuple((Card.parse(name), chance) for name, chance in (chances or {card: 0.999}).items())
    arm = tuple(at + toward * (1 + n / 3) for n in range(6))
    return Landing(int(start * 100) * 100 + seat * 20 + cards[0][0].rank, start, at, cards, end, arm, at + 0.4)


@cache
def tricks_of(lines):
    return clicked(*lines).deal.tricks


def laid(lines=LEGAL, start=1, **how):
    return [
        lying(
            str(turn.card), FOUR.index(turn.player), start + PACE * number + place, start + PACE * number + 4.5, **how
        )
        for number, trick in enumerate(tricks_of(tuple(lines)))
        for place, turn in enumerate(trick.turns)
    ]


def sample(name):
    """The records of a rendered deal, or of its start."""
    return [decode(line) for line in (ROOT / "tests" / "samples" / f"{name}.jsonl").read_text().splitlines()]


def landing_of(cards, name):
    return next(each for each in cards if str(each.card) == name)


def without(cards, *gone):
    return [each for each in cards if str(each.card) not in gone]


def changed(cards, name, **changes):
    old = landing_of(cards, name)
    turns = (turn for trick in tricks_of(tuple(LEGAL)) for turn in trick.turns)
    seat = next(FOUR.index(turn.player) for turn in turns if str(turn.card) == name)
    return [*without(cards, name), lying(name, **({"seat": seat, "start": old.time, "end": old.left} | changes))]


def shifted(cards, by):
    return [replace(each, at=each.at + by, approach=tuple(at + by for at in each.approach)) for each in cards]


@dataclass
class Watched:
    game: Hearts
    results: list
    accused: set

    @property
    def result(self):
        return self.results[0]

    @property
    def deal(self):
        return self.game.deals[0]

    @property
    def asked(self):
        return [question for deal in self.game.deals for question in questions(deal)]

    @property
    def doubts(self):
        own = [doubt for result in self.results if result.plays for doubt in sentences(result.doubts)]
        return own + [doubt for deal in self.game.deals for doubt in doubts(deal)]


def _suspects(game):
    return {x.player for deal in game.deals for x in deal.infractions if (x.kind, x.status) == ("revoke", "suspected")}


def watch(records, facts=(), rules=None, live=()):
    """The facts are of the first deal. At each of the `live` moments, who stands accused is noted."""
    game, tracker, layout = Hearts(FOUR, rules), Tracker(), Layout()
    watched, end = Watched(game, [], set()), max(each.time for each in records) + 10
    for now in live:
        early = Hearts(FOUR, rules)
        early.set_plays([play for _, play in tracker.read(as_of(records, now), facts, game.terms, now).plays])
        watched.accused |= _suspects(early)
    while records:
        watched.results.append(result := tracker.read(records, facts, game.terms, end, layout, final=True))
        if result.plays:
            game.set_plays([play for _, play in result.plays], game.begin_deal().id)
            if result.thrown_in:
                game.claim(result.claimer)
            watched.accused |= _suspects(game)
            game.end_deal()
            if game.deals[-1].awaits_confirmation and not result.improbable:
                game.vouch(game.deals[-1].id)  # many tests play only a few tricks, and look at what is asked next
        records = [each for each in records if result.ends is not None and each.time > result.ends]
        facts, layout = (), result.layout
    return watched


def assert_clean(watched):
    (deal,) = watched.game.deals
    assert [trick.cards for trick in deal.tricks] == [trick.cards for trick in tricks_of(tuple(LEGAL))]
    assert (watched.game.totals, watched.accused, watched.asked, watched.doubts) == (POINTS, set(), [], [])


def read(records, constraints=()):
    return Tracker().read(records, constraints, Hearts(FOUR).terms, 90, final=True)


def two_at_once():
    """The deal of docs/tracker.md."""
    *earlier, five, jack, ten = laid()
    together = [replace(five, at=0.1 + 0j, approach=()), replace(jack, at=-0.1 + 0.1j, time=74.05, approach=())]
    return [*earlier, *together, ten]
