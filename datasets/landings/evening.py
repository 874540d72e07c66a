"""An evening of deals at one table, as records, with what really happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

from datasets.landings.camera import film
from datasets.landings.evidence import further_evidence
from datasets.landings.habits import Habits
from datasets.landings.open_hand import OpenHandTable
from datasets.landings.slow_hands import slow_down
from datasets.landings.table import Piece, Table, Taking
from datasets.playing import Hand, play_hand
from scorekeeper import Bridge, Card, Play, Suit
from scorekeeper.games import KINDS
from scorekeeper.tricks.game import TrickGame
from vision.tracker.records import Gap, Record

NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")
MOST_DRAWN = 7  # players, unless a number is asked for
REVOKES = 0.3  # of deals


@dataclass
class StagedDeal:
    start: Callable[[], TrickGame]  # a game in which this deal is about to be played
    hand: Hand
    tricks: int  # how many were played
    claimer: str | None = None
    misdeal: bool = False
    taken_back: list[Card] = field(default_factory=list)

    @property
    def claimed_tricks(self) -> int | None:
        """How many of the rest the claimer's side takes, in a game where that may be only some."""
        terms = self.hand.terms
        if not (self.claimer and self.start().variant.claims_some):
            return None
        return sum(terms.players[seat] in terms.side_of(self.claimer) for seat in self.hand.takers[self.tricks :])

    @property
    def open_hand(self) -> tuple[str, tuple[Card, ...]] | None:
        """Whose hand was laid out, and its cards."""
        terms = self.hand.terms
        if terms.open_hand is None:
            return None
        plays = (play for trick in self.hand.tricks for play in trick)
        return terms.open_hand, tuple(sorted(card for seat, card in plays if terms.players[seat] == terms.open_hand))

    def plays(self) -> list[Play]:
        players = self.hand.terms.players
        return [Play(card, players[seat]) for trick in self.hand.tricks[: self.tricks] for seat, card in trick]


@dataclass
class Evening:
    seed: int
    habits: Habits
    deals: list[StagedDeal]
    records: list[Record]
    pieces: dict[int, Piece]  # by the id of the landing or the unread card
    moved: set[int]  # the deals before which the middle of play moved
    end: float
    takings: dict[int, Taking] = field(default_factory=dict)  # by the id of the gather


def usual_seats(kind: str) -> tuple[int, int]:
    """The fewest and the most players that a staged table has, unless a number is asked for."""
    fewest, most = KINDS[kind].seats
    return (4, 4) if kind == "euchre" else (fewest, min(most, MOST_DRAWN))


def _game(rng: Random, kind: str, options: Mapping[str, str], players: int | None) -> Callable[[], TrickGame]:
    """Half of the tables have four players, and Hearts has any opening lead at one in three."""
    fewest, most = usual_seats(kind)
    seats = 4 if fewest <= 4 <= most and rng.random() < 0.5 else rng.randint(fewest, most)
    rules = KINDS[kind].rules
    chosen = rules.preset("family") if kind == "hearts" and rng.random() < 1 / 3 else rules()
    chosen = chosen.with_options(options)
    return lambda: KINDS[kind].start(NAMES[: players or seats], chosen)  # type: ignore[return-value]


def _opened(rng: Random, fresh: Callable[[], TrickGame], dealer: int, known: bool) -> Callable[[], TrickGame]:
    share = rng.random()

    def start() -> TrickGame:
        game = fresh()
        if known:
            game.set_opening(dealer=game.players[dealer])
        if game.kind == "oh-hell":
            game.set_cards(1 + int(share * game.terms.each))
        if isinstance(game, Bridge):  # the dealer declares, so the lead is where it is in other games
            strains = [*Suit, "NT"]
            game.set_contract(f"1{strains[int(share * len(strains))]}", game.players[dealer])
        return game

    return start


def _played(rng: Random, table: Table, start: Callable[[], TrickGame], dealer: int, last: bool) -> StagedDeal:
    habits, terms = table.habits, start().terms
    hand = play_hand(rng, terms, dealer, rng.random() < REVOKES)
    deal = StagedDeal(start, hand, terms.each)
    names, cards = [terms.players[seat] for seat in hand.takers], [card for trick in hand.tricks for _, card in trick]
    count = len(hand.tricks[0])
    settled = next((n for n in range(1, terms.each) if terms.may_throw_in(names[:n], cards[: n * count])), None)
    if terms.each > 4 and not last and rng.random() < habits.misdeal:
        deal.tricks, deal.misdeal = rng.randint(1, 3), True
    elif settled and rng.random() < 0.5:
        deal.tricks = settled
    elif terms.each > 3 and rng.random() < habits.lay_down:
        deal.tricks = terms.each - min(rng.choice([2, 2, 2, 3, 3, 4, 6]), terms.each - 2)
    table.preamble(hand, dealer)
    face_up = rng.random() < habits.face_up
    for number in range(1, deal.tricks + 1):
        deal.taken_back += table.trick(hand, number, number == deal.tricks, face_up)
    if deal.tricks < terms.each and not deal.misdeal:
        claimer = hand.takers[deal.tricks - 1] if rng.random() < 0.75 else rng.choice(hand.tricks[0])[0]
        deal.claimer = None if deal.tricks == settled else terms.players[claimer]
        if deal.claimer or (deal.tricks + 1 < terms.each and rng.random() < 0.5):
            table.lay_down(hand, deal.tricks, claimer)
    table.closing(hand, deal.tricks)
    return deal


def stage(
    seed: int,
    kind: str | Callable[[], TrickGame] = "hearts",
    deals: int = 3,
    habits: Habits | None = None,
    held_out: bool = False,
    options: Mapping[str, str] | None = None,
    players: int | None = None,
    frozen: bool = True,
) -> Evening:
    """`kind` names a game, or starts one. Without `habits` they are drawn, and with `held_out` from all there are.

    A game that is named may be given house rules as `options`, and a number of `players`.

    The `frozen` stage never changes, so that a seed stays the same test. It has only landings and gaps. The other has
    the same deals with more habits, and unread cards, gathers and second looks as well.
    """
    rng = Random(seed)
    fresh = _game(rng, kind, options or {}, players) if isinstance(kind, str) else kind
    later = Random(f"{seed} later")  # for all that the frozen stage lacks
    if habits is None:
        habits = Habits.drawn(rng, held_out)
        if not frozen:
            habits = habits.with_later_habits(later)
    terms = fresh().terms
    seats = len(terms.players)
    table = (OpenHandTable if terms.has_open_hand else Table)(rng, habits, seats)
    first, known = rng.randrange(seats), rng.random() < 0.7
    staged, gaps = [], list[Gap]()
    for n in range(deals):
        began, dealer = len(table.pieces), terms.players.index(terms.after(terms.players[first], n))
        staged.append(_played(rng, table, _opened(rng, fresh, dealer, known), dealer, n == deals - 1))
        if rng.random() < habits.gap:
            time = rng.choice(table.pieces[began:]).time + rng.uniform(-1, 1)
            length = rng.uniform(1, 3) if rng.random() < 0.7 else rng.uniform(3, 40)
            gaps.append(Gap(len(gaps) + 1, time, time + length))
    if not frozen:
        slow_down(later, table)
    filmed = film(rng, table, gaps, frozen)
    evening = Evening(seed, habits, staged, [*gaps], {}, table.moved, table.now + 5)
    for record, truth in filmed.landings if frozen else further_evidence(later, table, gaps, filmed):
        evening.records.append(record)
        if isinstance(truth, Taking):
            evening.takings[record.id] = truth
        else:
            evening.pieces[record.id] = truth
    return evening
