"""Checks the referee against OpenSpiel's engine, and against an independent search for revokes.

python -m datasets.referee --deals 10000
"""

import argparse
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import product
from random import Random

import numpy as np
import pyspiel
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from datasets.games.dealing import NAMES, Dealt, deal
from scorekeeper import Card, Hearts, Infraction, Play, Rules, Suit
from scorekeeper.hearts.rules import pack_for

# Each option that the two share, as OpenSpiel names it, and as we set it off and on.
SHARED = {
    "pass_cards": ("passing", "none", "left right across hold"),
    "no_pts_on_first_trick": ("first-trick", "allowed", "barred"),
    "must_break_hearts": ("lead-hearts", "any-time", "once-broken"),
    "qs_breaks_hearts": ("queen-breaks", "no", "yes"),
    "jd_bonus": ("bonus", "none", "JD"),
}
_COMBINATIONS = list(product((False, True), repeat=len(SHARED)))


def agrees_with_open_spiel(seed: int) -> bool:
    rng, switches = Random(seed), dict(zip(SHARED, _COMBINATIONS[seed % len(_COMBINATIONS)], strict=True))
    state, plays = pyspiel.load_game("hearts", switches).new_initial_state(), []
    while not state.is_terminal():
        player, action = state.current_player(), rng.choice(state.legal_actions())
        plays.append((player, state.action_to_string(player, action)))
        state.apply_action(action)
    game = Hearts(NAMES[:4], Rules().with_options({SHARED[n][0]: SHARED[n][1 + on] for n, on in switches.items()}))
    last = plays[-52:]
    game.set_plays([Play(Card.parse(card), NAMES[last[0][0]] if n == 0 else None) for n, (_, card) in enumerate(last)])
    (ours,) = game.deals
    return not ours.infractions and list(ours.points.values()) == [26 - value for value in state.returns()]


def could_be_legal(dealt: Dealt, plays: int) -> bool:
    """Whether some way of dealing the unplayed cards has everyone following suit so far."""
    seats, pack = len(dealt.players), pack_for(dealt.rules, len(dealt.players))
    out: list[set[Suit]] = [set() for _ in range(seats)]
    held, left = [pack.each] * seats, set(pack.cards)
    for seat, card, led in [(*play, trick[0][1].suit) for trick in dealt.tricks for play in trick][:plays]:
        if card.suit in out[seat]:
            return False
        out[seat] |= {led} - {card.suit}
        held[seat] -= 1
        left.remove(card)
    places = [[card.suit not in out[seat] for card in left] for seat in range(seats) for _ in range(held[seat])]
    return not places or bool((maximum_bipartite_matching(csr_array(np.array(places)), "column") >= 0).all())


def _revokes(dealt: Dealt, plays: int) -> list[Infraction]:
    game = Hearts(dealt.players, dealt.rules)
    game.set_plays(dealt.plays()[:plays])
    return [found for found in game.deals[0].infractions if found.kind == "revoke"]


@dataclass(frozen=True)
class Planted:
    on_time: bool
    named_right: bool
    lead: int | None  # tricks by which counting came before the later card, if it came first


def planted_revoke(seed: int) -> Planted:
    rng = Random(seed)
    dealt = deal(rng, NAMES[: 2 + seed % 6], Rules.preset(rng.choice(["standard", "family"])), revoke=True)
    assert dealt.revoke
    total, culprit = len(dealt.plays()), (dealt.players[dealt.revoke[0]], dealt.revoke[1])
    first = bisect_left(range(total + 1), True, key=lambda plays: not could_be_legal(dealt, plays))
    then, final = _revokes(dealt, first), _revokes(dealt, total)
    suspected = all(any((c.player, c.trick) == culprit for c in found.candidates) for found in then)
    named = [(found.player, found.trick) for found in final] == [culprit]
    early = then and then[0].proof and then[0].proof.by == "counting"
    lead = final[0].proof.trick - then[0].found if early and final[0].proof else None
    return Planted(bool(then) and suspected and not _revokes(dealt, first - 1), named, lead)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the referee on random deals.")
    parser.add_argument("--deals", type=int, default=10_000)
    seeds = range(parser.parse_args().deals)
    print(f"Same points as OpenSpiel and no finding: {sum(map(agrees_with_open_spiel, seeds))} of {len(seeds)}")
    planted = list(map(planted_revoke, seeds))
    print(f"Revokes reported at the first play that proves them: {sum(each.on_time for each in planted)}")
    print(f"Ending with the right player and trick: {sum(each.named_right for each in planted)}")
    leads = Counter(each.lead for each in planted if each.lead is not None)
    print(f"Counting came first in {leads.total()}; by tricks: {dict(sorted(leads.items()))}")


if __name__ == "__main__":
    main()
