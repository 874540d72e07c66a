"""Checks the games with trumps against OpenSpiel's engines, against people's play, and on planted revokes.

python -m datasets.trumps --deals 5000 --revokes 2000 --log ../shared/logs/bridge_play.jsonl
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyspiel
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from datasets.playing import random_play
from scorekeeper import Bridge, Card, Euchre, OhHell, Play, SergeantMajor, Spades, SpadesRules, Suit, Whist
from scorekeeper.tricks.game import TrickGame
from scorekeeper.tricks.questions import is_sure
from scorekeeper.tricks.terms import Terms

SEATS = tuple("NESWABC")
Moves = list[tuple[int, str]]


def _played_out(name: str, options: dict[str, Any], rng: Random) -> tuple[Any, Moves, Moves]:
    """The last state of a random deal, what chance did, and what the players did."""
    state, moves = pyspiel.load_game(name, options).new_initial_state(), Moves()
    while not state.is_terminal():
        player, actions = state.current_player(), state.legal_actions()
        # Bids drawn evenly from 0 to 13 would hardly ever be made.
        action = rng.choice(actions[:5] if name == "spades" and len(moves) in range(52, 56) else actions)
        moves.append((player, state.action_to_string(player, action)))
        state.apply_action(action)
    return state, [move for move in moves if move[0] < 0], [move for move in moves if move[0] >= 0]


def _agrees(game: TrickGame, plays: Moves, points: Sequence[float]) -> bool:
    """Only the first leader is told, so each later seat rests on our taker."""
    game.set_plays([Play(Card.parse(card), None if n else SEATS[seat]) for n, (seat, card) in enumerate(plays)])
    (deal,) = game.deals
    seats = [turn.player for trick in deal.tricks for turn in trick.turns]
    same = seats == [SEATS[seat] for seat, _ in plays] and list(deal.points.values()) == list(points)
    return same and is_sure(deal) and not deal.infractions


def spades_agrees(seed: int) -> bool:
    state, _, moves = _played_out("spades", {}, Random(seed))
    game = Spades(SEATS[:4], SpadesRules(nil_tricks="contract"))
    for seat, bid in moves[:4]:
        game.bid(SEATS[seat], bid)
    return _agrees(game, moves[4:], state.returns())


def oh_hell_agrees(seed: int) -> bool:
    seats = 3 + seed % 5
    state, chance, moves = _played_out("oh_hell", {"players": seats}, Random(seed))
    game = OhHell(SEATS[:seats])
    game.set_cards(int(chance[0][1]))
    game.set_opening(dealer=SEATS[int(chance[1][1])])
    game.set_trump(Card.parse(chance[-1][1]).suit)
    for seat, bid in moves[:seats]:
        game.bid(SEATS[seat], bid)
    return _agrees(game, moves[seats:], state.returns())


def euchre_agrees(seed: int) -> bool:
    state, _, moves = _played_out("euchre", {}, Random(seed))
    game, alone = Euchre(SEATS[:4]), bool(state.declarer_go_alone())
    game.set_opening(dealer=SEATS[state.dealer()])
    game.set_trump(next(word for _, word in moves if word in ("Clubs", "Diamonds", "Hearts", "Spades")))
    game.set_maker(SEATS[state.declarer()], alone=alone)
    return _agrees(game, moves[-15 if alone else -20 :], [max(points, 0) for points in state.returns()])


def logged(path: Path) -> Counter[str]:
    """People's play of bridge, read as Whist."""
    tally: Counter[str] = Counter()
    for entry in map(json.loads, path.read_text("utf-8").splitlines()):
        game, tricks = Whist(SEATS[:4]), entry["tricks"]
        game.set_trump(entry["trump"])
        cards = [Card.parse(card) for trick in tricks for card in trick["cards"]]
        game.set_plays([Play(card, None if n else tricks[0]["leader"]) for n, card in enumerate(cards)])
        (deal,) = game.deals
        tally["tricks"] += len(tricks)
        tally["takers right"] += sum(a.winner == b["winner"] for a, b in zip(deal.tricks, tricks, strict=True))
        flagged = {(found.player, found.trick) for found in deal.infractions if found.kind == "revoke"}
        proved = {(each["player"], each["trick"]) for each in entry["revokes"] if each["proved_by_later_card"]}
        tally["revokes that a later card proves"] += len(proved)
        tally["of those flagged"] += len(proved & flagged)
        tally["accusations in deals with no revoke"] += 0 if entry["revokes"] else len(deal.infractions)
    return tally


