"""Hearts and Phase 10 in plain Python: rules, referee, ledger, storage, notation and reports.

The names in `__all__` are public, with their members that have no leading underscore. All else
is internal.
"""

from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, StorageError, TrickwatchError
from scorekeeper.games import export, read_notation, report
from scorekeeper.hearts.game import Hearts
from scorekeeper.hearts.rules import Rules
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.phases import PhaseCard, check_phase
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.storage import Store
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import Play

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
