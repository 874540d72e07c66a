"""Measures disputes of two rendered photographs. Every other one holds a revoke.

python -m datasets.disputes ../shared

The person who answers knows who played which card. They pick a card by the name that was read, and notice no misread.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from datasets.games.dealing import NAMES, Dealt, deal, new_game
from datasets.games.stills import Photographer, at_seats, in_rows
from datasets.positions import photographers
from scorekeeper import Card, EuchreRules, Rules, SpadesRules, WhistRules
from scorekeeper.analysis.dispute import EARLIER, LATER, Dispute, ShownCard
from vision.reader import Reader
from vision.review.dispute import read_dispute
from vision.review.shots import shot_of

GAMES = (Rules(), WhistRules(), SpadesRules(), Rules(), EuchreRules())
Trick = list[tuple[int, Card]]  # seat and card, in order of play


def _offenders(dealt: Dealt, earlier: Trick, later: Trick) -> list[str] | None:
    """Whom these tricks prove to have revoked. None if everyone followed suit, which nobody would dispute."""
    suit_of = dealt.terms.suit_of
    led = suit_of(earlier[0][1])
    discarding = [seat for seat, card in earlier if suit_of(card) != led]
    if not discarding:
        return None
    return [dealt.players[seat] for seat in discarding if suit_of(dict(later)[seat]) == led]


def disputed_tricks(rng: Random, revoke: bool) -> tuple[Dealt, Trick, Trick]:
    """Two tricks of a deal, in the first of which somebody does not follow suit."""
    while True:
        dealt = deal(rng, NAMES[:4], rng.choice(GAMES), revoke)
        pairs = [(earlier, later) for at, earlier in enumerate(dealt.tricks) for later in dealt.tricks[at + 1 :]]
        rng.shuffle(pairs)
        for earlier, later in pairs:
            offenders = _offenders(dealt, earlier, later)
            if offenders is not None and bool(offenders) == revoke:
                return dealt, earlier, later


def _taken_for(card: Card, shown: tuple[ShownCard, ...], trick: Trick) -> ShownCard | None:
    """What a person takes for a card: the one with its name, or else one that has a name not in the trick."""
    named = [each for each in shown if each.card == card]
    misread = [each for each in shown if each.card not in dict(trick).values()]
    return next(iter(named + misread), None)


def answered(dispute: Dispute, dealt: Dealt, earlier: Trick, later: Trick) -> tuple[Dispute, int]:
    """Answer until there is a verdict, or a card would have to be named by hand. Also counts the answers."""
    answers = 0
    while asking := dispute.asking:
        trick = later if asking.trick == LATER else earlier
        shown = dispute.tricks[asking.trick or EARLIER]
        seats = {taken.id: seat for seat, card in trick if (taken := _taken_for(card, shown, trick))}
        ids = {dealt.players[seat]: id for id, seat in seats.items()}
        leader = dealt.players[earlier[0][0]]
        if asking.kind == "order":
            dispute = dispute.with_earlier(EARLIER)
        elif asking.kind == "trump" and dealt.terms.trump:
            dispute = dispute.with_trump(dealt.terms.trump)
        elif asking.kind == "sat out" and dealt.terms.out:
            dispute = dispute.with_one_sitting_out()
        elif asking.kind == "lead" and leader in ids:
            dispute = dispute.with_lead(ids[leader])
        elif asking.kind == "name" and asking.card and asking.card.card in dict(trick).values():
            dispute = dispute.with_card(asking.trick or EARLIER, asking.card.id, asking.card.card)
        elif asking.kind == "player" and asking.card and asking.card.id in seats:
            dispute = dispute.with_player(asking.card.id, dealt.players[seats[asking.card.id]])
        elif asking.kind == "later" and asking.player in ids:
            dispute = dispute.with_later_card(asking.player, ids[asking.player])
        else:
            break
        answers += 1
    return dispute, answers


def settle_one(reader: Reader, photographer: Photographer, revoke: bool) -> dict[str, int]:
    """Half the disputes lie at the seats and half in a row. A ring is photographed from any side of the table."""
    rng = photographer.rng
    dealt, earlier, later = disputed_tricks(rng, revoke)
    in_a_row, shots = rng.random() < 0.5, []
    for trick in (earlier, later):
        cards = [card for _, card in trick]
        lying = in_rows([cards], rng.uniform(28, 78), rng) if in_a_row else at_seats(list(enumerate(cards)), rng)
        around = rng.gauss(0, 0.2) if in_a_row else rng.uniform(0, 6.28)
        shots.append(shot_of(reader, Path("trick.jpg"), photographer.shoot(lying, around=around)))
    dispute, _ = read_dispute(shots, new_game(dealt.players, dealt.rules).terms)
    dispute, answers = answered(dispute, dealt, earlier, later)

    verdict = dispute.verdict
    if verdict is None or verdict.finding == "cannot tell":
        return {"answers": answers, "no verdict until a card is named by hand": 1}
    accused = [player for player in dealt.players if verdict.finding == "revoke" and player in verdict.sentence]
    right = sorted(accused) == sorted(_offenders(dealt, earlier, later) or ())
    return {"answers": answers, "right" if right else "wrong": 1}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure disputes of two photographs.")
    parser.add_argument("shared", type=Path, help="a folder with photos/decks and art/textures")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    reader = Reader()
    total = Counter(disputes=options.count, revokes=options.count // 2, right=0, wrong=0)
    for number, photographer in enumerate(photographers(options.shared, options.seed, options.count)):
        total.update(settle_one(reader, photographer, revoke=number % 2 == 1))
    print("; ".join(f"{name} {value}" for name, value in total.items()))


if __name__ == "__main__":
    main()