def called(kind: type[TrickGame], rng: Random) -> TrickGame:
    """A game whose first deal has a dealer and every call."""
    game = kind(SEATS[: rng.randint(*kind.variant.seats)])
    game.set_opening(dealer=rng.choice(game.players))
    call_all(game, rng)
    return game


def call_all(game: TrickGame, rng: Random) -> None:
    calls = [call.name for call in game.variant.calls]
    if "trump" in calls:
        game.set_trump(rng.choice(list(Suit)))
    if isinstance(game, Bridge):
        game.set_contract(f"{rng.randint(1, 7)}{rng.choice([*Suit, 'NT'])}", rng.choice(game.players))
    if isinstance(game, Euchre):
        game.set_maker(rng.choice(game.players), alone=rng.random() < 0.25)
    for player in game.players if "bids" in calls else ():
        game.bid(player, rng.randint(0, min(game.terms.each, 4)))


def _could_be_legal(terms: Terms, plays: Sequence[Play]) -> bool:
    """Whether some way of dealing the unplayed cards has everyone following suit so far."""
    out: dict[str | None, set[Suit]] = {player: set() for player in terms.playing}
    suits = [terms.suit_of(play.card) for play in plays if play.card]
    for n, play in enumerate(plays):
        if suits[n] in out[play.player]:
            return False
        out[play.player] |= {suits[n - n % len(out)]} - {suits[n]}
    left, played = terms.cards.difference(play.card for play in plays), Counter(play.player for play in plays)
    places = [[terms.suit_of(card) not in out[p] for card in left] for p in out for _ in range(terms.each - played[p])]
    return not places or bool((maximum_bipartite_matching(csr_array(np.array(places)), "column") >= 0).all())


def planted_revoke(seed: int) -> tuple[bool, bool]:
    """Whether it is found at the first play that proves it and ends with its player; and if a left bower is in it."""
    rng, planted = Random(seed), None
    game = called((Spades, Whist, OhHell, Euchre, SergeantMajor)[seed % 5], rng)
    terms, deal = game.terms, game.begin_deal().id
    while planted is None:
        plays, planted = random_play(terms, rng, revoke=True)
    first = next(n for n in range(planted + 1, len(plays) + 1) if not _could_be_legal(terms, plays[:n]))
    culprit, suspects = (plays[planted].player, plays[planted].card), []
    for count in (first - 1, first, len(plays)):
        game.set_plays(plays[:count], deal)
        found = [each for each in game.find_deal(deal).infractions if each.kind == "revoke"]
        suspects.append({(one.player, one.card) for each in found for one in each.candidates})
    bower = any("counts as" in each.explanation for each in found)
    return not suspects[0] and culprit in suspects[1] and suspects[2] == {culprit}, bower


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the games with trumps.")
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--revokes", type=int, default=2000)
    parser.add_argument("--log", type=Path)
    options = parser.parse_args()
    for name, agrees in {"Spades": spades_agrees, "Oh Hell": oh_hell_agrees, "Euchre": euchre_agrees}.items():
        print(
            f"{name}, same takers and score as OpenSpiel: {sum(map(agrees, range(options.deals)))} of {options.deals}"
        )
    found = [planted_revoke(seed) for seed in range(options.revokes)]
    print(f"Revokes found at the play that proves them: {sum(right for right, _ in found)} of {len(found)}")
    print(f"With a left bower: {sum(right for right, bower in found if bower)} of {sum(bower for _, bower in found)}")
    if options.log:
        print("\n".join(f"{what}: {count}" for what, count in logged(options.log).items()))


if __name__ == "__main__":
    main()
