"""Turns another engine's logs of Hearts into our notation."""

import json
from pathlib import Path

from datasets.games.dealing import NAMES
from scorekeeper import Card


def logged_games(path: Path) -> list[tuple[str, list[list[int]]]]:
    """Each game as notation, with that engine's scores for each deal. It logs a trick in seat order."""
    games: dict[str, tuple[list[str], list[list[int]]]] = {}
    for entry in map(json.loads, path.read_text().splitlines()):
        lines, scores = games.setdefault(entry["game"], ([f"players: {', '.join(NAMES[:4])}"], []))
        tricks = [[Card.parse(card) for card in trick.split()] for trick in entry["tricks_by_seat"]]
        leader = tricks[0].index(Card.parse("2C"))
        lines.append("deal")
        for number, trick in enumerate(tricks):
            lines.append(f"{NAMES[leader]}: " * (number == 0) + " ".join(map(str, trick[leader:] + trick[:leader])))
            leader = trick.index(max(card for card in trick if card.suit == trick[leader].suit))
        scores.append(entry["scores"])
    return [("\n".join(lines), scores) for lines, scores in games.values()]
