"""Checks Bridge against OpenSpiel's engine, and against the scores and results in other programs' records.

python -m datasets.bridge --deals 5000 --records ../shared/logs/bridge
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from random import Random

import pyspiel

from scorekeeper import Bridge, BridgeRules, Card, Play
from scorekeeper.bridge.contract import Contract, contract_of
from scorekeeper.bridge.files import game_of, records_of
from scorekeeper.bridge.lin import read_lin
from scorekeeper.bridge.pbn import read_pbn
from scorekeeper.bridge.record import Record
from scorekeeper.bridge.seats import SEATS, Seat
from scorekeeper.exchange import LARGEST_FILE
from scorekeeper.header import Overrides
from scorekeeper.text import read_text

_VULNERABLE = {(False, False): "none", (True, False): "NS", (False, True): "EW", (True, True): "all"}
_CALLS = {"Dbl": "X", "RDbl": "XX"}


def _random_call(rng: Random, actions: dict[str, int]) -> str:
    """Calls that were drawn evenly would nearly always end in a redoubled grand slam."""
    doubles = [call for call in actions if call in _CALLS]
    bids = [call for call in actions if call[0].isdigit()]
    if doubles and rng.random() < 0.2:
        return doubles[0]
    if bids and rng.random() < 0.35:
        return rng.choice(bids[: rng.choice([3, 3, 5, 25])])
    return "Pass"


def scores_of_random_deal(seed: int) -> tuple[Record, int]:
    """Our record of a deal, given only its auction and its cards in order; and OpenSpiel's score for North."""
    rng = Random(seed)
    north_south, east_west = rng.choice(list(_VULNERABLE))
    options = {"use_double_dummy_result": False, "dealer_vul": north_south, "non_dealer_vul": east_west}
    state = pyspiel.load_game("bridge", options).new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    calls, plays = [], []
    while not state.is_terminal():
        actions = {state.action_to_string(action): action for action in state.legal_actions()}
        if "Pass" in actions:
            chosen = _random_call(rng, actions)
            calls.append(_CALLS.get(chosen, chosen))
        else:
            chosen = rng.choice(list(actions))
            plays.append(Play(Card.parse(chosen)))
        state.apply_action(actions[chosen])
    contract, declarer = contract_of(Seat.NORTH, calls)
    game = Bridge(SEATS, BridgeRules(scoring="duplicate"))
    game.call("vulnerable", {"vulnerable": _VULNERABLE[north_south, east_west]})
    game.set_contract(str(contract), declarer)
    if plays:
        game.set_plays(plays)
    return records_of(game)[0], int(state.returns()[0])


def files_in(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.pbn"), *folder.glob("*.lin")])


def game_in(path: Path) -> Bridge:
    """Without the scores and the list of results that it is to be checked against."""
    text = re.sub(r'\[Score ".*"\]|\brs\|[^|]*\|', "", read_text(path, LARGEST_FILE))
    return game_of(read_pbn(text) if path.suffix == ".pbn" else read_lin(text), Overrides())


def _result(record: Record) -> str:
    """As a LIN file lists it: 4SWx-4."""
    assert record.contract and record.made is not None
    bid = str(Contract(record.contract.level, record.contract.trump)).removesuffix("T")
    over = record.contract.result(record.made).replace("−", "-")
    return f"{bid}{record.declarer}{'x' * record.contract.doubles}{over}"


def checked(folder: Path) -> Counter[str]:
    """How the files of a folder compare with what they themselves say of each deal."""
    counts: Counter[str] = Counter()
    for path in files_in(folder):
        text, game = read_text(path, LARGEST_FILE), game_in(path)
        ours = records_of(game)
        counts["files"] += 1
        counts["records"] += len(ours)
        counts["records that are faulty or not sure"] += sum(bool(record.doubts) for record in ours)
        counts["revokes"] += sum(found.kind == "revoke" for deal in game.deals for found in deal.infractions)
        if path.name.startswith("match"):
            for record, score in zip(ours, re.findall(r'\[Score "NS (.*)"\]', text), strict=True):
                counts["scores that agree" if record.score == int(score) else "scores that differ"] += 1
        if listed := re.search(r"\brs\|([^|]*)\|", text):
            for record, result in zip(ours, listed[1].split(","), strict=True):
                counts["results that agree" if _result(record) == result else "results that differ"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description="Check Bridge.")
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--records", type=Path)
    options = parser.parse_args()
    deals = [scores_of_random_deal(seed) for seed in range(options.deals)]
    print(f"Same duplicate score as OpenSpiel: {sum(ours.score == theirs for ours, theirs in deals)} of {len(deals)}")
    made = sum(bool(ours.contract and ours.made and ours.made >= ours.contract.needs) for ours, _ in deals)
    print(f"Among them, contracts made: {made}; different contracts: {len({ours.contract for ours, _ in deals})}")
    if options.records:
        print("\n".join(f"{what}: {count}" for what, count in checked(options.records).items()))


if __name__ == "__main__":
    main()
