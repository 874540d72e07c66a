"""Hearts and Phase 10 in plain Python: rules, referee, ledger, storage, notation and reports.

The names in `__all__` are public, with their members that have no leading underscore. All else
is internal.
"""

from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, StorageError, TrickwatchError
from scorekeeper.games import export, read_notation, report
from scorekeeper.hearts.deal import Deal
from scorekeeper.hearts.findings import Infraction
from scorekeeper.hearts.game import Hearts
from scorekeeper.hearts.records import Play
from scorekeeper.hearts.rules import Rules
from scorekeeper.hearts.tricks import Trick
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.phases import PhaseCard, check_phase
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.storage import Store

__all__ = [
    "Card",
    "Deal",
    "Hearts",
    "Infraction",
    "InputError",
    "Phase10",
    "Phase10Rules",
    "PhaseCard",
    "Play",
    "Rules",
    "StorageError",
    "Store",
    "Suit",
    "Trick",
    "TrickwatchError",
    "check_phase",
    "export",
    "read_notation",
    "report",
]
