"""The keys that the JSON report has for a deal of every game of tricks, as docs/command-line.md shows them."""

from copy import copy
from typing import Any

# In order. Each has the value that it takes in a game which has no call to fill it in.
_KEYS: dict[str, Any] = {
    **dict.fromkeys(("complete", "tricks", "points", "sure", "chance", "infractions", "counted", "misdeal", "dealer")),
    "pass": "hold",
    **dict.fromkeys(("claim", "moon", "known", "trump", "trump_inferred")),
    "bids": {},
    "maker": None,
    "alone": False,
}


def with_every_key(deal: dict[str, Any]) -> dict[str, Any]:
    return {key: copy(blank) for key, blank in _KEYS.items()} | deal
