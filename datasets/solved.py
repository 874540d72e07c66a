"""Checks the hands, the graph and the costs on people's play of bridge, read as Whist.

python -m datasets.solved ../shared/logs/bridge_play.jsonl
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from scorekeeper import Card, Deal, Play, Whist
from scorekeeper.analysis.costs import solve
from scorekeeper.analysis.hands import rebuilt_hands

SEATS = ("N", "E", "S", "W")


def played_out(log: Path) -> list[dict[str, Any]]:
    entries = map(json.loads, log.read_text("utf-8").splitlines())
    return [entry for entry in entries if len(entry["tricks"]) == 13]


def as_whist(entry: dict[str, Any]) -> Deal:
    """Only the first leader is told."""
    game = Whist(SEATS)
    game.set_trump(entry["trump"])
    first, *rest = [Card.parse(card) for trick in entry["tricks"] for card in trick["cards"]]
    game.set_plays([Play(first, entry["tricks"][0]["leader"]), *map(Play, rest)])
    return game.deals[0]


def check(entry: dict[str, Any]) -> dict[str, bool]:
    """Compare one deal's analysis with what the log says of its leaders and winners."""
    deal = as_whist(entry)
    hands: dict[str, set[Card]] = {seat: set() for seat in SEATS}
    for trick in entry["tricks"]:
        for place, card in enumerate(trick["cards"], SEATS.index(trick["leader"])):
            hands[SEATS[place % 4]].add(Card.parse(card))
    solution = solve(deal)
    taken = sum(trick["winner"] in solution.side for trick in entry["tricks"])
    lost = sum(cost.tricks for cost in solution.costs if cost.player in solution.side)
    given = sum(cost.tricks for cost in solution.costs if cost.player not in solution.side)
    return {
        "hands right": {seat: set(hand) for seat, hand in rebuilt_hands(deal).items()} == hands,
        "graph ends at the tricks taken": solution.graph[-1] == taken,
        "costs add up to the difference": solution.graph[0] - lost + given == taken,
        "with a revoke": bool(entry["revokes"]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the analysis on the deals of a log that were played out.")
    parser.add_argument("log", type=Path)
    entries = played_out(parser.parse_args().log)
    total = Counter[str]()
    for entry in entries:
        total.update({name: int(holds) for name, holds in check(entry).items()})
    print("\n".join(f"{name}: {count} of {len(entries)}" for name, count in total.items()))


if __name__ == "__main__":
    main()
