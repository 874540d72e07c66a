"""Card games in plain Python: rules, referee, ledger, storage, notation and reports.

docs/library.md lists what is public. All else is internal.
"""

from scorekeeper.bridge.game import Bridge
from scorekeeper.bridge.rules import BridgeRules
from scorekeeper.cards import Card, Suit
from scorekeeper.errors import InputError, StorageError, TrickwatchError
from scorekeeper.euchre import Euchre, EuchreRules
from scorekeeper.games import export, read_notation, report
from scorekeeper.hearts.game import Hearts
from scorekeeper.hearts.rules import Rules
from scorekeeper.oh_hell import OhHell, OhHellRules
from scorekeeper.pad.game import Pad
from scorekeeper.pad.rules import PadRules
from scorekeeper.phase10.game import Phase10
from scorekeeper.phase10.phases import PhaseCard, check_phase
from scorekeeper.phase10.rules import Phase10Rules
from scorekeeper.sergeant_major import SergeantMajor, SergeantMajorRules
from scorekeeper.spades import Spades, SpadesRules
from scorekeeper.storage import Store
from scorekeeper.tricks.deal import Deal
from scorekeeper.tricks.findings import Infraction
from scorekeeper.tricks.layout import Trick
from scorekeeper.tricks.records import Play
from scorekeeper.whist import Whist, WhistRules

__all__ = [
    "Bridge",
    "BridgeRules",
    "Card",
    "Deal",
    "Euchre",
    "EuchreRules",
    "Hearts",
    "Infraction",
    "InputError",
    "OhHell",
    "OhHellRules",
    "Pad",
    "PadRules",
    "Phase10",
    "Phase10Rules",
    "PhaseCard",
    "Play",
    "Rules",
    "SergeantMajor",
    "SergeantMajorRules",
    "Spades",
    "SpadesRules",
    "StorageError",
    "Store",
    "Suit",
    "Trick",
    "TrickwatchError",
    "Whist",
    "WhistRules",
    "check_phase",
    "export",
    "read_notation",
    "report",
]
