"""The base of every game."""

from typing import Any

from scorekeeper.history import History

Ledger = History
Game = Ledger[Any, Any]
